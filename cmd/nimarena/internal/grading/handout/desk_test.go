package handout_test

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/nimarena/nimarena/cmd/internal/command"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/cli"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/course"
	"github.com/nimarena/nimarena/internal/testkit"
)

func TestMain(m *testing.M) { testkit.RunWithOwnCache(m) }

// files are texts by their paths.
type files map[string]string

// A desk is an instructor's folder, with a course in nim and the submissions in class.
type desk struct {
	*testing.T
	dir string
}

func newDesk(t *testing.T) desk { return desk{t, t.TempDir()} }

func (d desk) path(name string) string { return filepath.Join(d.dir, name) }

func (d desk) read(name string) string {
	d.Helper()
	data, err := os.ReadFile(d.path(name))
	require.NoError(d, err)
	return string(data)
}

func (d desk) write(dir string, all files) {
	d.Helper()
	for name, text := range all {
		path := filepath.Join(d.dir, dir, name)
		require.NoError(d, os.MkdirAll(filepath.Dir(path), 0o777))
		require.NoError(d, os.WriteFile(path, []byte(text), 0o666))
	}
}

// try runs nimarena, and returns its exit status and what it prints.
func (d desk) try(args ...string) (status int, stdout, stderr string) {
	var out, errs bytes.Buffer
	status = command.Run(d.Context(), cli.Nimarena, args, nil, &out, &errs)
	return status, out.String(), errs.String()
}

func (d desk) run(args ...string) string {
	d.Helper()
	status, stdout, stderr := d.try(args...)
	require.Zero(d, status, stderr)
	return stdout
}

// handOut unpacks the handout in the folder given, and returns the command's output.
func (d desk) handOut() string {
	d.Helper()
	output := d.run("handout", d.path("nim"), "--out", d.path("handout.zip"))
	archive, err := zip.OpenReader(d.path("handout.zip"))
	require.NoError(d, err)
	defer archive.Close()
	require.NoError(d, os.CopyFS(d.path("given"), archive))
	return output
}

// grade returns the row of each submission, by its folder's name.
func (d desk) grade() map[string]course.Row {
	d.Helper()
	var result struct{ Submissions []course.Row }
	output := d.run("grade", d.path("class"), "--course", d.path("nim/course.yaml"), "--out", d.path("grades"),
		"--no-sandbox", "--seed", "1", "--json")
	require.NoError(d, json.Unmarshal([]byte(output), &result))

	rows := map[string]course.Row{}
	for _, row := range result.Submissions {
		rows[row.Name] = row
	}
	return rows
}

// replaced makes one change to a text, which must have the old part.
func replaced(t *testing.T, text, old, replacement string) string {
	t.Helper()
	require.Contains(t, text, old)
	return strings.Replace(text, old, replacement, 1)
}
