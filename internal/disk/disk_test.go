package disk

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestWhatIsNobodysWork(t *testing.T) {
	for name, junk := range map[string]bool{"__MACOSX": true, ".git": true, ". Cher_1": false, "bot.py": false} {
		require.Equal(t, junk, IsJunk(name), name)
	}
	dir := t.TempDir()
	require.False(t, IsEnvironment(dir))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "pyvenv.cfg"), nil, 0o600))
	require.True(t, IsEnvironment(dir))
}

func TestAFolderHoldsOnlyWhatIsBelowIt(t *testing.T) {
	require.True(t, Inside(Resolve("disk.go"), Resolve(".")))
	require.False(t, Inside(Resolve(".")+"2", Resolve(".")))
}
