package grading

import (
	"cmp"
	"fmt"

	"github.com/nimarena/nimarena/cmd/internal/tables"
	"github.com/nimarena/nimarena/internal/plain"
	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/tournament/judge"
)

// Percent writes a rate that may be missing.
func Percent(rate *float64) string {
	if rate == nil {
		return "-"
	}
	return prose.Percent(*rate)
}

// Summary is the class's table for a terminal.
func Summary(grades []Grade) string {
	var rows [][]string
	for _, g := range grades {
		rows = append(rows, []string{
			g.Name, string(g.Builds), string(g.Legal()), string(g.BeatsRandom()), Percent(g.WinRate()),
			Percent(g.Accuracy()), plain.Line(cmp.Or(g.Diagnoses(), g.Note()), 40),
		})
	}
	return tables.Render("llllrrl", []string{"Submission", "Builds", "Legal", "Beats Random", "Win rate", "Accuracy",
		"Remarks"}, rows) + "\n" + Totals(grades) + "\n"
}

// Totals sums up the class in a sentence.
func Totals(grades []Grade) string {
	count := func(passes func(Grade) bool) (n int) {
		for _, g := range grades {
			if passes(g) {
				n++
			}
		}
		return n
	}
	return fmt.Sprintf("Of %s: %d built, %d played legally everywhere, %d beat Random, and %d played flawlessly.",
		prose.Count(len(grades), "submission"),
		count(func(g Grade) bool {
			return g.Builds == judge.Yes
		}), count(func(g Grade) bool {
			return g.Legal() == judge.Yes
		}),
		count(func(g Grade) bool {
			return g.BeatsRandom() == judge.Yes
		}), count(func(g Grade) bool {
			return g.Report != nil && g.Report.Flawless()
		}))
}
