package examine

import (
	"encoding/json"
	"io"
	"math"
	"strings"

	"github.com/nimarena/nimarena/cmd/internal/class/grade"
	"github.com/nimarena/nimarena/cmd/internal/show/outfile"
)

// GradescopeOpening is how every results.json of ours starts.
const GradescopeOpening = "{\n  \"output\":"

// All output is declared as text, so a bot cannot put markup on the page.
type gradescopeResults struct {
	Output     string           `json:"output"`
	Format     string           `json:"output_format"`
	Score      *float64         `json:"score,omitempty"`
	TestFormat string           `json:"test_output_format"`
	NameFormat string           `json:"test_name_format"`
	Tests      []gradescopeTest `json:"tests,omitempty"`
	Visibility string           `json:"visibility"`
}

type gradescopeTest struct {
	Name       string  `json:"name"`
	Score      float64 `json:"score"`
	MaxScore   float64 `json:"max_score"`
	Status     string  `json:"status"`
	Output     string  `json:"output"`
	Format     string  `json:"output_format"`
	Visibility string  `json:"visibility"`
}

// WriteGradescope writes a row as Gradescope's results.json. A row in review
// gets the points that are certain, and says that it is partial.
func WriteGradescope(path string, r grade.Row) error {
	results := gradescopeResults{Output: r.Feedback(), Score: r.Score}
	certain := 0.0
	for _, l := range r.Rubric {
		t := gradescopeTest{Name: l.Title, MaxScore: l.Max, Status: "failed", Format: "text", Visibility: "visible"}
		if l.Bonus {
			t.Name += " (bonus)"
			t.MaxScore = 0
		}
		switch {
		case l.Points == nil:
			t.Output = "not decided"
		case l.Passed:
			t.Status = "passed"
			t.Output = "yes"
		default:
			t.Output = "no"
		}
		if l.Points != nil {
			t.Score = *l.Points
		}
		t.Output = strings.TrimSpace(t.Output + "\n" + l.Why)
		certain += t.Score
		results.Tests = append(results.Tests, t)
	}
	if r.Score == nil {
		results.Score = new(math.Round(certain*100) / 100)
		results.Output = "These results are partial: they hold only the points that are certain.\n\n" + results.Output
	}
	return results.write(path)
}

// WriteGradescopeError writes results with no score, so that Gradescope shows a
// failure of the autograder and not a student's zero.
func WriteGradescopeError(path, why string) error {
	const advice = "This submission was not graded, and that is not your fault. Please tell your instructor.\n\n"
	return gradescopeResults{Output: advice + why}.write(path)
}

func (r gradescopeResults) write(path string) error {
	r.Format, r.TestFormat, r.NameFormat = "text", "text", "text"
	r.Visibility = "visible"
	return outfile.Write(path, func(w io.Writer) error {
		out := json.NewEncoder(w)
		out.SetIndent("", "  ")
		return out.Encode(r)
	})
}
