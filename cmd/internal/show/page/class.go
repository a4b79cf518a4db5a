package page

import (
	"github.com/nimarena/nimarena/cmd/internal/class/grade"
	"github.com/nimarena/nimarena/nim"
)

type classBody struct {
	Rows  []grade.Row
	Notes []string
}

// Class returns the page for a class's grades.
func Class(rows []grade.Row, notes []string, rules nim.Rules, scope string, seed uint64, command string) Page {
	return Page{
		Title: "Class grades", Verdict: grade.Totals(rows), Rules: rules, Scope: "positions " + scope, Seed: seed,
		Command: command, Body: classBody{rows, notes}, kind: "class", scripts: []string{"sort.js"},
	}
}
