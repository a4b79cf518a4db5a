// Package ledger has an entry for each student, and keeps the graded folder on disk.
//
// It holds to five rules:
//
//  1. A student is an ID, and a name is only a label (package download).
//  2. Everything is accounted for, before anything is published (account.go).
//  3. Uncertainty never costs points (package course).
//  4. Nothing changes silently, and what a person typed or regraded survives (account.go, regrade.go, publish.go).
//  5. Results are stored, and scores are computed (score.go).
package ledger

import (
	"fmt"
	"time"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/course"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/download"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/submission"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/settings"
	"github.com/nimarena/nimarena/nim"
)

const (
	format       = "nimarena-grades"
	version      = 3
	marksVersion = 2
)

// A Ledger is what a graded folder stores. It has no score that a later run relies on.
type Ledger struct {
	Format       string `json:"format"`
	Version      int    `json:"version"`
	MarksVersion int    `json:"marks_version"` // marks.csv has no place for a version

	Setup       Setup         `json:"settings"`
	Rules       nim.Rules     `json:"rules"`
	Boards      [][]int       `json:"boards"`
	Command     string        `json:"command"` // the command that repeats the run
	Systems     []string      `json:"systems"`
	Skipped     []string      `json:"passed,omitempty"` // the entries that belong to no student
	Submissions []*Submission `json:"works"`

	// Inputs has the input of each script by its hash. It is filled in only in the file.
	Inputs map[string]string `json:"inputs,omitempty"`

	Shown   []Shown           `json:"shown"`   // everyone who has ever had a row
	Written map[string]string `json:"written"` // the fingerprint of each path that was written

	savedAt time.Time // when a ledger of version 1 was written
}

// A Setup has all that is needed to grade one more student in the same way, or to score the class
// again.
type Setup struct {
	Seed     uint64            `json:"seed"`
	Settings settings.Settings `json:"flags"`            // the settings that were given as flags
	Shared   string            `json:"shared,omitempty"` // a hash of the course's code
	Asked    map[string]string `json:"asked,omitempty"`  // the course's questions, which the results answer

	// These were read from the files that the Settings name.
	Course    string                     `json:"course,omitempty"`
	Overrides map[string]course.Override `json:"overrides,omitempty"`
	Gradebook string                     `json:"gradebook,omitempty"`
	Roster    string                     `json:"roster,omitempty"`

	// Sent has the students who have had a row in an upload that was made from this Gradebook.
	Sent map[download.StudentID]bool `json:"sent,omitempty"`
}

// WithoutResults returns the ledger from which the whole class is graded again.
// It keeps the setup, and the memory of what was shown and written.
func (l *Ledger) WithoutResults() *Ledger {
	return &Ledger{Setup: l.Setup, Shown: l.Shown, Written: l.Written}
}

// A Submission is what one student or team handed in, and the results of examining it.
type Submission struct {
	download.Receipt
	Files       submission.Files `json:"files"`
	Fingerprint string           `json:"fingerprint"`       // a hash of those files
	Folder      string           `json:"folder,omitempty"`  // their folder within sources
	Results     *course.Results  `json:"facts"`             // nil until it is examined
	Regrade     *Regrade         `json:"regrade,omitempty"` // nil for a submission from the download

	// InputKeys refers to the ledger's Inputs, by the name of each script. It is filled in only in the file.
	InputKeys map[string]string `json:"inputs,omitempty"`
	// Stamp is filled in only while results of version 1 are being replaced.
	Stamp download.Stamp `json:"-"`
}

// Shown is what a run showed of a student. The next run compares it with the student's new
// row, in order to report each change.
type Shown struct {
	Student     download.Student `json:"student"`
	Label       string           `json:"label"`
	Score       string           `json:"score"` // the status, if there is no score
	Fingerprint string           `json:"fingerprint,omitempty"`
	Gone        bool             `json:"gone,omitempty"` // whether the last run had no row for the student

	row *course.Row // the whole row, in a ledger of version 1
}

// IsExaminedAs reports whether the results of another submission are also true of this one.
func (s *Submission) IsExaminedAs(other *Submission) bool {
	identity := func(s *Submission) string {
		return fmt.Sprint(s.Senders[0].ID, s.Fingerprint, s.Files.Problem, s.Files.ReviewReasons, s.Files.Unread,
			s.OwnSettings().Words())
	}
	return s.Fingerprint == other.Fingerprint && identity(s) == identity(other)
}

// OwnSettings returns the submission's settings, where they differ from the class's.
func (s *Submission) OwnSettings() settings.Settings {
	if s.Regrade == nil {
		return settings.Settings{}
	}
	return s.Regrade.Settings
}
