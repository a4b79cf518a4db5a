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
	var body trainingBody
	if len(curve) > 0 {
		body.Games = curve[len(curve)-1].Games
	}

	var line []string
	for _, p := range curve {
		x := round(100 * float64(p.Games) / float64(max(body.Games, 1)))
		y := round(100 - 100*p.Accuracy)
		body.Dots = append(body.Dots, dot{Point: p, X: x, Y: y})
		line = append(line, fmt.Sprint(x, ",", y))
	}
	body.Line = strings.Join(line, " ")

	return Page{
		Title: "Learning curve", Verdict: trainingVerdict(curve), Rules: rules,
		Scope: "self-play within " + prose.Piles(piles), Seed: seed,
		Command: command, Body: body, kind: "training",
	}
}

type trainingBody struct {
	Dots  []dot
	Line  string // the points of the SVG polyline
	Games int
}

// A dot is a point with its place on the chart, in percent of the chart's size.
type dot struct {
	Point
	X, Y float64
}

// trainingVerdict gives the final accuracy, and says when the learner first became perfect.
func trainingVerdict(curve []Point) string {
	if len(curve) == 0 {
		return "Training stopped before its first measurement."
	}
	last := curve[len(curve)-1]
	verdict := "After " + prose.Count(last.Games, "game") + " the learner is right in " +
		prose.Percent(last.Accuracy) + " of the winning positions."

	i := slices.IndexFunc(curve, func(p Point) bool { return p.Accuracy == 1 })
	switch {
	case i < 0:
		return verdict
	case i == 0:
		return verdict + " It was already perfect before any training."
	case curve[i].Games == curve[i-1].Games+1:
		return verdict + " It became perfect in game " + prose.Number(curve[i].Games) + "."
	default:
		return verdict + fmt.Sprintf(" It became perfect between games %s and %s.",
			prose.Number(curve[i-1].Games+1), prose.Number(curve[i].Games))
	}
}
