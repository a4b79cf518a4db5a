package download

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/sheet"
	"github.com/nimarena/nimarena/internal/prose"
)

// A Roster is a sheet in which the instructor says whose each submission is. The zero Roster has no
// rows.
type Roster struct {
	links map[string][]link // by the key of what the sheet calls the submission
}

// A link is one row of a roster.
type link struct {
	row                 int
	submission, student string
}

// ParseRoster reads a sheet with the columns submission and student, or GitHub Classroom's roster.
func ParseRoster(text string) (Roster, error) {
	var from, to int
	s, err := sheet.Parse(text, func(s *sheet.Sheet) bool {
		from = s.Column("submission", "github_username")
		to = s.Column("student", "identifier")
		return from >= 0 && to >= 0
	})
	if errors.Is(err, sheet.ErrNoHeader) {
		return Roster{}, fmt.Errorf("%w submission and student, "+
			"or GitHub Classroom's identifier and github_username", err)
	}
	if err != nil {
		return Roster{}, err
	}

	roster := Roster{links: map[string][]link{}}
	group := s.Column("group_name")
	for i, row := range s.Rows {
		for _, column := range []int{from, group} {
			l := link{s.RowNumber(i), sheet.Cell(row, column), sheet.Cell(row, to)}
			if l.submission != "" && l.student != "" {
				key := labelKey(l.submission)
				roster.links[key] = append(roster.links[key], l)
			}
		}
	}
	return roster, nil
}

// Owners returns the students to whom the roster gives a sender's submission. There are several for
// a team, and none if the roster does not name the sender. Senders has everyone who handed
// something in, and class has the students of the gradebook.
func (r Roster) Owners(sender Student, senders, class *Students) (owners []Student, notes []string, err error) {
	for _, l := range r.linksFrom(sender) {
		// Neither cell of the row may fit several people.
		_, senderErr := senders.Find(l.submission)
		owner, ownerErr := class.Find(l.student)
		if err := errors.Join(senderErr, ownerErr); err != nil {
			return nil, nil, fmt.Errorf("the roster, row %d: %w", l.row, err)
		}

		if owner == nil {
			owner = l.unlistedStudent()
			notes = append(notes, fmt.Sprintf("Row %d of the roster names %.80q, who is not in the gradebook.",
				l.row, l.student))
		}

		if !slices.ContainsFunc(owners, func(s Student) bool { return s.Is(owner) }) {
			owners = append(owners, *owner)
		}
	}

	// A lone owner gains the sender's ID, unless that is a classmate's.
	if len(owners) == 1 && class.SameAs(&sender) == nil {
		owners[0].Also = union(owners[0].Also, sender.Also, sender.ID)
		owners[0].Aliases = union(owners[0].Aliases, sender.Aliases, sender.Name, sender.Number)
	}
	return owners, notes, nil
}

// linksFrom returns the links that name a sender, in the order of their rows.
func (r Roster) linksFrom(sender Student) []link {
	keys := sender.labelKeys()
	for _, id := range sender.Also {
		keys = append(keys, labelKey(string(id)))
	}

	var links []link
	for _, key := range union(keys, nil) {
		links = append(links, r.links[key]...)
	}
	slices.SortStableFunc(links, func(a, b link) int { return a.row - b.row })
	return links
}

// unlistedStudent returns a student whom only the roster knows.
func (l link) unlistedStudent() *Student {
	system, key, isID := strings.Cut(l.student, ":")
	if !isID {
		system = "roster"
		key = l.student
	}
	s := NewStudent(prose.SafeName(system), key, key)
	return &s
}
