package ledger

import (
	"fmt"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/course"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/download"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/gradebook"
)

// A Class has an entry for each student. It is made anew by each run, so that
// a mended gradebook or roster mends who is who.
type Class struct {
	Entries []*Entry
	Notes   []string // for the instructor
	Columns []string // of marks.csv that count, in the order in which they are filled in

	ledger   *Ledger
	book     *gradebook.Book
	students download.Students
	gone     download.Students // those who once had a row
	// reassigned has the works that the roster takes from a classmate, whom an answer to them would reach.
	reassigned map[*Submission]bool
}

// An Entry is one student, and all that bears on their grade.
type Entry struct {
	*download.Student
	Label   string        // a name that no other entry has
	Handed  []*Submission // what the download has from them; more than one is a doubt
	Regrade *Submission
	Partner *Entry // whose work they share, by marks.csv
	Row     course.Row

	as     download.Student // as the download shows them, or else the gradebook
	asSent bool             // it is the download
	team   download.Student // the sender of their work, if that is a team
	line   *gradebook.Line
	last   *Shown
	cells  map[string]cell // of marks.csv, by their columns
}

// Own returns the student's own work, or nil.
func (e *Entry) Own() *Submission {
	if e.Regrade != nil || e.Handed == nil {
		return e.Regrade
	}
	return e.Handed[0]
}

// Author returns the entry whose own work counts for this one.
func (e *Entry) Author() *Entry {
	for e.Partner != nil {
		e = e.Partner
	}
	return e
}

// Class says whose each work is. The book may be nil.
func (l *Ledger) Class(book *gradebook.Book, roster download.Roster) (*Class, error) {
	c := &Class{ledger: l, book: book, reassigned: map[*Submission]bool{}}
	for _, line := range book.Lines() {
		c.students = append(c.students, new(line.Student))
	}
	var listed download.Students // they stay as the gradebook has them, whoever is linked to them
	for _, line := range book.Lines() {
		listed = append(listed, &line.Student)
	}
	senders := l.senders()
	for _, w := range l.Submissions {
		from := w.Senders
		if w.Regrade != nil && !w.Regrade.AsSent {
			c.entry(w.Regrade.For).Regrade = w
			continue
		}
		if w.Regrade != nil {
			from = []download.Student{w.Regrade.For}
		}
		for _, sender := range from {
			owners, notes := book.Owners(sender)
			given, remarks, err := roster.Owners(sender, senders, listed)
			if err != nil {
				return nil, err
			}
			if given != nil {
				c.reassigned[w] = c.leavesOut(given, owners)
				owners = given
				notes = remarks
			}
			if book != nil {
				c.Note(notes...)
			}
			c.credit(w, sender, owners)
		}
	}
	for _, s := range listed {
		c.entry(*s)
	}
	c.recall()
	return c, nil
}

// leavesOut reports whether the roster's owners lack one of the gradebook's.
func (c *Class) leavesOut(given, owners []download.Student) bool {
	return slices.ContainsFunc(owners, func(owner download.Student) bool {
		isOwner := func(s download.Student) bool { return s.Is(&owner) }
		return c.book.Line(owner.ID) != nil && !slices.ContainsFunc(given, isOwner)
	})
}

// credit gives a work to its owners.
func (c *Class) credit(w *Submission, sender download.Student, owners []download.Student) {
	for _, owner := range owners {
		e := c.entry(owner)
		isSender := len(owners) == 1 && (owner.Name == sender.Name || slices.Contains(owner.Also, sender.ID))
		if isSender && e.Own() == nil {
			e.as = sender
			e.asSent = true
		}
		if !isSender {
			e.team = sender
		}
		if w.Regrade != nil {
			e.Regrade = w
		} else if !slices.Contains(e.Handed, w) {
			e.Handed = append(e.Handed, w)
		}
	}
}

