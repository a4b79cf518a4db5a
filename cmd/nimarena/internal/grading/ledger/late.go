package ledger

import (
	"cmp"
	"slices"
	"time"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/course"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/download"
	"github.com/nimarena/nimarena/internal/prose"
)

// This file is the one place that computes lateness. The course systems only report times.

// daysBegun returns the late days of a submission that came that long after the deadline. A day
// counts as soon as it has begun.
//
// A submission within the deadline's own minute is on time. The second day begins at exactly 24
// hours, because Moodle reports all of the next hour as "1 day late", and the same moment must cost
// the same in every system.
func daysBegun(after time.Duration) float64 {
	if after < time.Minute {
		return 0
	}
	return float64(after/(24*time.Hour) + 1)
}

// daysLateAt returns the late days of a submission, by the time on its receipt.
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

// lateness returns what the course system says about the student's own submission. Known is false
// if the system says nothing. The days are 0 if their number is not known.
func (e *Entry) lateness(due time.Time) (late bool, days float64, known bool) {
	s := e.Own()
	switch {
	case s == nil || s.AfterWorksheet:
		return false, 0, true

	case !due.IsZero() && !s.At.IsZero():
		days = daysLateAt(s.Receipt, due)
		return days > 0, days, true

	case e.line != nil && e.line.Submitted:
		days = daysBegun(e.line.LateBy)
		if s.LateAtMost != nil {
			days = min(days, *s.LateAtMost)
		}
		return days > 0, days, true

	case e.line != nil && e.line.Overdue && s.System() == download.Moodle:
		return true, 0, true
	}
	return s.Late, 0, s.System() == download.Canvas
}

// submissionKey is the same for the same files from the same sender, in any run.
type submissionKey struct {
	sender      download.StudentID
	fingerprint string
}

func (s *Submission) key() submissionKey { return submissionKey{s.Senders[0].ID, s.Fingerprint} }

// KeepLateness gives each unchanged submission the late days that an earlier run has stored for it.
// A newer worksheet may be about newer files, so it must not make these files later.
func KeepLateness(submissions, earlier []*Submission) {
	stored := map[submissionKey]*float64{}
	for _, s := range earlier {
		stored[s.key()] = cmp.Or(stored[s.key()], s.LateAtMost)
	}
	for _, s := range submissions {
		s.LateAtMost = stored[s.key()]
	}
}

// MarkAfterWorksheet is for a run that reuses the worksheet of an earlier run. It marks each Moodle
// submission that the earlier run did not have, because the worksheet cannot say how late that one
// is.
func MarkAfterWorksheet(submissions, earlier []*Submission) {
	covered := map[submissionKey]bool{}
	for _, s := range earlier {
		if s.isVersion1() {
			return // Its fingerprints cannot be compared.
		}
		covered[s.key()] = !s.AfterWorksheet
	}

	for _, s := range submissions {
		if s.System() == download.Moodle {
			s.AfterWorksheet = !covered[s.key()]
		}
	}
}

// TakeLateness stores the worksheet's late days in each submission that has none yet. A later
// worksheet may be about a newer submission. So it can lower the stored days, as for an extension,
// but never raise them.
func (c *Class) TakeLateness() {
	days := map[*Submission]float64{}
	for _, e := range c.Entries {
		s := e.Own()
		needsLateness := s != nil && !s.AfterWorksheet && s.LateAtMost == nil
		if needsLateness && e.line != nil && e.line.Submitted {
			days[s] = max(days[s], daysBegun(e.line.LateBy))
		}
	}

	for s, maxDays := range days {
		s.LateAtMost = &maxDays
	}
}

// noteLateness names the students to whom the late penalty cannot be applied.
func (c *Class) noteLateness(rubric *course.Course) {
	if !rubric.HasLatePenalty() {
		return
	}

	var unknown []string
	for _, e := range c.Entries {
		if e.Partner != nil || e.Typed(lateColumn) != "" {
			continue
		}

		_, days, known := e.lateness(rubric.Due)
		isTiedToWorksheet := e.Own() != nil && e.Own().LateAtMost != nil
		isLaterInWorksheet := isTiedToWorksheet && e.line != nil && daysBegun(e.line.LateBy) > days
		switch {
		case !known:
			unknown = append(unknown, e.Label)
		case e.Own() != nil && e.Own().AfterWorksheet:
			c.notef("The worksheet may be older than some submissions. To learn how late those are, " +
				"download it again, and give it to grade --rescore with --gradebook.")
		case isLaterInWorksheet:
			c.notef("The new worksheet shows %s as later than the earlier one did. The earlier one still counts. "+
				"If they have handed in again, grade the new submission with --only. "+
				"If the earlier worksheet was wrong, fill in late_days.", e)
		}
	}

	hasTimes := slices.ContainsFunc(c.ledger.Submissions, func(s *Submission) bool { return !s.At.IsZero() })
	switch {
	case unknown == nil:
	case hasTimes && rubric.Due.IsZero():
		c.notef("The late penalty has no effect, because the course file has no deadline. " +
			"Add the key due, or fill in late_days.")
	default:
		c.notef("The late penalty has no effect on %s, because nimarena cannot tell who was late. "+
			"For those who were, fill in late_days in %s.", prose.List(unknown, 10), MarksName)
	}
}
