package download

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/sheet"
	"github.com/nimarena/nimarena/internal/prose"
)

// A Roster is the instructor's word on whose each submission is.
type Roster []link

type link struct {
	row                 int
	submission, student string
}

// ParseRoster reads a sheet with the columns submission and student, or GitHub Classroom's roster.
func ParseRoster(text string) (roster Roster, err error) {
	var from, to int
	s, err := sheet.Parse(text, func(s *sheet.Sheet) bool {
		from = s.Column("submission", "github_username")
		to = s.Column("student", "identifier")
		return from >= 0 && to >= 0
	})
	if errors.Is(err, sheet.ErrNoHeader) {
		return nil, fmt.Errorf("%w submission and student, or GitHub Classroom's identifier and github_username", err)
	}
	if err != nil {
		return nil, err
	}
	for i, row := range s.Rows {
		for _, column := range []int{from, s.Column("group_name")} {
			l := link{s.RowNumber(i), sheet.Cell(row, column), sheet.Cell(row, to)}
			if l.submission != "" && l.student != "" {
				roster = append(roster, l)
			}
		}
	}
	return roster, nil
}

// Owners returns the people of the class to whom the roster gives a sender's work: several
// for a team, and none if it is silent. Senders are all who handed something in.
func (r Roster) Owners(sender Student, senders, class Students) (owners []Student, notes []string, err error) {
	for _, l := range r {
		if (Students{&sender}).Fitting(l.submission) == nil {
			continue
		}
		_, ambiguous := senders.Find(l.submission)
		owner, err := class.Find(l.student)
		if err := errors.Join(ambiguous, err); err != nil {
			return nil, nil, fmt.Errorf("the roster, row %d: %w", l.row, err)
		}
		if owner == nil {
			owner = l.stranger()
			notes = append(notes, fmt.Sprintf("Row %d of the roster has %.80q, who is not in the gradebook.",
				l.row, l.student))
		}
		if !slices.ContainsFunc(owners, func(s Student) bool { return s.Is(owner) }) {
			owners = append(owners, *owner)
		}
	}
	// A lone owner gains the sender's ID, unless that is a classmate's.
	if len(owners) == 1 && !slices.ContainsFunc(class, sender.Is) {
		owners[0].Also = union(owners[0].Also, sender.Also, sender.ID)
		owners[0].Aliases = union(owners[0].Aliases, sender.Aliases, sender.Name, sender.Number)
	}
	return owners, notes, nil
}

// stranger returns a student whom only the roster knows.
func (l link) stranger() *Student {
	system, key, isID := strings.Cut(l.student, ":")
	if !isID {
		system = "roster"
		key = l.student
	}
	s := NewStudent(prose.SafeName(system), key, key)
	return &s
}
