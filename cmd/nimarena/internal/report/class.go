package report

import (
	"slices"
	"strings"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/course"
	"github.com/nimarena/nimarena/nim"
)

// Grades are what the page of a class shows.
type Grades struct {
	Rows  []course.Row
	Notes []string
	course.Statistics
	Plays bool // whether the course checks a bot's play
}

// Names returns the names that the table shows for some students' IDs. The name of a private file stays as it is.
func (g Grades) Names(ids []string) string {
	names := slices.Clone(ids)
	for _, r := range g.Rows {
		if at := slices.Index(ids, string(r.Student)); at >= 0 {
			names[at] = r.Name
		}
	}
	return strings.Join(names, ", ")
}

// Class returns the page for a class's grades.
func Class(g Grades, rules nim.Rules, scope string, seed uint64, command string) Page {
	p := Page{
		Title: "Class grades", Verdict: g.Totals, Command: command, Body: g,
		kind: "class", scripts: []string{"sort.js"},
	}
	if g.Plays {
		p.Rules = rules
		p.Scope = "positions " + scope
		p.Seed = seed
	}
	return p
}
