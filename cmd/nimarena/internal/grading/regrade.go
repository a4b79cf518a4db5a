package grading

import (
	"context"
	"fmt"
	"maps"
	"os"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/download"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/ledger"
)

// openForRegrade opens a later download, or else the student's own folder, archive or file.
func (r *run) openForRegrade(reader download.Reader, class *ledger.Class) (*download.Download, error) {
	asClass, classErr := reader.Open(r.Download)
	if classErr == nil && asClass.IsClass() {
		return asClass, nil
	}

	asStudent, err := reader.OpenEntry(r.Download)
	if err != nil {
		return asClass, classErr
	}

	isNamedAfterStudent := len(asStudent.Submissions) == 1 &&
		class.IsNamedIn(r.Only, &ledger.Submission{Receipt: asStudent.Submissions[0].Receipt})
	switch {
	case isNamedAfterStudent && classErr == nil:
		return asStudent, asClass.Close()
	case isNamedAfterStudent:
		return asStudent, nil
	case classErr != nil:
		return nil, fmt.Errorf("%w; if it is one student's work, put it in a folder with the student's name", classErr)
	}
	return asClass, nil
}

// enterRegrades adds the submissions of the students that Only names.
func (r *run) enterRegrades(ctx context.Context, in *intake) error {
	choices, err := r.ledger.Choose(r.Only, in.offered, r.classOf)
	if err != nil {
		return fmt.Errorf("--only: %w", err)
	}

	// These students are not asked a question that the course has dropped, so the class's results
	// no longer answer it.
	setup := &r.ledger.Setup
	maps.DeleteFunc(setup.Asked, func(question, _ string) bool { return in.asked[question] == "" })

	own := r.givenForRegrade()
	codeHasChanged := own.IsZero() && in.shared != setup.Shared
	questionsHaveChanged := setup.Asked != nil && !maps.Equal(setup.Asked, in.asked)

	for _, choice := range choices {
		if err := r.unpack(ctx, in, choice.Submission); err != nil {
			return err
		}

		s := r.ledger.Regrade(choice, own)
		if codeHasChanged || questionsHaveChanged {
			s.Regrade.Remark = "graded again after the course's code had changed"
		}
		r.regraded = append(r.regraded, s)
	}
	return nil
}

// keepRegrades carries the last run's regrades over to a new download.
// Each one that still stands is examined again, as the course may have changed.
func (r *run) keepRegrades() error {
	if r.folder.Ledger == nil {
		return nil
	}

	for _, s := range r.folder.Ledger.Submissions {
		if s.Regrade != nil {
			r.ledger.Submissions = append(r.ledger.Submissions, s)
		}
	}
	class, err := r.classOf(r.ledger)
	if err != nil {
		return err
	}
	r.notes = append(r.notes, class.SettleRegrades()...)

	for _, s := range r.ledger.Submissions {
		if s.Regrade == nil {
			continue
		}
		if _, err := os.Stat(r.folder.RegradeDir(s)); err != nil {
			s.Regrade.Remark = "the files of your regrade have been deleted, so its earlier results are kept"
			continue
		}

		s.Results = nil
		s.Regrade.Remark = ""
		s.Files.Dir, err = r.folder.StageCopy(r.folder.RegradeDir(s))
		if err != nil {
			return machineError(err)
		}
	}
	return nil
}

// keepVersion1Regrades compares the new results with those of version 1, which did not record its regrades.
func (r *run) keepVersion1Regrades(context.Context) error {
	if !r.examinesAll() || !r.folder.Ledger.HasVersion1Results() {
		return nil
	}

	last := *r.folder.Ledger
	last.Setup = r.ledger.Setup // The same gradebook gives a student the same ID in both classes.
	before, err := r.classOf(&last)
	if err != nil {
		return err
	}
	now, err := r.classOf(r.ledger)
	if err != nil {
		return err
	}

	r.notes = append(r.notes, now.SettleVersion1(before, r.course)...)
	return nil
}
