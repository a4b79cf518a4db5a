package ledger

import (
	"fmt"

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
		c.noteUnsharedOverride(e, overrides)
		c.scoreEntry(e, rubric, overrides[e])
	}

	c.findCopies(private)
	c.noteLateness(rubric)
	return nil
}

// scoreEntry makes one student's Row, and notes any of their marks that do not count. The override may be nil.
func (c *Class) scoreEntry(e *Entry, rubric *course.Course, override *course.Override) {
	marks := e.marks(rubric)
	marks.Override = override
	results := e.Author().results()

	e.Row = rubric.Score(results, marks)
	e.describe()
	e.Row.Details += c.howToCheck(e.Author().Own())
	if c.reassigned[e.Own()] {
		e.Row.Origin.Upload = ""
	}

	hasPoints := len(marks.Manual) > 0 || marks.Adjust != 0
	switch {
	case override != nil && marks.Adjust != 0:
		c.notef("The adjust for %s does not count, as an override sets the score.", e)
	case override == nil && results == nil && hasPoints:
		c.notef("The marks for %s do not count, because they handed in nothing: "+
			"fill in partner, or set an override.", e)
	}
}

// results returns the results of the student's own submission, or nil if there is none.
func (e *Entry) results() *course.Results {
	own := e.Own()
	switch {
	case own == nil:
		return nil
	case e.Regrade == nil && len(e.Downloaded) > 1:
		return new(course.Unknown(fmt.Sprintf("the download has more than one submission from this student: %s and %s",
			e.Downloaded[0].Senders[0].Name, e.Downloaded[1].Senders[0].Name)))
	case own.Results == nil:
		return new(course.Unknown("it has not been examined"))
	}
	return own.Results
}

// marks returns everything that affects the student's score besides their submission.
func (e *Entry) marks(rubric *course.Course) course.Marks {
	marks := course.Marks{Manual: map[string]float64{}}
	for _, l := range rubric.Manual() {
		if mark, typed := e.mark(l.Manual); typed {
			marks.Manual[l.Manual] = mark.number
		}
	}

	adjust, _ := e.mark(adjustColumn)
	marks.Adjust = adjust.number
	marks.Comment = e.Typed(commentColumn)

	if days, typed := e.mark(lateColumn); typed {
		marks.Late, marks.LateDays = days.number > 0, days.number
	} else if s := e.Author().Own(); s != nil {
		marks.Late, marks.LateDays, _ = e.Author().lateness(rubric.Due)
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
	if own := e.Own(); own != nil {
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
		if e.Own() != nil {
			row.AddNote("their own submission does not count")
		}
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

// howToCheck tells a student how to repeat the check of their submission, which may be nil.
// The command has only public settings, since the instructor's paths mean nothing to a student.
func (c *Class) howToCheck(s *Submission) string {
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
