package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/nim"
)

// A Point is the learner's accuracy after some games.
type Point struct {
	Games    int
	Accuracy float64
}

// Training returns the page with a learning curve.
func Training(curve []Point, rules nim.Rules, piles []int, seed uint64, command string) Page {
	type dot struct {
		Point
		X, Y float64 // percent
	}
	body := struct {
		Dots  []dot
		Line  string
		Games int
	}{}
	verdict := "Training stopped before its first measurement."
	n := len(curve)
	if n > 0 {
		body.Games = curve[n-1].Games
		verdict = "After " + prose.Count(body.Games, "game") + " the learner is right in " +
			prose.Percent(curve[n-1].Accuracy) + " of the winning positions."
	}
	i := slices.IndexFunc(curve, func(p Point) bool { return p.Accuracy == 1 })
	switch {
	case i < 0:
	case i == 0:
		verdict += " It was so before any training."
	case curve[i].Games == curve[i-1].Games+1:
		verdict += " It got there in game " + prose.Number(curve[i].Games) + "."
	default:
		verdict += fmt.Sprintf(" It got there between games %s and %s.",
			prose.Number(curve[i-1].Games+1), prose.Number(curve[i].Games))
	}
	var line []string
	for _, p := range curve {
		d := dot{p, round(100 * float64(p.Games) / float64(max(body.Games, 1))), round(100 - 100*p.Accuracy)}
		body.Dots, line = append(body.Dots, d), append(line, fmt.Sprint(d.X, ",", d.Y))
	}
	body.Line = strings.Join(line, " ")
	return Page{"Learning curve", verdict, rules, "self-play within " + prose.Piles(piles), seed, command, body,
		"training", nil}
}
