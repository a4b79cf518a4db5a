// Package grading grades a class: from a course system's download to the files that go back to it.
//
// Each question about a grade has one package that answers it:
//
//	download    who handed in which files, and when?
//	submission  which of the files are the program?
//	examine     what does that program do?
//	course      how many points is that?
//	ledger      whose submission counts for whom, what was typed, and what has changed?
//	gradebook   what goes back?
package grading

import (
	"context"
	"errors"
)

// Grade grades a download, or only some of its students, or scores a graded folder again. If it is
// stopped while it examines submissions, it returns a partial Result with the error.
func Grade(ctx context.Context, job Job) (result *Result, err error) {
	r, err := start(job)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, r.close()) }()

	steps := []func(context.Context) error{
		r.readFiles,            // Read the course file, the gradebook and the roster.
		r.checkPaths,           // Refuse an output that would replace somebody's file.
		r.collect,              // Unpack each submission, and enter it in the ledger.
		r.score,                // Score once as a trial, to refuse a bad mark before the long step.
		r.examine,              // Build and run each new submission.
		r.keepVersion1Regrades, // In an old folder, keep what may be regrades.
		r.score,                // Make each student's row from the results, the course file and the marks.
		r.publish,              // Check that all is accounted for, and write the folder.
	}

	if job.Rescore {
		steps = []func(context.Context) error{r.readFiles, r.checkPaths, r.checkResults, r.score, r.edit, r.publish}
	}

	for _, step := range steps {
		if err := step(ctx); err != nil {
			return r.result, err
		}
	}
	return r.result, r.machineErr
}
