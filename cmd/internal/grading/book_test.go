package grading

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nimarena/nimarena/cmd/internal/submission"
)

func TestRowsAreWrittenAsTheyAreReadyAndStayText(t *testing.T) {
	dir := t.TempDir()
	book, err := OpenBook(dir, []*submission.Submission{{Name: "../con"}, {Name: "NUL"}})
	require.NoError(t, err)
	rows := func() []string {
		data, err := os.ReadFile(filepath.Join(dir, sheetName))
		require.NoError(t, err)
		return strings.Split(strings.TrimSpace(string(data)), "\r\n")[1:]
	}
	const first, second = "'@a,no,no,no,,,,", `'-b,no,no,no,,,,"'=1,2;'""+3"`
	require.NoError(t, book.Add(1, Grade{Name: "-b", Builds: "no", Problem: "\t=1,2;\"+3"}))
	assert.Equal(t, []string{second}, rows())
	require.NoError(t, book.Add(0, Grade{Name: "@a", Builds: "no"}))
	require.NoError(t, book.Close())
	assert.Equal(t, []string{first, second}, rows())
	assert.FileExists(t, filepath.Join(dir, feedbackDir, "__con.txt"))
	assert.FileExists(t, filepath.Join(dir, feedbackDir, "_NUL.txt"))
}
