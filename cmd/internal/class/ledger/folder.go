// Package ledger keeps the folder that grade writes. Old results stay as they
// are until new ones are complete, and a run that stops can go on.
package ledger

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/nimarena/nimarena/cmd/internal/class/grade"
	"github.com/nimarena/nimarena/cmd/internal/show/outfile"
	"github.com/nimarena/nimarena/internal/filelock"
)

const (
	format  = "nimarena-grades"
	version = 1

	resultsName = "run.json"         // the last complete run
	journalName = "unfinished.jsonl" // a Run with no rows, then a line of rows for each submission
	// SheetName is the file of grades.
	SheetName = "grades.csv"
	// FeedbackDir has a text for each student.
	FeedbackDir = "feedback"
)

// A Run is the settings of one grading, and its rows.
type Run struct {
	Format   string      `json:"format"`
	Version  int         `json:"version"`
	Settings Settings    `json:"settings"`
	Rows     []grade.Row `json:"rows"`
	// Overridden names the rows that were shown with a score of the instructor's.
	Overridden []string `json:"overridden,omitempty"`
}

// Settings are what it takes to grade one more student alike.
type Settings struct {
	Seed   uint64              `json:"seed"`
	Flags  map[string][]string `json:"flags"`            // those that were given; paths are absolute
	Course string              `json:"course,omitempty"` // the text of the course file
	Shared string              `json:"shared,omitempty"` // a hash of the course's code
}

// A Folder is what a graded folder holds.
type Folder struct {
	Dir        string
	Complete   *Run // nil if there is none, or if a release that stored no settings wrote it
	Unfinished *Run

	journal *os.File
}

// Read looks at a folder, which need not exist. It changes nothing.
func Read(dir string) (*Folder, error) {
	f := &Folder{Dir: dir}
	var err error
	f.Complete, err = readRun(filepath.Join(dir, resultsName), false)
	if err == nil {
		f.Unfinished, err = readRun(filepath.Join(dir, journalName), true)
	}
	return f, err
}

func readRun(path string, isJournal bool) (*Run, error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) || err == nil && isJournal && !bytes.Contains(data, []byte("\n")) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	var run Run
	d := json.NewDecoder(bytes.NewReader(data))
	err = d.Decode(&run)
	switch {
	case run.Format == format && run.Version != version:
		return nil, fmt.Errorf("%s has format version %d, and this release reads version %d", path, run.Version,
			version)
	case err != nil || run.Format != format:
		return nil, fmt.Errorf("%s is damaged, or is not nimarena's: move it away, or choose another --out", path)
	}
	for isJournal {
		var rows []grade.Row
		if d.Decode(&rows) != nil {
			break // the end, or a line that a kill has cut short
		}
		run.Rows = append(run.Rows, rows...)
	}
	return &run, nil
}

// IsEmpty reports whether the folder holds nothing but perhaps an unfinished run and some other files.
func (f *Folder) IsEmpty(besides ...string) bool {
	entries, _ := os.ReadDir(f.Dir) // one that is not there is empty
	return !slices.ContainsFunc(entries, func(e fs.DirEntry) bool {
		same := func(path string) bool { return outfile.Same(path, filepath.Join(f.Dir, e.Name())) }
		return e.Name() != journalName && !slices.ContainsFunc(besides, same)
	})
}

// Begin takes the folder for a run that has some rows already. The caller must call Close.
func (f *Folder) Begin(settings Settings, rows []grade.Row) error {
	if settings.Flags["only"] != nil {
		if err := f.checkSheet(); err != nil {
			return err
		}
	}
	if err := os.MkdirAll(f.Dir, 0o777); err != nil {
		return err
	}
	journal, err := os.OpenFile(filepath.Join(f.Dir, journalName), os.O_WRONLY|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	if err := filelock.Lock(journal); err != nil {
		return errors.Join(fmt.Errorf("%s: %w", f.Dir, err), journal.Close())
	}
	f.journal = journal
	if err := journal.Truncate(0); err != nil {
		return err
	}
	if err := json.NewEncoder(journal).Encode(Run{Format: format, Version: version, Settings: settings}); err != nil {
		return err
	}
	return f.Add(rows)
}

// Add keeps rows, in case the run stops.
func (f *Folder) Add(rows []grade.Row) error { return json.NewEncoder(f.journal).Encode(rows) }

// Close lets other runs have the folder.
func (f *Folder) Close() error {
	journal := f.journal
	f.journal = nil
	if journal == nil {
		return nil
	}
	return journal.Close()
}

func (r Run) write(w io.Writer) error {
	r.Format = format
	r.Version = version
	out := json.NewEncoder(w)
	out.SetIndent("", "  ")
	return out.Encode(r)
}
