package ledger

import (
	"slices"
	"time"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/course"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/download"
	"github.com/nimarena/nimarena/internal/prose"
)

// This file is the one place that computes lateness. The course systems only report times.

// daysBegun returns the late days that work has begun, if it came that long after the deadline.
//
// Work within the deadline's own minute is on time. The second day begins at exactly 24 hours,
// because Moodle reports all of the hour that follows as "1 day late", and the same moment
// must cost the same in every system.
func daysBegun(after time.Duration) float64 {
	if after < time.Minute {
		return 0
	}
	return float64(after/(24*time.Hour) + 1)
}

// daysLateAt returns the late days that work has begun, by the time on its receipt.
func daysLateAt(receipt download.Receipt, due time.Time) float64 {
	at := receipt.At
	if receipt.NoZone {
		_, offset := due.Zone()
		at = at.Add(-time.Duration(offset) * time.Second)
	}

	// A deadline of 23:59:59 has one second left of its minute.
	if at.Before(due.Truncate(time.Minute).Add(time.Minute)) {
		return 0
	}
	return max(daysBegun(at.Sub(due)), 1)
}

// lateness returns what the course system says of the student's own work, and whether it says anything.
// The days are 0 if they are not known.
func (e *Entry) lateness(due time.Time) (late bool, days float64, told bool) {
	w := e.Own()
	switch {
	case w == nil || w.AfterWorksheet:
		return false, 0, true

	case !due.IsZero() && !w.At.IsZero():
		days = daysLateAt(w.Receipt, due)
		return days > 0, days, true

	case e.line != nil && e.line.Submitted:
		days = daysBegun(e.line.LateBy)
		if w.LateAtMost != nil {
			days = min(days, *w.LateAtMost)
		}
		return days > 0, days, true

	case e.line != nil && e.line.Overdue && w.System() == download.Moodle:
		return true, 0, true
	}
	return w.Late, 0, w.System() == download.Canvas
}

// MarkAfterWorksheet is for a run that reuses the worksheet of an earlier one. It marks each of
// the submissions that Moodle did not have then, going by the submissions of that run.
func MarkAfterWorksheet(submissions, earlier []*Submission) {
	type key struct {
		sender      download.StudentID
		fingerprint string
	}
	covered := map[key]bool{}
	for _, s := range earlier {
		if s.isVersion1() {
			return // Its fingerprints cannot be compared.
		}
		covered[key{s.Senders[0].ID, s.Fingerprint}] = !s.AfterWorksheet
	}

	for _, s := range submissions {
		if s.System() == download.Moodle {
			s.AfterWorksheet = !covered[key{s.Senders[0].ID, s.Fingerprint}]
		}
	}
}

// TakeLateness ties the worksheet's lateness to each work that has none yet. A later
// worksheet may be about newer work, so it can lessen that, as for an extension, and no more.
func (c *Class) TakeLateness() {
	days := map[*Submission]float64{}
	for _, e := range c.Entries {
		w := e.Own()
		if w != nil && !w.AfterWorksheet && w.LateAtMost == nil && e.line != nil && e.line.Submitted {
			days[w] = max(days[w], daysBegun(e.line.LateBy))
		}
	}

	for w, most := range days {
		w.LateAtMost = &most
	}
}

// noteLateness names the students to whom the late penalty cannot be applied.
func (c *Class) noteLateness(rubric *course.Course) {
	if !rubric.HasLatePenalty() {
		return
	}

	var untold []string
	for _, e := range c.Entries {
		if e.Partner != nil || e.Typed(lateColumn) != "" {
			continue
		}

		_, days, told := e.lateness(rubric.Due)
		isTiedToWorksheet := e.Own() != nil && e.Own().LateAtMost != nil
		isLaterInWorksheet := isTiedToWorksheet && e.line != nil && daysBegun(e.line.LateBy) > days
		switch {
		case !told:
			untold = append(untold, e.Label)
		case isLaterInWorksheet:
			c.notef("This worksheet has %s later than the one that came with their work, which counts. "+
				"If they have handed in again, grade that with --only.", e)
		}
	}

	hasTimes := slices.ContainsFunc(c.ledger.Submissions, func(w *Submission) bool { return !w.At.IsZero() })
	switch {
	case untold == nil:
	case hasTimes && rubric.Due.IsZero():
		c.notef("The late penalty has no effect, as the course file has no due: add that, or fill in late_days.")
	default:
		c.notef("The late penalty has no effect on %s, as nothing here marks their lateness: fill in late_days in %s.",
			prose.List(untold, 10), MarksName)
	}
}
