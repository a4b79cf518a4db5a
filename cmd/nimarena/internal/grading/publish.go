package grading

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/course"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/examine"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/ledger"
	"github.com/nimarena/nimarena/internal/prose"
)

// score makes each student's row. It reads the marks each time, because the instructor may edit
// them during the run.
func (r *run) score(context.Context) (err error) {
	r.class, err = r.join(r.ledger)
	if err != nil {
		return err
	}

	r.marks, err = r.folder.ReadMarks(r.encoding())
	if err != nil {
		return err
	}
	if r.Given.Gradebook != "" || r.isWhole() {
		r.class.TakeLateness()
	}

	r.class.Note(r.notes...)
	if len(r.course.Forbid) > 0 && !r.course.Plays() {
		r.class.Note("The key forbid has no effect, because no line of the rubric checks a bot's play.")
	}
	if len(r.course.Require) > 0 && !r.course.Has(course.Files) {
		r.class.Note("A missing file costs nothing, because the rubric has no line with check: files.")
	}
	if r.private == nil && r.hasCourseFile() {
		r.private = examine.PrivateShapes(r.course.Private(), r.includes())
	}

	err = r.class.Score(r.course, r.marks, r.private)
	if err == nil && r.folder.KeepTypedScores(r.class, r.course, r.marks) {
		err = r.class.Score(r.course, r.marks, r.private)
	}

	if err != nil && r.marks.Restored() {
		// The refusal may be about a restored mark, which the instructor can correct only if it is in the sheet.
		err = errors.Join(err, r.folder.WriteMarks(r.marks, r.class))
	}
	return err
}

// edit lets the job fill in marks. They count only if the class can still be scored.
func (r *run) edit(context.Context) error {
	if r.Edit == nil {
		return nil
	}
	if err := r.Edit(r.class, r.marks); err != nil {
		return err
	}
	return r.class.Score(r.course, r.marks, r.private)
}

// scorePartly leaves a Result with the students who were examined before the run stopped.
func (r *run) scorePartly(ctx context.Context) error {
	if err := r.score(ctx); err != nil {
		return err
	}

	all := len(r.class.Entries)
	r.class.Entries = slices.DeleteFunc(r.class.Entries, func(e *ledger.Entry) bool {
		return e.Author().Own() == nil || e.Author().Own().Results == nil
	})
	r.class.Note(fmt.Sprintf("These results are partial: the run stopped with %s of %s graded.",
		prose.Number(len(r.class.Entries)), prose.Count(all, "student")))
	r.result = r.newResult()
	return nil
}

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
	if r.isWhole() && r.machineErr == nil {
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
		Include:     r.includes(),
		Encoding:    r.encoding(),
	}

	for _, e := range r.class.Entries {
		if slices.Contains(r.regraded, e.Regrade) {
			result.Regraded = append(result.Regraded, e.Row)
		}
	}
	return result
}
