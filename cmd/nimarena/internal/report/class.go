package report

import (
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/course"
	"github.com/nimarena/nimarena/nim"
)

// Grades are what the page of a class shows.
type Grades struct {
	Rows  []course.Row
	Notes []string
	course.Statistics
	Plays bool // the course checks a bot's play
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
