package grading

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/course"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/examine"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/gradebook"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/ledger"
	"github.com/nimarena/nimarena/internal/prose"
)

// classOf works out whose each of a ledger's submissions is, with the run's gradebook and roster.
func (r *run) classOf(l *ledger.Ledger) (*ledger.Class, error) {
	if l.Setup.Gradebook == "" {
		return l.Class(nil, r.roster)
	}

	options := gradebook.Options{Column: r.settings.GradebookColumn, Course: r.course.Name}
	for _, s := range l.Submissions {
		options.Senders = append(options.Senders, s.Senders[0].Name)
	}

	book, err := gradebook.Parse(l.Setup.Gradebook, options)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", r.settings.Gradebook, err)
	}
	return l.Class(book, r.roster)
}

// score makes each student's row. It reads the marks each time, because the instructor may edit
// them during the run.
func (r *run) score(context.Context) (err error) {
	r.class, err = r.classOf(r.ledger)
	if err != nil {
		return err
	}

	r.marks, err = r.folder.ReadMarks(r.encoding())
	if err != nil {
		return err
	}
	if r.Given.Gradebook != "" || r.examinesAll() {
		r.class.TakeLateness()
	}

	r.class.Note(r.notes...)
	r.noteUnusedKeys()

	if r.private == nil && r.hasCourseFile() {
		r.private = examine.PrivateShapes(r.course.Private(), r.includeDirs())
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

// noteUnusedKeys tells the instructor of the keys in the course file that no line of the rubric uses.
func (r *run) noteUnusedKeys() {
	if len(r.course.Forbid) > 0 && !r.course.Plays() {
		r.class.Note("The key forbid has no effect, because no line of the rubric checks a bot's play.")
	}
	if len(r.course.Require) > 0 && !r.course.Has(course.Files) {
		r.class.Note("A missing file costs nothing, because the rubric has no line with check: files.")
	}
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

// scoreExamined leaves a Result with the students who were examined before the run stopped.
func (r *run) scoreExamined(ctx context.Context) error {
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
