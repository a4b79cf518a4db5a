package ledger

import (
	"maps"
	"slices"

	"github.com/nimarena/nimarena/internal/prose"
)

// maxSameAs is the most classmates that one row lists. Without a limit, a class
// that has all handed in one program would need a list of the class in every row.
const maxSameAs = 20

// findCopies fills in each row's SameAs, and tells the instructor who has the same program. The map
// private has the names of the course's own solutions, by their shapes.
func (c *Class) findCopies(private map[string][]string) {
	byShape := map[string][]*Entry{}
	for _, e := range c.Entries {
		if results := e.Author().results(); results != nil && results.Program.Shape != "" {
			byShape[results.Program.Shape] = append(byShape[results.Program.Shape], e)
		}
	}

	for _, shape := range slices.Sorted(maps.Keys(byShape)) {
		var names []string
		for _, e := range byShape[shape] {
			e.Row.SameAs = append(e.nonPartnersAmong(byShape[shape]), private[shape]...)
			if e.Row.SameAs != nil {
				names = append(names, e.nameForCopies())
			}
		}

		if names != nil {
			names = append(names, private[shape]...)
			c.notef("These have the same program, apart from names, comments and layout: %s.",
				prose.List(names, len(names)))
		}
	}
}

// nonPartnersAmong returns the IDs of those who are not the student's partners or teammates.
func (e *Entry) nonPartnersAmong(others []*Entry) []string {
	var ids []string
	author := e.Author()
	for _, other := range others {
		isInSameGroup := author.Group != "" && author.Group == other.Author().Group
		if !author.worksWith(other.Author()) && !isInSameGroup {
			ids = append(ids, string(other.ID))
		}
		if len(ids) == maxSameAs {
			break
		}
	}
	return ids
}

// nameForCopies returns the student's name, with their label in the table if that differs.
func (e *Entry) nameForCopies() string {
	if e.Name == e.Label {
		return e.Name
	}
	return e.Name + " (" + e.Label + ")"
}
