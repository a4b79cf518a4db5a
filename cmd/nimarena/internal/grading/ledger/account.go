package ledger

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/download"
	"github.com/nimarena/nimarena/internal/prose"
)

// Account is the last step before a class is published. It checks that each submission, and each
// student of the gradebook, is in a row. It adds a note about everything that is in no row, and
// about each score that has changed.
func (c *Class) Account() error {
	if err := c.check(); err != nil {
		return fmt.Errorf("%w, which is nimarena's fault; the earlier results are left as they were", err)
	}

	if c.ledger.Skipped != nil {
		c.notef("These are not named as a submission should be, and were not graded: %s.",
			prose.List(c.ledger.Skipped, len(c.ledger.Skipped)))
	}
	c.noteLostRows()
	c.noteChangedRows()
	return nil
}

// noteLostRows names each student who had a row in the last run, and has none now.
func (c *Class) noteLostRows() {
	hasSubmission := c.hasSubmissionFunc()
	for _, shown := range c.goneRows {
		if shown.Gone {
			continue // An earlier run has said so.
		}

		why := "is no longer in the download"
		if shown.Fingerprint == "" || hasSubmission(shown) {
			why = "is no longer known by that ID"
		}
		c.notef("%s had %s, but %s, and has no row now.", &shown.Student, shown.Score, why)
	}
}

// noteChangedRows names each student whose score has changed, or whose marks were given for other files.
func (c *Class) noteChangedRows() {
	for _, e := range c.Entries {
		if e.last == nil {
			continue
		}
		if e.last.Score != e.Row.ScoreText() {
			c.notef("The score of %s has changed from %s to %s.", e, e.last.Score, e.Row.ScoreText())
		}

		hasMarks := len(e.cells) > 0 || e.Row.Override != ""
		if hasMarks && e.Partner == nil && e.hasNewSubmission() {
			c.notef("%s has a different submission than in the last run. Your marks and any override still count.", e)
		}
	}
}

// hasNewSubmission reports whether the student's submission differs from the one in the last run.
func (e *Entry) hasNewSubmission() bool {
	last := e.last.Fingerprint
	return last != "" && last != e.Row.Origin.Fingerprint && !e.Own().hasStamp(last)
}

// check returns an error if a submission or a student has no row, or if a student has two.
func (c *Class) check() error {
	used := map[*Submission]bool{}
	rows := map[string]int{}
	for _, e := range c.Entries {
		for _, s := range append(slices.Clone(e.Downloaded), e.Regrade) {
			used[s] = true
		}
		rows[string(e.Row.Student)]++
		if rows[string(e.Row.Student)] > 1 {
			return fmt.Errorf("%s has two rows", e)
		}
	}

	for _, s := range c.ledger.Submissions {
		if !used[s] && s.Regrade != nil {
			c.notef("Of two regrades for %s, the later one counts.", &s.Regrade.For)
		} else if !used[s] || s.Results == nil {
			return fmt.Errorf("the submission of %s is in no row", &s.Senders[0])
		}
	}

	for _, line := range c.book.Lines() {
		if rows[string(line.ID)] == 0 {
			return fmt.Errorf("%s is in the gradebook, and has no row", line)
		}
	}
	return nil
}

// Losses returns how many students have lost their submission since the last run, and how many had
// one.
func (c *Class) Losses() (lost, total int) {
	hasSubmission := c.hasSubmissionFunc()
	for _, shown := range c.ledger.Shown {
		if shown.Gone || shown.Fingerprint == "" {
			continue
		}
		total++
		if !hasSubmission(shown) {
			lost++
		}
	}
	return lost, total
}

// hasSubmissionFunc returns a function that reports whether a student of an earlier run still has a
// submission, under any ID.
func (c *Class) hasSubmissionFunc() func(Shown) bool {
	var students download.Students
	names := map[string]bool{}
	for _, e := range c.Entries {
		if e.Author().Own() != nil {
			students.Insert(e.Student)
			names[cmp.Or(e.team.Name, e.shownAs.Name)] = true
		}
	}
	return func(shown Shown) bool { return names[shown.Student.Name] || students.SameAs(&shown.Student) != nil }
}

// shown returns what the next run has to account for.
func (c *Class) shown() (all []Shown) {
	for _, e := range c.Entries {
		all = append(all, Shown{
			Student: *e.Student, Label: e.Label, Score: e.Row.ScoreText(), Fingerprint: e.Row.Origin.Fingerprint,
		})
	}

	for _, shown := range c.goneRows {
		shown.Gone = true
		all = append(all, shown)
	}
	return all
}
