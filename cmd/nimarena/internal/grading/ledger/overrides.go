package ledger

import (
	"fmt"
	"maps"
	"slices"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/course"
)

// markedByHand is the reason that students are given for an override in marks.csv.
const markedByHand = "marked by hand"

// overrides returns the overrides from the course file and from marks.csv. A student's own override
// wins over their team's.
func (c *Class) overrides(rubric *course.Course) (map[*Entry]*course.Override, error) {
	all, isOwn, err := c.courseOverrides(rubric)
	if err != nil {
		return nil, err
	}

	for _, e := range c.Entries {
		typed, ok := e.cells[overrideColumn]
		if !ok {
			continue
		}
		if isOwn[e] {
			return nil, fmt.Errorf("%s has an override in both %s and %s: keep one", e, rubric.Path, MarksName)
		}
		all[e] = &course.Override{Score: typed.number, Reason: markedByHand}
	}
	return all, nil
}

// courseOverrides returns the overrides in the course file, and which of them name one student and not a team.
func (c *Class) courseOverrides(rubric *course.Course) (map[*Entry]*course.Override, map[*Entry]bool, error) {
	byTeamNumber := map[string][]*Entry{}
	for _, e := range c.Entries {
		byTeamNumber[e.team.Number] = append(byTeamNumber[e.team.Number], e)
	}

	all, isOwn := map[*Entry]*course.Override{}, map[*Entry]bool{}
	keys := map[*Entry]string{} // the key of each override in all
	for _, key := range slices.Sorted(maps.Keys(rubric.Overrides)) {
		found, err := c.Find(key)
		if err != nil {
			return nil, nil, fmt.Errorf("%s: the override for %w", rubric.Path, err)
		}
		c.noteMissedStudents(key, found, byTeamNumber[key])

		namesOneStudent := len(found) == 1
		for _, e := range found {
			switch {
			case !isOwn[e]:
				all[e] = new(rubric.Overrides[key])
				keys[e] = key
				isOwn[e] = namesOneStudent
			case namesOneStudent:
				return nil, nil, fmt.Errorf("%s: the overrides for %q and %q are both for %s",
					rubric.Path, keys[e], key, e)
			}
		}
	}
	return all, isOwn, nil
}

// noteMissedStudents notes an override whose key has found nobody. It also notes one whose key is
// the number of a team, but has not found all of that team, as the number may be a student's too.
func (c *Class) noteMissedStudents(key string, found, team []*Entry) {
	if found == nil {
		c.notef("The override for %q matches no submission.", key)
	}

	for _, e := range team {
		if !slices.Contains(found, e) {
			c.notef("The override for %q is not for all of the team %s. To cover the team, give the team's name.",
				key, e.team.Name)
		}
	}
}

// keepSharedOverrides converts marks of version 1. A student whose stored
// score came from a partner's override gets an override of their own.
func (m *Marks) keepSharedOverrides(class *Class, overrides map[*Entry]*course.Override) {
	if !m.sharedOverrides {
		return
	}

	for _, e := range class.Entries {
		from := e
		for from != nil && overrides[from] == nil {
			from = from.Partner
		}
		if from == nil || from == e {
			continue
		}

		score := course.Points(&overrides[from].Score)
		if e.last != nil && e.last.Score == score {
			m.Set(e, overrideColumn, score)
			overrides[e] = &course.Override{Score: overrides[from].Score, Reason: markedByHand}
			class.notef("Partners no longer share an override. %s keeps the score %s, as their own override in %s.",
				e, score, MarksName)
		}
	}
}

// noteUnsharedOverride tells the instructor of an override that a partner does not get.
func (c *Class) noteUnsharedOverride(e *Entry, overrides map[*Entry]*course.Override) {
	if overrides[e] == nil && overrides[e.Author()] != nil {
		c.notef("The override for %s does not apply to their partner %s.", e.Author(), e)
	}
}
