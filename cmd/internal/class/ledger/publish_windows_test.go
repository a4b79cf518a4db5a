package ledger

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nimarena/nimarena/cmd/internal/class/grade"
)

func TestAnOpenSheetLosesNothing(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, publish(t, dir, nil, grade.Row{Name: "old"}))
	open, err := os.Open(filepath.Join(dir, SheetName))
	require.NoError(t, err)
	assert.ErrorContains(t, publish(t, dir, nil, grade.Row{Name: "new"}), "close it")
	assert.FileExists(t, filepath.Join(dir, FeedbackDir, "old.txt"))

	require.NoError(t, open.Close())
	require.NoError(t, publish(t, dir, nil, grade.Row{Name: "new"}))
	assert.Contains(t, sheet(t, dir)[0], "new")
}