// entry returns a person's entry, and makes it if there is none.
func (c *Class) entry(person download.Student) *Entry {
	s := c.students.Add(person)
	e := c.Entry(s.ID)
	if e == nil {
		e = &Entry{Student: s, as: person, line: c.book.Line(s.ID)}
		c.Entries = append(c.Entries, e)
	}
	return e
}

// recall links each entry to what was last shown of it, and labels it. A label stays when a namesake comes.
func (c *Class) recall() {
	for i := range c.ledger.Shown {
		shown := &c.ledger.Shown[i]
		heirs := c.heirs(&shown.Student)
		if heirs == nil {
			c.gone = append(c.gone, &shown.Student)
		}
		for _, e := range heirs {
			if e.last == nil || e.last.Fingerprint == "" {
				e.last = shown
			}
		}
		// An ID that nobody has now stays theirs, since marks.csv may have it.
		for _, id := range append([]download.StudentID{shown.Student.ID}, shown.Student.Also...) {
			if len(heirs) == 1 && !slices.ContainsFunc(c.Entries, func(e *Entry) bool { return e.Has(id) }) {
				heirs[0].Also = append(slices.Clone(heirs[0].Also), id)
			}
		}
	}
	var shownAs []*download.Student
	for _, e := range c.Entries {
		shownAs = append(shownAs, &e.as)
	}
	labels := download.Labels(shownAs)
	for i, e := range c.Entries {
		if e.last != nil && e.last.Label == e.as.Name && !slices.Contains(labels, e.as.Name) {
			labels[i] = e.as.Name
		}
		e.Label = labels[i]
		e.Aliases = append(slices.Clone(e.Aliases), e.Label, e.as.Name+"_"+e.as.Number)
	}
}

// Entry returns that of the student with an ID, or nil.
func (c *Class) Entry(id download.StudentID) *Entry {
	at := slices.IndexFunc(c.Entries, func(e *Entry) bool { return e.ID == id })
	if at < 0 {
		return nil
	}
	return c.Entries[at]
}

// heirs returns the entries of somebody who was shown: the members, if that has turned out to be a team.
func (c *Class) heirs(s *download.Student) (found []*Entry) {
	for _, fits := range []func(*Entry) bool{
		func(e *Entry) bool { return e.team.ID == s.ID && e.team.Name == s.Name },
		func(e *Entry) bool { return e.Has(s.ID) },
		func(e *Entry) bool { return e.Is(s) },
	} {
		found = slices.DeleteFunc(slices.Clone(c.Entries), func(e *Entry) bool { return !fits(e) })
		if len(found) > 0 {
			return found
		}
	}
	return nil
}

// Find returns the student whom a person means, or the members of the team. It
// returns none if nobody fits, and refuses to choose among several.
func (c *Class) Find(name string) (found []*Entry, err error) {
	s, err := slices.Concat(c.students, c.gone).Find(name)
	if err != nil {
		return nil, err
	}
	for _, e := range c.Entries {
		if e.Student == s || s == nil && e.team.Name != "" && strings.EqualFold(e.team.Name, name) {
			found = append(found, e)
		}
	}
	return found, nil
}

// Note tells the instructor something, once.
func (c *Class) Note(notes ...string) {
	for _, note := range notes {
		if note != "" && !slices.Contains(c.Notes, note) {
			c.Notes = append(c.Notes, note)
		}
	}
}

func (c *Class) notef(format string, args ...any) { c.Note(fmt.Sprintf(format, args...)) }

// Rows returns the row of each entry.
func (c *Class) Rows() []course.Row {
	rows := []course.Row{}
	for _, e := range c.Entries {
		rows = append(rows, e.Row)
	}
	return rows
}

// Unmatched returns the labels of those who have work, and are not in the gradebook.
func (c *Class) Unmatched() []string {
	labels := []string{}
	for _, e := range c.Entries {
		if c.book != nil && e.line == nil {
			labels = append(labels, e.Label)
		}
	}
	return labels
}

// Column returns the heading of the gradebook's column that is filled in, if there is a gradebook.
func (c *Class) Column() string {
	if c.book == nil {
		return ""
	}
	return c.book.Column()
}
