package page

import (
	"github.com/nimarena/nimarena/cmd/internal/grading"
	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/tournament/judge"
)

// Class returns the page for a class's grades.
func Class(grades []grading.Grade, cfg judge.Config, command string) Page {
	return Page{"Class grades", grading.Totals(grades), cfg.Rules, "positions within " + prose.Piles(cfg.Piles),
		cfg.Seed, command, grades, "class", "sort.js"}
}
