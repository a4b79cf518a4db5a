package ledger

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/nimarena/nimarena/internal/disk"
)

// What a graded folder holds.
const (
	GradesName    = "grades.csv"
	MarksName     = "marks.csv"
	FeedbackDir   = "feedback"
	SourcesDir    = "sources"
	GradebookName = "gradebook.csv"
	UploadName    = "feedback.zip"
	LedgerName    = "run.json"

	journalName = "unfinished.jsonl" // a Ledger with no works, and then a line for each that is examined
	regradesDir = "regrades"         // the files of each regrade, for later runs to examine
	editedDir   = "edited"           // what was found changed where a run had to write
	scratch     = ".nimarena-"       // starts the name of all that a kill may leave behind
)

// OwnNames are those that grade writes in its folder.
var OwnNames = []string{
	GradesName, MarksName, FeedbackDir, SourcesDir, GradebookName, UploadName, LedgerName, journalName, regradesDir,
	HistoryName,
}

// A Folder is a graded folder that one run has to itself. It must be closed.
type Folder struct {
	Dir        string
	Ledger     *Ledger // of the last complete run, or nil
	Unfinished *Ledger // of a run that stopped, or nil

	lock    *lock
	isNew   bool
	aside   string // for what is not in place yet
	asides  int
	journal *os.File
}

// Open takes a folder, which need not exist, and clears what a killed run has left in it.
func Open(dir string) (*Folder, error) {
	_, err := os.Stat(dir)
	f := &Folder{Dir: dir, isNew: err != nil}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}

	f.lock, err = takeLock(dir)
	if errors.Is(err, ErrBusy) {
		return nil, fmt.Errorf("%s %w", dir, ErrBusy)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot lock %s: %w", dir, err)
	}

	f.sweep()
	f.Ledger, err = read(f.Path(LedgerName))
	if err == nil {
		f.Unfinished, err = read(f.Path(journalName))
	}
	if err != nil {
		return nil, errors.Join(err, f.Close())
	}
	return f, nil
}

// Path returns the path of something in the folder.
func (f *Folder) Path(names ...string) string {
	return filepath.Join(f.Dir, filepath.FromSlash(path.Join(names...)))
}

// sweep removes what killed runs have staged. What belongs to another user may have to stay, and does no harm.
func (f *Folder) sweep() {
	entries, _ := os.ReadDir(f.Dir)
	for _, e := range entries {
		if strings.HasPrefix(e.Name(), scratch) && e.Name() != lockName {
			_ = os.RemoveAll(f.Path(e.Name()))
		}
	}
}

// Close removes the run's temporary files, and lets other runs have the folder.
func (f *Folder) Close() error {
	if f.journal != nil {
		_ = f.journal.Close() // Each line was written whole, or will be passed over.
	}
	return errors.Join(os.RemoveAll(f.aside), f.lock.release(f.isNew))
}

// read reads a ledger or a journal, of any version. It returns nil if there is none.
func read(path string) (*Ledger, error) {
	data, err := os.ReadFile(path)
	isJournal := filepath.Base(path) == journalName
	if errors.Is(err, fs.ErrNotExist) || err == nil && isJournal && !bytes.Contains(data, []byte("\n")) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	l, err := decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s %w", path, err)
	}

	if info, err := os.Stat(path); err == nil && l.Version == 1 {
		l.savedAt = info.ModTime()
	}
	return l, nil
}

func decode(data []byte) (*Ledger, error) {
	var stored struct {
		Ledger
		version1
	}
	in := json.NewDecoder(bytes.NewReader(data))
	err := in.Decode(&stored)
	l := &stored.Ledger
	switch {
	case l.Format == format && (l.Version > version || l.MarksVersion > marksVersion):
		return nil, fmt.Errorf("has format version %d, and this release reads up to version %d", l.Version, version)
	case err != nil || l.Format != format || slices.ContainsFunc(l.Submissions, isBroken):
		return nil, errors.New("is damaged, or is not nimarena's: move it away, or choose another --out")
	}

	l.restoreInputs()
	if l.Version < 3 {
		migrateSetup(&l.Setup)
	}
	if l.Version == 1 {
		stored.migrate(l)
		return l, nil
	}
	for {
		w := &Submission{}
		if in.Decode(w) != nil || isBroken(w) {
			return l, nil // the end, or a line that a kill has cut short
		}
		l.Submissions = append(l.Submissions, w)
	}
}

func isBroken(w *Submission) bool { return w == nil || len(w.Senders) == 0 || w.Facts == nil }

// IsEmpty reports whether the folder holds nothing but perhaps an unfinished run and one other file.
func (f *Folder) IsEmpty(besides string) bool {
	entries, _ := os.ReadDir(f.Dir) // Open has read it
	return !slices.ContainsFunc(entries, func(e fs.DirEntry) bool {
		isOfARun := e.Name() == journalName || strings.HasPrefix(e.Name(), scratch)
		return !isOfARun && !disk.SameFile(besides, f.Path(e.Name()))
	})
}

// Aside returns a new path in the folder, at which nothing outlasts the run.
func (f *Folder) Aside() (path string, err error) {
	if f.aside == "" {
		f.aside, err = os.MkdirTemp(disk.Resolve(f.Dir), scratch)
	}
	f.asides++
	return filepath.Join(f.aside, strconv.Itoa(f.asides)), err
}

// Begin starts the journal of a run, with the works that are examined already.
func (f *Folder) Begin(l *Ledger) error {
	err := disk.WriteAtomically(f.Path(journalName), func(w io.Writer) error {
		out := json.NewEncoder(w)
		err := out.Encode(Ledger{Format: format, Version: version, Setup: l.Setup})
		for _, work := range l.Submissions {
			if work.Facts != nil {
				err = errors.Join(err, out.Encode(work))
			}
		}
		return err
	})
	if err == nil {
		f.journal, err = os.OpenFile(f.Path(journalName), os.O_WRONLY|os.O_APPEND, 0)
	}
	return err
}

// Add keeps a work's facts in the journal, if there is one.
func (f *Folder) Add(w *Submission) error {
	if f.journal == nil {
		return nil
	}
	return json.NewEncoder(f.journal).Encode(w)
}

// Finish ends a run that was begun in dir. Until then, the same command goes on with it.
func Finish(dir string) error { return os.Remove(filepath.Join(dir, journalName)) }

// RegradeDir returns the folder that keeps the files of a regrade.
func (f *Folder) RegradeDir(w *Submission) string { return f.Path(regradesDir, w.Fingerprint) }
