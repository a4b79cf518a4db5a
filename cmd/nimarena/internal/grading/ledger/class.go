package ledger

import (
	"fmt"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/course"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/download"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/gradebook"
)

// A Class has an entry for each student. Each run makes it anew with [Ledger.Class],
// so that a corrected gradebook or roster corrects who is who.
type Class struct {
	Entries []*Entry
	Notes   []string // for the instructor
	Columns []string // the columns of marks.csv that count, in the order in which they are filled in

	ledger *Ledger
	book   *gradebook.Book // nil if there is no gradebook

	students download.Students // the students of the Entries, and those who are gone
	byID     map[download.StudentID]*Entry
	byTeam   map[string][]*Entry // by the team's name in lower case

	// These are the students who once had a row, and have none now.
	gone     download.Students
	goneRows []Shown

	// reassigned has the submissions that the roster takes away from the classmate who sent them.
	// Feedback that answers such a submission would reach that classmate.
	reassigned map[*Submission]bool
	noted      map[string]bool
}

// An Entry is one student, and everything that affects their grade.
type Entry struct {
	*download.Student
	Label      string        // a name that no other entry has
	Downloaded []*Submission // what the download has from the student; more than one needs a review
	Regrade    *Submission   // what counts in place of that, by --only
	Partner    *Entry        // whose submission the student shares, by marks.csv
	Row        course.Row

	shownAs  download.Student // the student as the download shows them, or else as the gradebook does
	isSender bool             // whether shownAs is from the download
	team     download.Student // the sender of their submission, if that is a team
	line     *gradebook.Line  // nil if the gradebook does not list the student
	last     *Shown           // what the last run showed of the student, if anything
	cells    map[string]cell  // what marks.csv has for the student, by column
}

// Own returns the student's own submission, or nil.
func (e *Entry) Own() *Submission {
	switch {
	case e.Regrade != nil:
		return e.Regrade
	case len(e.Downloaded) > 0:
		return e.Downloaded[0]
	}
	return nil
}

// Author returns the entry whose own submission counts for this one.
func (e *Entry) Author() *Entry {
	for e.Partner != nil {
		e = e.Partner
	}
	return e
}

// Entry returns the entry of the student with an ID, or nil.
func (c *Class) Entry(id download.StudentID) *Entry { return c.byID[id] }

// entriesOf returns the entries of some students. A student who is gone has none.
func (c *Class) entriesOf(students ...*download.Student) []*Entry {
	var entries []*Entry
	for _, s := range students {
		if e := c.byID[s.ID]; e != nil && e.Student == s {
			entries = append(entries, e)
		}
	}
	return entries
}

// Find returns the student whom a person means, or the members of the team. It
// returns none if nobody fits, and refuses to choose among several.
func (c *Class) Find(name string) ([]*Entry, error) {
	s, err := c.students.Find(name)
	switch {
	case err != nil:
		return nil, err
	case s != nil:
		return c.entriesOf(s), nil
	}
	return c.byTeam[strings.ToLower(name)], nil
}

// classmateNamed returns a student whom a name means, if the name does not mean the student e.
// It returns nil for a name that is unknown or that fits several students, as that proves nothing.
func (c *Class) classmateNamed(name string, e *Entry) *Entry {
	if name == e.Name {
		return nil
	}
	named, _ := c.Find(name)
	if named == nil || slices.Contains(named, e) {
		return nil
	}
	return named[0]
}

// Note adds notes for the instructor, and skips duplicates.
func (c *Class) Note(notes ...string) {
	for _, note := range notes {
		if note != "" && !c.noted[note] {
			c.Notes = append(c.Notes, note)
			c.noted[note] = true
		}
	}
}

func (c *Class) notef(format string, args ...any) { c.Note(fmt.Sprintf(format, args...)) }

// Rows returns the row of each entry.
func (c *Class) Rows() []course.Row {
	rows := make([]course.Row, len(c.Entries))
	for i, e := range c.Entries {
		rows[i] = e.Row
	}
	return rows
}

// Unmatched returns the labels of those who have a submission, and are not in the gradebook.
func (c *Class) Unmatched() []string {
	labels := []string{}
	for _, e := range c.Entries {
		if c.book != nil && e.line == nil {
			labels = append(labels, e.Label)
		}
	}
	return labels
}

// Column returns the heading of the column of grades in the file to upload, if there is a
// gradebook.
func (c *Class) Column() string {
	if c.book == nil {
		return ""
	}
	return c.book.UploadColumn()
}
