package lineup

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAStarStandsForFilesAsInAShell(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{"b.py", "a.py", "._a.py", "c.js"} {
		require.NoError(t, os.WriteFile(name, nil, 0o600))
	}
	assert.Equal(t, []string{"genius", "a.py", "b.py", "c.js"}, Expand([]string{"genius", "*.py", "c*"}))
	assert.Equal(t, []string{"._a.py"}, Expand([]string{".*.py"}))
	others := []string{"*.java", "[*", "cmd:python3 *.py", "Star*=a.py"}
	assert.Equal(t, others, Expand(others))
}
