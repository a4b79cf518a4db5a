package ledger

import (
	"fmt"
	"maps"
	"slices"

	"github.com/nimarena/nimarena/cmd/internal/command"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/course"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/settings"
)

// Score gives each entry its Row. A row depends only on the results, the course and the marks. The
// map private has the names of the course's own solutions, by their shapes.
func (c *Class) Score(rubric *course.Course, marks *Marks, private map[string][]string) error {
	if err := marks.read(c, rubric); err != nil {
		return err
	}

	overrides, err := c.overrides(rubric)
	if err != nil {
		return err
	}

	marks.keepSharedOverrides(c, overrides)

	for _, e := range c.Entries {
		typed := e.marks(rubric)
		typed.Override = overrides[e]
		c.noteUnsharedOverride(e, overrides)
		results := e.Author().results()
		e.Row = rubric.Score(results, typed)
		e.describe()
		e.Row.Details += c.ownCheck(e.Author().Own())
		if c.reassigned[e.Own()] {
			e.Row.Origin.Upload = ""
		}

		switch {
		case typed.Override != nil && typed.Adjust != 0:
			c.notef("The adjust for %s does not count, as an override sets the score.", e)
		case typed.Override == nil && results == nil && (len(typed.Manual) > 0 || typed.Adjust != 0):
			c.notef("The marks for %s do not count, because they handed in nothing: "+
				"fill in partner, or set an override.", e)
		}
	}

	c.findCopies(private)
	c.noteLateness(rubric)
	return nil
}

// overrides returns the overrides from the course file and from marks.csv. A student's own override
// wins over their team's.
func (c *Class) overrides(rubric *course.Course) (map[*Entry]*course.Override, error) {
	all := map[*Entry]*course.Override{}
	ownKeys := map[*Entry]string{} // the key of each override that names one student, and not a team

	byTeamNumber := map[string][]*Entry{}
	for _, e := range c.Entries {
		byTeamNumber[e.team.Number] = append(byTeamNumber[e.team.Number], e)
	}

	for _, key := range slices.Sorted(maps.Keys(rubric.Overrides)) {
		found, err := c.Find(key)
		if err != nil {
			return nil, fmt.Errorf("%s: the override for %w", rubric.Path, err)
		}
		if found == nil {
			c.notef("The override for %q matches no submission.", key)
		}

		// A team's number may also be the number of one student.
		for _, e := range byTeamNumber[key] {
			if !slices.Contains(found, e) {
				c.notef("The override for %q is not for all of the team %s. To cover the team, give the team's name.",
					key, e.team.Name)
			}
		}

		for _, e := range found {
			isOwn := len(found) == 1
			if isOwn && ownKeys[e] != "" {
				return nil, fmt.Errorf("%s: the overrides for %q and %q are both for %s",
					rubric.Path, ownKeys[e], key, e)
			}
			if isOwn {
				ownKeys[e] = key
			}
			if isOwn || ownKeys[e] == "" {
				all[e] = new(rubric.Overrides[key])
			}
		}
	}

	for _, e := range c.Entries {
		own, typed := e.cells[overrideColumn]
		if typed && ownKeys[e] != "" {
			return nil, fmt.Errorf("%s has an override in both %s and %s: keep one", e, rubric.Path, MarksName)
		}
		if typed {
			all[e] = &course.Override{Score: own.number, Reason: markedByHand}
		}
	}
	return all, nil
}

// results returns the results of the student's own submission, or nil if there is none.
func (e *Entry) results() *course.Results {
	own := e.Own()
	switch {
	case own == nil:
		return nil
	case e.Regrade == nil && len(e.Handed) > 1:
		return new(course.Unknown(fmt.Sprintf("the download has more than one submission from this student: %s and %s",
			e.Handed[0].Senders[0].Name, e.Handed[1].Senders[0].Name)))
	case own.Results == nil:
		return new(course.Unknown("it has not been examined"))
	}
	return own.Results
}

// marks returns everything that affects the student's score besides their submission.
func (e *Entry) marks(rubric *course.Course) course.Marks {
	marks := course.Marks{Manual: map[string]float64{}}
	for _, l := range rubric.Manual() {
		own, typed := e.mark(l.Manual)
		if typed {
			marks.Manual[l.Manual] = own.number
		}
	}

	adjust, _ := e.mark(adjustColumn)
	marks.Adjust = adjust.number
	marks.Comment = e.Typed(commentColumn)
	marks.Late, marks.LateDays, _ = e.Author().lateness(rubric.Due)
	days, typed := e.mark(lateColumn)
	if typed {
		marks.Late = days.number > 0
		marks.LateDays = days.number
	} else if s := e.Author().Own(); s != nil {
		marks.MayBeLate = s.AfterWorksheet
	}
	return marks
}

// describe fills in whose the entry's Row is, and where its submission came from.
func (e *Entry) describe() {
	row := &e.Row
	row.Student = e.ID
	row.Name = e.Label
	row.ID = e.shownAs.Number
	row.Email = e.shownAs.Email
	row.Origin.System = e.ID.System()
	own := e.Own()
	if own != nil {
		row.Origin = course.Origin{System: own.System(), Upload: own.Upload}
	}
	if e.line != nil && e.line.Draft {
		row.AddNote("Moodle has it only as a draft")
	}

	if e.team.Name != "" {
		row.AddNote("team " + e.team.Name)
	}

	if e.Partner != nil {
		row.Partner = e.Author().ID
		row.AddNote("partner of " + e.Author().Label)
	}

	if e.Partner != nil && own != nil {
		row.AddNote("their own submission does not count")
	}

	counted := e.Author().Own()
	if counted == nil {
		return
	}

	row.Origin.Fingerprint = counted.Fingerprint
	if !counted.OwnSettings().IsZero() {
		row.AddNote("graded again with " + command.ShellLine(counted.OwnSettings().Words()...))
	}
	if counted.Regrade != nil {
		row.AddNote(counted.Regrade.Remark)
	}
}

// ownCheck tells a student how to repeat the check of their submission, which may be nil.
// The command has only public settings, since the instructor's paths mean nothing to a student.
func (c *Class) ownCheck(s *Submission) string {
	if s == nil || s.isVersion1() { // The results of version 1 have their own command.
		return ""
	}

	setup := c.ledger.Setup
	used := setup.Settings.WithSeed(setup.Seed).With(s.OwnSettings())
	if used.Adapter != "" {
		return "" // The student does not have that file.
	}

	where := "the folder that has your files"
	if used.CourseFile != "" {
		where = "the folder that you were given, with your own files in it"
	}
	command := command.ShellLine(append([]string{"nimarena", "check", "."}, used.Only(settings.Public).Words()...)...)
	return "\nTo see this yourself, run this in " + where + ":\n  " + command + "\n"
}
