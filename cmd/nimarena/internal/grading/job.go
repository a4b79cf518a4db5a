package grading

import (
	"context"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/course"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/download"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/ledger"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/submission"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/settings"
	"github.com/nimarena/nimarena/nim"
)

// A Job says what to grade.
type Job struct {
	Download string   // the folder or zip file with the submissions
	Out      string   // the graded folder
	Only     []string // the students to grade again; nil for the whole class
	Force    bool     // whether to grade the whole class again, in a folder that has results
	Resume   bool     // whether to continue an unfinished run, with its settings
	Rescore  bool     // whether to compute the scores from the stored results, and run no code
	Workers  int      // 0 means one for each core

	// Given has the settings on the command line that a graded folder stores.
	Given settings.Settings

	// Prepare returns the tools for some settings, which are laid over those of a course.
	Prepare func(settings.Settings, *course.Course) (*Tools, error)
	// Edit, if set, fills in marks before a class is scored again.
	Edit func(*ledger.Class, *ledger.Marks) error
	// Notef tells the user how the run is going.
	Notef func(format string, args ...any)
	// Progress shows a count until it is stopped.
	Progress func(count func() (done, total int)) (stop func())
}

// Tools examine submissions under one choice of settings.
type Tools struct {
	Rules  nim.Rules
	Boards [][]int
	Reader download.Reader

	// Start readies the machine, and returns a hash of the code that all bots share.
	// It may be called more than once.
	Start func(context.Context) (shared string, err error)
	// Examine builds and runs one submission. An error means that the machine has failed.
	Examine func(context.Context, submission.Files) (course.Results, error)
	// Command returns the command that grades a download in the same way.
	Command func(download string) string
	// Close ends the processes, and removes the temporary files.
	Close func() error
}

// A Result is what a run has to show. It is printed as JSON, so fields may only be added.
type Result struct {
	Seed        uint64            `json:"seed"`
	Rules       nim.Rules         `json:"rules"`
	Boards      [][]int           `json:"boards"`
	Systems     []string          `json:"systems"`
	Complete    bool              `json:"complete"`
	Submissions []course.Row      `json:"submissions"`
	Unmatched   []string          `json:"unmatched"` // the students with a submission who are not in the gradebook
	Notes       []string          `json:"notes"`
	Statistics  course.Statistics `json:"statistics"`

	Class    *ledger.Class  `json:"-"`
	Marks    *ledger.Marks  `json:"-"`
	Course   *course.Course `json:"-"`
	Regraded []course.Row   `json:"-"`
	Command  string         `json:"-"` // the command that repeats the run
	Page     string         `json:"-"` // the file for the page, if there is to be one
	Column   string         `json:"-"` // the gradebook's column, if there is a gradebook
	Include  []string       `json:"-"` // the folders of the course's own code
	Encoding string         `json:"-"`
	// Finish, if set, marks the run as complete. Until it is called, the same command resumes the
	// run.
	Finish func() error `json:"-"`
}

// A MachineError is a failure that neither the user's input nor a student has caused.
type MachineError struct{ error }

func (e MachineError) Unwrap() error { return e.error }

func machineError(err error) error {
	if err == nil {
		return nil
	}
	return MachineError{err}
}
