package ledger

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nimarena/nimarena/cmd/internal/class/grade"
)

func publish(t *testing.T, dir string, returns map[string]func(io.Writer) error, rows ...grade.Row) error {
	f, err := Read(dir)
	require.NoError(t, err)
	require.NoError(t, f.Begin(Settings{}, rows))
	defer f.Close()
	return f.Publish(Results{Run: Run{Rows: rows}, Shown: rows, Returns: returns})
}

func sheet(t *testing.T, dir string) []string {
	data, err := os.ReadFile(filepath.Join(dir, SheetName))
	require.NoError(t, err)
	return strings.Split(strings.TrimSpace(string(data)), "\r\n")[1:]
}

func TestNamesStayText(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, publish(t, dir, nil, grade.Row{Name: "../con", ID: "@a"}, grade.Row{Name: "NUL", Notes: []string{"\t=1,2;\"+3"}}))
	assert.Equal(t, []string{"../con,,,,,,,,'@a,,,0,", `NUL,,,,,,,"'=1,2;'""+3",,,,0,`}, sheet(t, dir))
	assert.FileExists(t, filepath.Join(dir, FeedbackDir, "__con.txt"))
	assert.FileExists(t, filepath.Join(dir, FeedbackDir, "_NUL.txt"))
}

func TestAFailedWriteLosesNothing(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, publish(t, dir, nil, grade.Row{Name: "old"}))
	full := map[string]func(io.Writer) error{UploadName: func(io.Writer) error { return errors.New("no space left") }}
	require.Error(t, publish(t, dir, full, grade.Row{Name: "new"}))
	assert.Contains(t, sheet(t, dir)[0], "old")
	assert.FileExists(t, filepath.Join(dir, FeedbackDir, "old.txt"))
	f, err := Read(dir)
	require.NoError(t, err)
	assert.Equal(t, []string{"old", "new"}, []string{f.Complete.Rows[0].Name, f.Unfinished.Rows[0].Name})
}

// A folder in a file's place stands for a file that Windows keeps for the spreadsheet that has it open.
func TestAFileThatCannotBeReplacedLosesNothing(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, publish(t, dir, nil, grade.Row{Name: "old"}))
	require.NoError(t, os.Mkdir(filepath.Join(dir, GradebookName), 0o777))
	gradebook := map[string]func(io.Writer) error{GradebookName: func(io.Writer) error { return nil }}
	assert.ErrorContains(t, publish(t, dir, gradebook, grade.Row{Name: "new"}), "close it")
	assert.Contains(t, sheet(t, dir)[0], "old")
	assert.FileExists(t, filepath.Join(dir, FeedbackDir, "old.txt"))
	assert.NoFileExists(t, filepath.Join(dir, FeedbackDir, "new.txt"))
}

func TestGradingOneAgainKeepsTheEditsOfTheSheet(t *testing.T) {
	dir := t.TempDir()
	rows := []grade.Row{{Name: "Zoë"}, {Name: "bo"}}
	require.NoError(t, publish(t, dir, nil, rows...))
	header := strings.Join(headerFor(rows[0]), ",")
	again := func(edited string) error {
		require.NoError(t, os.WriteFile(filepath.Join(dir, SheetName), []byte(edited), 0o666))
		f, err := Read(dir)
		require.NoError(t, err)
		defer f.Close()
		if err := f.Begin(Settings{Flags: map[string][]string{"only": {"bo"}}}, nil); err != nil {
			return err
		}
		return f.Publish(Results{Run: Run{Rows: rows}, Shown: rows, Only: []string{"bo"}})
	}

	require.NoError(t, again(header+"\nmailed,88\nZo\xeb,77\nbo,66\nBo Ng,,,,,,,,,missing\n"))
	assert.Equal(t, []string{"Zoë,77", "bo,,,,,,,,,,,0,", "mailed,88"}, sheet(t, dir))
	for _, moved := range []string{"mine," + header, strings.ReplaceAll(header, ",", ";")} {
		assert.ErrorContains(t, again(moved+"\r\nedits"), "move it away")
		assert.Equal(t, []string{"edits"}, sheet(t, dir))
		assert.NoFileExists(t, filepath.Join(dir, journalName))
	}
}

func TestOneRunHoldsAFolder(t *testing.T) {
	first, second := &Folder{Dir: t.TempDir()}, &Folder{}
	second.Dir = first.Dir
	require.NoError(t, first.Begin(Settings{}, nil))
	defer first.Close()
	assert.ErrorContains(t, second.Begin(Settings{}, nil), "another run")
}

// The sample's journal ends in a line that a kill has cut short.
func TestVersion1(t *testing.T) {
	f, err := Read("testdata/v1")
	require.NoError(t, err)
	want, err := os.ReadFile("testdata/v1/run.json")
	require.NoError(t, err)
	var got strings.Builder
	require.NoError(t, f.Complete.write(&got))
	assert.JSONEq(t, string(want), got.String())
	assert.Equal(t, f.Complete.Rows[:1], f.Unfinished.Rows)
}
