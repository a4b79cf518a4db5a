package ledger

import (
	"slices"
	"strings"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/download"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/gradebook"
)

// Class works out who is in the class, and whose each submission is. The book may be nil.
//
// A download names senders, and a sender is a student or a team. The gradebook says which
// students a sender stands for, and the roster overrules the gradebook.
func (l *Ledger) Class(book *gradebook.Book, roster download.Roster) (*Class, error) {
	c := &Class{
		ledger:     l,
		book:       book,
		byID:       map[download.StudentID]*Entry{},
		byTeam:     map[string][]*Entry{},
		reassigned: map[*Submission]bool{},
		noted:      map[string]bool{},
	}

	m := matcher{Class: c, roster: roster, senders: l.senders()}
	for _, line := range book.Lines() {
		m.listed.Insert(&line.Student)
		c.students.Insert(new(line.Student)) // This copy gains the student's other IDs and names.
	}

	for _, s := range l.Submissions {
		if err := m.match(s); err != nil {
			return nil, err
		}
	}
	for _, line := range book.Lines() {
		c.entryFor(line.Student) // A student who has handed in nothing gets a row too.
	}
	for _, e := range c.Entries {
		if name := strings.ToLower(e.team.Name); name != "" {
			c.byTeam[name] = append(c.byTeam[name], e)
		}
	}

	c.recallLastRun()
	c.label()
	return c, nil
}

// senders returns everyone whom the download names.
func (l *Ledger) senders() download.Students {
	var senders download.Students
	for _, s := range l.Submissions {
		for i := range s.Senders {
			if sender := &s.Senders[i]; s.Regrade == nil && senders.SameAs(sender) == nil {
				senders.Insert(sender)
			}
		}
	}
	return senders
}

// A matcher gives submissions to the students of a class.
type matcher struct {
	*Class
	roster  download.Roster
	senders download.Students
	listed  download.Students // the students exactly as the gradebook has them
}

// match gives a submission to each student who handed it in.
func (m *matcher) match(s *Submission) error {
	senders := s.Senders
	if s.Regrade != nil {
		if !s.Regrade.AsSent {
			m.entryFor(s.Regrade.For).Regrade = s
			return nil
		}
		senders = []download.Student{s.Regrade.For}
	}

	for _, sender := range senders {
		owners, err := m.ownersOf(s, sender)
		if err != nil {
			return err
		}
		for _, owner := range owners {
			isSender := len(owners) == 1 && (owner.Name == sender.Name || slices.Contains(owner.Also, sender.ID))
			m.entryFor(owner).credit(s, sender, isSender)
		}
	}
	return nil
}

// ownersOf returns the students whom the sender of a submission stands for.
func (m *matcher) ownersOf(s *Submission, sender download.Student) ([]download.Student, error) {
	byBook, bookNotes := m.book.Owners(sender)
	byRoster, rosterNotes, err := m.roster.Owners(sender, &m.senders, &m.listed)
	if err != nil {
		return nil, err
	}

	if byRoster == nil {
		m.Note(bookNotes...)
		return byBook, nil
	}

	if m.book != nil {
		m.Note(rosterNotes...)
	}

	isLeftOut := func(owner download.Student) bool {
		isOwner := func(other download.Student) bool { return other.Is(&owner) }
		return m.book.Line(owner.ID) != nil && !slices.ContainsFunc(byRoster, isOwner)
	}
	m.reassigned[s] = slices.ContainsFunc(byBook, isLeftOut)
	return byRoster, nil
}

// entryFor returns a person's entry, and makes one if there is none.
func (c *Class) entryFor(person download.Student) *Entry {
	s := c.students.Merge(person)
	if c.byID[s.ID] == nil {
		e := &Entry{Student: s, shownAs: person, line: c.book.Line(s.ID)}
		c.Entries = append(c.Entries, e)
		c.byID[s.ID] = e
	}
	return c.byID[s.ID]
}

// credit gives the student a submission, which they have sent themselves or which their team has sent.
func (e *Entry) credit(s *Submission, sender download.Student, isSender bool) {
	if !isSender {
		e.team = sender
	} else if e.Own() == nil {
		e.shownAs = sender
		e.isSender = true
	}

	if s.Regrade != nil {
		e.Regrade = s
	} else if !slices.Contains(e.Downloaded, s) {
		e.Downloaded = append(e.Downloaded, s)
	}
}

// recallLastRun links each entry to what was last shown of its student, and finds who is gone.
func (c *Class) recallLastRun() {
	var gone []*download.Student
	for i := range c.ledger.Shown {
		shown := &c.ledger.Shown[i]
		successors := c.successorsOf(&shown.Student)
		if successors == nil {
			gone = append(gone, &shown.Student)
			c.goneRows = append(c.goneRows, *shown)
		}

		// If two rows have turned out to be one student, the row with a submission counts.
		for _, e := range successors {
			if e.last == nil || e.last.Fingerprint == "" {
				e.last = shown
			}
		}
		if len(successors) == 1 {
			c.inheritIDs(successors[0], &shown.Student)
		}
	}

	for _, s := range gone {
		c.gone.Insert(s)
		c.students.Insert(s) // Their name must not come to mean a classmate.
	}
}

// successorsOf returns the entries that now stand for a student of an earlier run. If that student has
// turned out to be a team, they are its members.
func (c *Class) successorsOf(s *download.Student) []*Entry {
	members := slices.DeleteFunc(slices.Clone(c.byTeam[strings.ToLower(s.Name)]), func(e *Entry) bool {
		return e.team.ID != s.ID || e.team.Name != s.Name
	})
	if len(members) > 0 {
		return members
	}
	if entries := c.entriesOf(c.students.WithID(s.ID)...); entries != nil {
		return entries
	}
	return c.entriesOf(c.students.SameAs(s)...)
}

// inheritIDs lets a student keep each earlier ID that nobody has now, since marks.csv may still use it.
func (c *Class) inheritIDs(e *Entry, earlier *download.Student) {
	for _, id := range earlier.IDs() {
		if c.students.WithID(id) == nil {
			e.Also = append(slices.Clone(e.Also), id)
			c.students.Insert(e.Student)
		}
	}
}

// label gives each entry a name that no other has. A student keeps their plain name when a namesake comes.
func (c *Class) label() {
	students := make([]*download.Student, len(c.Entries))
	for i, e := range c.Entries {
		students[i] = &e.shownAs
	}
	labels := download.Labels(students)

	taken := map[string]bool{}
	for _, label := range labels {
		taken[label] = true
	}
	for i, e := range c.Entries {
		name := e.shownAs.Name
		e.Label = labels[i]
		if e.last != nil && e.last.Label == name && !taken[name] {
			e.Label = name
			taken[name] = true
		}

		e.Aliases = append(slices.Clone(e.Aliases), e.Label, name+"_"+e.shownAs.Number)
		c.students.Insert(e.Student)
	}
}
