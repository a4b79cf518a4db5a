package gradebook

import (
	"encoding/json"
	"io"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/course"
	"github.com/nimarena/nimarena/internal/disk"
)

// GradescopeOpening is how every results.json of ours starts.
const GradescopeOpening = "{\n  \"output\":"

// gradescopeResults is results.json. All output is declared as text, so a bot cannot put markup on
// the page.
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

// WriteGradescope writes results.json, for the lines that are not marked by hand. A submission that
// needs a review gets the points that are certain, and the file says that they are partial.
func WriteGradescope(path, name string, c *course.Course, results course.Results) error {
	c = c.Automatic()
	row := c.Score(&results, course.Marks{})
	row.Name = name
	report := gradescopeResults{Output: row.Feedback(), Score: new(row.Certain())}

	shown := c // the course without the lines that stay hidden until the grades are published
	if len(c.HiddenBoards) > 0 {
		shown = c.Without(course.Line.Plays)
		results.Hidden = nil
		report.Output = "Your bot's play counts on other boards too. " +
			"You see those points when grades are published.\n\n" + c.Score(&results, course.Marks{}).Details
		report.Tests = append(report.Tests, gradescopeTest{
			Name: "All boards", Status: "passed", Output: row.Feedback(), Format: "text", Visibility: afterPublished,
		})
	} else if row.Score == nil {
		report.Output = "These results are partial. They leave out the points that nimarena could not decide.\n\n" +
			report.Output
	}

	var tests []gradescopeTest
	for _, l := range row.Rubric {
		if !l.IsShown() {
			continue
		}
		t := newTest(l)
		if !shown.Has(l.Check) {
			t.Visibility = afterPublished
		}
		tests = append(tests, t)
	}
	report.Tests = slices.Concat(tests, report.Tests)
	return report.write(path)
}

const afterPublished = "after_published"

func newTest(l course.LineResult) gradescopeTest {
	t := gradescopeTest{Name: l.Title + l.BonusText(), Status: "failed", Format: "text", Visibility: "visible"}
	if !l.Bonus {
		t.MaxScore = l.Max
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
	return t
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
	return disk.WriteAtomically(path, func(w io.Writer) error {
		out := json.NewEncoder(w)
		out.SetIndent("", "  ")
		return out.Encode(r)
	})
}
