package ledger

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/nimarena/nimarena/cmd/internal/class/grade"
	"github.com/nimarena/nimarena/cmd/internal/show/outfile"
)

// The files for a course system.
const (
	GradebookName = "gradebook.csv"
	UploadName    = "feedback.zip"
)

// Results are all that a complete run writes.
type Results struct {
	Run                 // its rows are those of the submissions, as the rubric scored them
	Shown   []grade.Row // with overrides, and with the students who are missing
	Only    []string    // if set, the names whose grades and feedback may change
	Returns map[string]func(io.Writer) error
}

// Publish puts new results in place of the old. It writes them all aside
// first, so a full disk loses nothing. Until the last of them is in place the
// run stays unfinished, so the same command completes it after a crash.
func (f *Folder) Publish(r Results) error {
	aside, err := os.MkdirTemp(f.Dir, ".nimarena-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(aside)
	files := map[string]func(io.Writer) error{
		resultsName: r.write,
		SheetName:   func(w io.Writer) error { return f.writeSheet(w, r) },
	}
	maps.Copy(files, r.Returns)
	for name, write := range files {
		if err := outfile.Write(filepath.Join(aside, name), write); err != nil {
			return err
		}
	}
	if err := f.writeFeedback(filepath.Join(aside, FeedbackDir), r); err != nil {
		return err
	}

	if err := f.moveIn(aside, slices.Sorted(maps.Keys(files))); err != nil {
		return err
	}
	return errors.Join(f.Close(), os.Remove(filepath.Join(f.Dir, journalName)))
}

// moveIn moves the feedback and the named files from aside into the folder. If one cannot be
// replaced, as on Windows while a spreadsheet has it open, it puts back what it has moved away.
func (f *Folder) moveIn(aside string, names []string) error {
	outdated := []string{FeedbackDir}
	// An earlier run's must not pass for this one's, but one that we did not write is not ours to remove.
	if f.Complete != nil && f.Complete.Settings.Flags["gradebook"] != nil {
		outdated = append(outdated, GradebookName, UploadName)
	}
	var done moves
	for _, name := range outdated {
		path := filepath.Join(f.Dir, name)
		err := done.rename(path, filepath.Join(aside, "old-"+name))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return errors.Join(cannotReplace(path, err), done.undo())
		}
	}
	for _, name := range append([]string{FeedbackDir}, names...) {
		path := filepath.Join(f.Dir, name)
		if err := done.rename(filepath.Join(aside, name), path); err != nil {
			return errors.Join(cannotReplace(path, err), done.undo())
		}
	}
	return nil
}

func cannotReplace(path string, err error) error {
	return fmt.Errorf("cannot replace %s (%w): if another program has it open, close it and run the same command again",
		path, errors.Unwrap(err))
}

// writeFeedback makes the new folder of feedback. It keeps the instructor's own
// files from the old one and, if only some are regraded, the others' texts.
func (f *Folder) writeFeedback(dir string, r Results) error {
	old := filepath.Join(f.Dir, FeedbackDir)
	err := os.CopyFS(dir, os.DirFS(old))
	if errors.Is(err, fs.ErrNotExist) {
		err = os.MkdirAll(dir, 0o777)
	}
	if err != nil {
		return err
	}
	if r.Only == nil && len(f.Names()) > 0 {
		texts, _ := fs.Glob(os.DirFS(dir), "*.txt") // the pattern is well formed
		for _, name := range texts {
			if err := os.Remove(filepath.Join(dir, name)); err != nil {
				return err
			}
		}
	}
	taken := map[string]bool{}
	for _, row := range r.Shown {
		path := filepath.Join(dir, outfile.Name(row.Name, taken)+".txt")
		switch {
		case r.Only != nil && !slices.Contains(r.Only, row.Name):
			continue
		case row.Status != grade.Missing:
			err = os.WriteFile(path, []byte(row.Feedback()), 0o666)
		case r.Only != nil:
			err = os.RemoveAll(path) // that of an override which is gone
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// OwnNames returns what grade writes in its folder.
func OwnNames() []string {
	return []string{resultsName, journalName, SheetName, FeedbackDir, GradebookName, UploadName}
}
