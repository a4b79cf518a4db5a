package ledger

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/nimarena/nimarena/internal/prose"
)

// Account is the last step before a class is published. It checks that each work and each student
// of the gradebook is in a row, and remarks on all else, and on each score that has changed.
func (c *Class) Account() error {
	if err := c.check(); err != nil {
		return fmt.Errorf("%w, which is nimarena's fault; the earlier results are left as they were", err)
	}
	if c.ledger.Passed != nil {
		c.notef("These are not named as a submission should be, and were not graded: %s.",
			prose.List(c.ledger.Passed, len(c.ledger.Passed)))
	}
	for _, shown := range c.leaving() {
		why := "is no longer in the download"
		if shown.Fingerprint == "" || c.hasWork(shown) {
			why = "is no longer known by that ID"
		}
		c.notef("%s had %s, but %s, and has no row now.", &shown.Student, shown.Score, why)
	}
	for _, e := range c.Entries {
		if e.last == nil {
			continue
		}
		if e.last.Score != e.Row.ScoreText() {
			c.notef("%s had %s in the last run, and now has %s.", e, e.last.Score, e.Row.ScoreText())
		}
		isOther := e.last.Fingerprint != "" && e.last.Fingerprint != e.Row.Origin.Fingerprint
		if isOther && (len(e.cells) > 0 || e.Row.Override != "") && e.Partner == nil {
			c.notef("%s has other work than in the last run. Your marks or your override still count.", e)
		}
	}
	return nil
}

func (c *Class) check() error {
	used := map[*Submission]bool{}
	rows := map[string]int{}
	for _, e := range c.Entries {
		for _, w := range append(slices.Clone(e.Handed), e.Regrade) {
			used[w] = true
		}
		rows[string(e.Row.Student)]++
		if rows[string(e.Row.Student)] > 1 {
			return fmt.Errorf("%s has two rows", e)
		}
	}
	for _, w := range c.ledger.Submissions {
		if !used[w] && w.Regrade != nil {
			c.notef("Of two regrades for %s, the later one counts.", &w.Regrade.For)
		} else if !used[w] || w.Facts == nil {
			return fmt.Errorf("the work of %s is in no row", &w.Senders[0])
		}
	}
	for _, line := range c.book.Lines() {
		if rows[string(line.ID)] == 0 {
			return fmt.Errorf("%s is in the gradebook, and has no row", line)
		}
	}
	return nil
}

// leaving returns those who had a row in the last run, and have none now.
func (c *Class) leaving() (all []Shown) {
	for i, shown := range c.ledger.Shown {
		if !shown.Gone && slices.Contains(c.gone, &c.ledger.Shown[i].Student) {
			all = append(all, shown)
		}
	}
	return all
}

// Losses counts the students who had work in the last run, and those of them who have none now.
func (c *Class) Losses() (lost, of int) {
	for _, shown := range c.ledger.Shown {
		if shown.Gone || shown.Fingerprint == "" {
			continue
		}
		of++
		if !c.hasWork(shown) {
			lost++
		}
	}
	return lost, of
}

// hasWork reports whether work of somebody who was shown still counts, under whatever ID.
func (c *Class) hasWork(shown Shown) bool {
	return slices.ContainsFunc(c.Entries, func(e *Entry) bool {
		isTheirs := e.Is(&shown.Student) || cmp.Or(e.team.Name, e.as.Name) == shown.Student.Name
		return isTheirs && e.Author().Own() != nil
	})
}

// shown returns what the next run has to account for.
func (c *Class) shown() (all []Shown) {
	for _, e := range c.Entries {
		all = append(all, Shown{
			Student: *e.Student, Label: e.Label, Score: e.Row.ScoreText(), Fingerprint: e.Row.Origin.Fingerprint,
		})
	}
	for i, shown := range c.ledger.Shown {
		if slices.Contains(c.gone, &c.ledger.Shown[i].Student) {
			shown.Gone = true
			all = append(all, shown)
		}
	}
	return all
}
