package grading

import (
	"context"
	"fmt"
	"slices"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/ledger"
)

// publish writes the graded folder, and sets the run's result.
func (r *run) publish(context.Context) error {
	if err := r.class.Account(); err != nil {
		return machineError(err)
	}
	if err := r.folder.WriteMarks(r.marks, r.class); err != nil {
		return machineError(err)
	}

	err := r.folder.Publish(r.class, r.course, r.regraded)
	if err != nil && r.Edit != nil {
		err = fmt.Errorf("the mark is kept, but is not yet in the grades: %w", err)
	}
	if err != nil {
		return machineError(err)
	}

	r.result = r.newResult()
	r.result.Complete = true
	if r.examinesAll() && r.machineErr == nil {
		r.result.Finish = func() error { return ledger.Finish(r.Out) }
	}
	return nil
}

func (r *run) newResult() *Result {
	l, rows := r.ledger, r.class.Rows()
	result := &Result{
		Seed:        l.Setup.Seed,
		Rules:       l.Rules,
		Boards:      l.Boards,
		Systems:     append([]string{}, l.Systems...),
		Submissions: rows,
		Unmatched:   r.class.Unmatched(),
		Notes:       append([]string{}, r.class.Notes...),
		Statistics:  r.course.Describe(rows),
		Class:       r.class,
		Marks:       r.marks,
		Course:      r.course,
		Command:     l.Command,
		Page:        r.inEffect().HTML,
		Column:      r.class.Column(),
		Include:     r.includeDirs(),
		Encoding:    r.encoding(),
	}

	for _, e := range r.class.Entries {
		if slices.Contains(r.regraded, e.Regrade) {
			result.Regraded = append(result.Regraded, e.Row)
		}
	}
	return result
}
