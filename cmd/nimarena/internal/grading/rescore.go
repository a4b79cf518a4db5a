package grading

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/course"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/settings"
	"github.com/nimarena/nimarena/internal/prose"
)

// checkResults refuses to score again if the course now needs results that the folder does not
// have.
func (r *run) checkResults(context.Context) error {
	const advice = "run your first command again with --force; marks and regrades are kept"
	if own := r.givenForRegrade(); !own.IsZero() {
		return fmt.Errorf("--rescore does not run the students' code, so it cannot take %s: %s",
			own.Words()[0], advice)
	}

	if r.ledger.Boards == nil { // Version 1 did not store them.
		tools, err := r.toolsFor(settings.Settings{})
		if err == nil {
			r.ledger.Rules = tools.Rules
			r.ledger.Boards = tools.Boards
		}
	}

	if !r.hasCourseFile() {
		return nil
	}

	answered, storedErr := r.storedQuestions()
	unanswered, err := r.course.Questions()
	if err := errors.Join(storedErr, err); err != nil {
		return err
	}

	maps.DeleteFunc(unanswered, func(question, hash string) bool { return answered[question] == hash })
	if len(unanswered) > 0 {
		return fmt.Errorf("%s has changed, and the results in %s no longer cover %s. Nothing was rescored. "+
			"To check the submissions again, %s",
			filepath.Base(r.course.Path), r.Out, prose.List(slices.Sorted(maps.Keys(unanswered)), 10), advice)
	}
	return nil
}

// storedQuestions returns the questions that the stored results answer. Version 1 did not store them,
// so they are worked out from its course file.
func (r *run) storedQuestions() (asked map[string]string, err error) {
	setup := &r.ledger.Setup
	if setup.Asked != nil {
		return setup.Asked, nil
	}

	stored := course.Default()
	if r.storedCourse != "" {
		stored, err = course.Parse(r.course.Path, r.storedCourse)
	}
	if err == nil {
		setup.Asked, err = stored.Questions()
	}
	return setup.Asked, err
}
