package ledger

import (
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"

	"github.com/nimarena/nimarena/internal/disk"
)

// The journal holds the results of a run as they come in, so that an interrupted run can be resumed.

// Begin starts the journal, with the submissions that are examined already.
func (f *Folder) Begin(l *Ledger) error {
	err := disk.WriteAtomically(f.Path(journalName), func(w io.Writer) error {
		out := json.NewEncoder(w)
		err := out.Encode(Ledger{Format: format, Version: version, Setup: l.Setup})
		for _, s := range l.Submissions {
			if s.Results != nil {
				err = errors.Join(err, out.Encode(s))
			}
		}
		return err
	})
	if err != nil {
		return err
	}

	f.journal, err = os.OpenFile(f.Path(journalName), os.O_WRONLY|os.O_APPEND, 0)
	return err
}

// Add appends a submission's results to the journal, if there is one.
func (f *Folder) Add(s *Submission) error {
	if f.journal == nil {
		return nil
	}
	return json.NewEncoder(f.journal).Encode(s)
}

// Finish marks the run in dir as complete. Until then, the same command resumes that run.
func Finish(dir string) error { return os.Remove(filepath.Join(dir, journalName)) }
