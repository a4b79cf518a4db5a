package grading

import (
	"encoding/json"
	"io"
	"math"

	"github.com/nimarena/nimarena/tournament/judge"
)

// GradescopeOpening is how every results.json of ours starts.
const GradescopeOpening = "{\n  \"output\":"

type gradescopeTest struct {
	Name       string  `json:"name"`
	Score      float64 `json:"score"`
	MaxScore   float64 `json:"max_score"`
	Status     string  `json:"status"`
	Output     string  `json:"output"`
	Format     string  `json:"output_format"`
	Visibility string  `json:"visibility"`
}

// WriteGradescope writes a grade as Gradescope's results.json, out of 100
// points. All output is declared as text, so a bot cannot put markup on the page.
func WriteGradescope(w io.Writer, g Grade) error {
	var tests []gradescopeTest
	total := 0.0
	add := func(name string, points, share float64, output string) {
		t := gradescopeTest{name, math.Floor(points*share*100) / 100, points, "failed", output, "text", "visible"}
		if share == 1 {
			t.Status = "passed"
		}
		tests, total = append(tests, t), total+t.Score
	}
	verdict := func(name string, points float64, v judge.Verdict, detail string) {
		add(name, points, map[judge.Verdict]float64{judge.Yes: 1}[v], string(v)+detail)
	}
	accuracy, problem := 0.0, ""
	if g.Accuracy() != nil {
		accuracy = *g.Accuracy()
	} else if g.Report != nil && g.Report.Flawless() {
		accuracy = 1 // there was no win to miss
	}
	if g.Problem != "" {
		problem = "\n" + g.Problem
	}
	verdict("Builds and starts", 10, g.Builds, problem)
	verdict("Answers every position legally and in time", 30, g.Legal(), "")
	verdict("Beats Random more than half the time", 30, g.BeatsRandom(), "; win rate "+Percent(g.WinRate()))
	add("Finds the winning moves", 30, accuracy, "accuracy "+Percent(g.Accuracy()))

	out := json.NewEncoder(w)
	out.SetIndent("", "  ")
	return out.Encode(map[string]any{
		"score": math.Round(total*100) / 100, "output": g.Feedback(), "tests": tests,
		"output_format": "text", "test_output_format": "text", "test_name_format": "text", "visibility": "visible",
	})
}
