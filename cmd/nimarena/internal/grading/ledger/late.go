package ledger

import (
	"math"
	"slices"
	"time"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/course"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/download"
	"github.com/nimarena/nimarena/internal/prose"
)

// lateness returns what the course system says of the student's own work, if it has told anything.
// The days are 0 if they are not known.
func (e *Entry) lateness(due time.Time) (late bool, days float64, told bool) {
	w := e.Own()
	switch {
	case w == nil:
		return false, 0, true
	case !due.IsZero() && !w.At.IsZero():
		by := w.At.Sub(due)
		if w.NoZone {
			_, offset := due.Zone()
			by -= time.Duration(offset) * time.Second
		}
		return by > 0, max(math.Ceil(by.Hours()/24), 0), true
	case e.line != nil && e.line.Submitted:
		days = e.line.LateDays
		if w.LateAtMost != nil {
			days = min(days, *w.LateAtMost)
		}
		return days > 0, days, true
	case e.line != nil && e.line.Overdue && w.System() == download.Moodle:
		return true, 0, true
	}
	return w.Late, 0, w.System() == download.Canvas
}

// TakeLateness ties the worksheet's lateness to each work that has none yet. A later
// worksheet may be about newer work, so it can lessen that, as for an extension, and no more.
func (c *Class) TakeLateness() {
	days := map[*Work]float64{}
	for _, e := range c.Entries {
		w := e.Own()
		if w != nil && w.LateAtMost == nil && e.line != nil && e.line.Submitted {
			days[w] = max(days[w], e.line.LateDays)
		}
	}
	for w, most := range days {
		w.LateAtMost = &most
	}
}

// noteLateness says where a setting on lateness has no effect.
func (c *Class) noteLateness(rubric *course.Course) {
	hasTimes := slices.ContainsFunc(c.ledger.Works, func(w *Work) bool { return !w.At.IsZero() })
	if !rubric.Due.IsZero() && !hasTimes {
		c.notef("The course's due has no effect, as the download has no times.")
	}
	if rubric.LatePenalty == 0 && rubric.LatePerDay == 0 {
		return
	}
	var untold []string
	for _, e := range c.Entries {
		_, days, told := e.lateness(rubric.Due)
		switch {
		case e.Partner != nil || e.Typed(lateColumn) != "":
		case !told:
			untold = append(untold, e.Label)
		case e.Own() != nil && e.Own().At.IsZero() && e.line != nil && e.line.LateDays > days:
			c.notef("This worksheet has %s later than the one that came with their work, which counts. "+
				"If they have handed in again, grade that with --only.", e)
		}
	}
	switch {
	case untold == nil:
	case hasTimes && rubric.Due.IsZero():
		c.notef("The late penalty has no effect, as the course file has no due: add that, or fill in late_days.")
	default:
		c.notef("The late penalty has no effect on %s, as nothing here marks their lateness: fill in late_days in %s.",
			prose.List(untold, 10), MarksName)
	}
}
