package ledger

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/nimarena/nimarena/internal/disk"
)

// These are the files and folders in a graded folder.
const (
	GradesName    = "grades.csv"
	MarksName     = "marks.csv"
	FeedbackDir   = "feedback"
	SourcesDir    = "sources"
	GradebookName = "gradebook.csv"
	UploadName    = "feedback.zip"
	LedgerName    = "run.json"

	journalName = "unfinished.jsonl" // a Ledger with no submissions, then a line for each examined one
	regradesDir = "regrades"         // the files of each regrade, for later runs to examine
	editedDir   = "edited"           // edited files that a run had to replace
	tempPrefix  = ".nimarena-"       // the start of the name of every temporary file
)

// OwnNames are the names that grade writes in its folder.
var OwnNames = []string{
	GradesName, MarksName, FeedbackDir, SourcesDir, GradebookName, UploadName, LedgerName, journalName, regradesDir,
	HistoryName,
}

// A Folder is a graded folder that one run has to itself. It must be closed.
type Folder struct {
	Dir        string
	Ledger     *Ledger // the last complete run, or nil
	Unfinished *Ledger // a run that was interrupted, or nil

	lock        *lock
	isNew       bool
	stagingDir  string // holds the files that are not in place yet
	stagedCount int
	journal     *os.File
}

// Open locks a folder, which need not exist, and removes the temporary files of any killed run.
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

	f.removeStaleFiles()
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

// removeStaleFiles removes what killed runs have staged. Another user's files may have to stay, and do no
// harm.
func (f *Folder) removeStaleFiles() {
	entries, _ := os.ReadDir(f.Dir)
	for _, e := range entries {
		if strings.HasPrefix(e.Name(), tempPrefix) && e.Name() != lockName {
			_ = os.RemoveAll(f.Path(e.Name()))
		}
	}
}

// Close removes the run's temporary files, and lets other runs have the folder.
func (f *Folder) Close() error {
	if f.journal != nil {
		_ = f.journal.Close() // Each line was written whole, or will be ignored.
	}
	return errors.Join(os.RemoveAll(f.stagingDir), f.lock.release(f.isNew))
}

// read reads a ledger or a journal, of any version. It returns nil if there is none.
func read(path string) (*Ledger, error) {
	data, err := os.ReadFile(path)
	isJournal := filepath.Base(path) == journalName
	isCutShort := err == nil && isJournal && !bytes.Contains(data, []byte("\n"))
	if errors.Is(err, fs.ErrNotExist) || isCutShort {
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

// decode parses a ledger or a journal, and converts it from an older version.
// Its error is the rest of a sentence that begins with the name of the file.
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
	case err != nil || l.Format != format || slices.ContainsFunc(l.Submissions, isDamaged):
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

	// In a journal, each further line is one examined submission.
	for {
		s := &Submission{}
		if in.Decode(s) != nil || isDamaged(s) {
			return l, nil // This is the end, or a line that was cut short by a kill.
		}
		l.Submissions = append(l.Submissions, s)
	}
}

// isDamaged reports whether a stored submission lacks something that every examined one has.
func isDamaged(s *Submission) bool { return s == nil || len(s.Senders) == 0 || s.Results == nil }

// IsEmpty reports whether the folder is empty. It ignores an unfinished run, and the file at the path except.
func (f *Folder) IsEmpty(except string) bool {
	entries, _ := os.ReadDir(f.Dir) // Open has read the folder already.
	return !slices.ContainsFunc(entries, func(e fs.DirEntry) bool {
		isOfARun := e.Name() == journalName || strings.HasPrefix(e.Name(), tempPrefix)
		return !isOfARun && !disk.SameFile(except, f.Path(e.Name()))
	})
}

// StagingPath returns a new path for a temporary file or folder. Close removes whatever is still
// there.
func (f *Folder) StagingPath() (path string, err error) {
	if f.stagingDir == "" {
		f.stagingDir, err = os.MkdirTemp(disk.Resolve(f.Dir), tempPrefix)
	}
	f.stagedCount++
	return filepath.Join(f.stagingDir, strconv.Itoa(f.stagedCount)), err
}

// RegradeDir returns the folder that keeps the files of a regrade.
func (f *Folder) RegradeDir(s *Submission) string { return f.Path(regradesDir, s.Fingerprint) }
