package course

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/sheet"
	"github.com/nimarena/nimarena/internal/prose"
)

var (
	checks = []string{Files, Compiles, Legal, BeatsRandom, Accuracy}
	// markColumns are the columns that marks.csv has besides one for each manual line.
	markColumns = []string{"student", "name", "adjust", "late_days", "partner", "comment", "override", "row_revision"}
)

// A rubric is the list of lines in a course file.
type rubric []Line

func (r *rubric) UnmarshalYAML(n *yaml.Node) error {
	if n.Kind != yaml.SequenceNode || len(n.Content) == 0 {
		return refuse(n, "the rubric is a list of lines, such as - {check: legal, points: 40}")
	}

	var earlier Course // has the lines that have been read so far
	for _, item := range n.Content {
		l, err := decodeLine(item)
		if err != nil {
			return err
		}

		isReserved := slices.Contains(slices.Concat(checks, markColumns), sheet.Heading(l.Key()))
		switch {
		case earlier.Has(l.Key()):
			return refuse(item, "%s is in the rubric twice: remove or rename one of the lines", l.Key())
		case l.Needs != "" && !earlier.Has(l.Needs):
			return refuse(item, "this line needs %s, but no earlier line has that check or name", l.Needs)
		case l.Check == "" && isReserved:
			return refuse(item, "%s is one of nimarena's own names: call the line something else", l.Key())
		}
		earlier.Rubric = append(earlier.Rubric, l)
	}

	*r = earlier.Rubric
	return nil
}

// lineKeys are the keys that every line of a rubric may have.
type lineKeys struct {
	Points *points `yaml:"points"`
	Bonus  boolean `yaml:"bonus"`
	Needs  text    `yaml:"needs"`
}

// A checkLine is one of nimarena's own checks, as it is written.
type checkLine struct {
	Check    text `yaml:"check"`
	lineKeys `yaml:",inline"`
	Above    *share `yaml:"above"`
}

// A manualLine is a line that is marked by hand, as it is written.
type manualLine struct {
	Manual   text `yaml:"manual"`
	lineKeys `yaml:",inline"`
}

// A runLine is a command of the course's, as it is written.
type runLine struct {
	Run      text `yaml:"run"`
	lineKeys `yaml:",inline"`
	Name     text           `yaml:"name"`
	Stdin    text           `yaml:"stdin"`
	With     nameList[text] `yaml:"with"`
	Expect   list[text]     `yaml:"expect"`
	Reject   list[text]     `yaml:"reject"`
	Timeout  timeout        `yaml:"timeout"`
	Hidden   *boolean       `yaml:"hidden"`
}

// decodeLine reads a line of the rubric. The first of the keys check, manual and run gives its
// kind.
func decodeLine(n *yaml.Node) (Line, error) {
	n = resolveAlias(n)
	if n.Kind == yaml.MappingNode {
		for pair := range slices.Chunk(n.Content, 2) {
			switch pair[0].Value {
			case "check":
				return decodeLineAs[checkLine](n)
			case "manual":
				return decodeLineAs[manualLine](n)
			case "run":
				return decodeLineAs[runLine](n)
			}
		}
	}
	return Line{}, refuse(n, "a line of the rubric needs one of check, manual and run")
}

// A writtenLine is one of the three kinds of line.
type writtenLine interface {
	// shared returns the keys that every kind of line has.
	shared() lineKeys
	// line returns a Line with the fields that only this kind has. An error names the node's line.
	line(*yaml.Node) (Line, error)
}

// decodeLineAs reads a line of the rubric whose kind is known.
func decodeLineAs[Kind writtenLine](n *yaml.Node) (Line, error) {
	written, err := decodeKnownKeys[Kind](n, "such a line")
	if err != nil {
		return Line{}, err
	}

	l, err := written.line(n)
	if err != nil {
		return Line{}, err
	}

	shared := written.shared()
	if shared.Points == nil {
		return Line{}, refuse(n, "a line of the rubric needs %s and points", keysOf[Kind]()[0])
	}

	l.Points = float64(*shared.Points)
	l.Bonus = bool(shared.Bonus)
	l.Needs = string(shared.Needs)
	return l, nil
}

func (k lineKeys) shared() lineKeys { return k }

func (w checkLine) line(n *yaml.Node) (Line, error) {
	l := Line{Check: string(w.Check)}
	if !slices.Contains(checks, l.Check) {
		return l, refuse(n, "unknown check %q: choose one of %s", l.Check, strings.Join(checks, ", "))
	}

	if w.Above == nil {
		return l, nil
	}
	if l.Check != BeatsRandom {
		return l, refuse(n, "above works only with the check beats_random: remove it")
	}
	if *w.Above == 0 || *w.Above == 1 {
		return l, refuse(n, "above is a win rate between 0 and 1, such as 0.5")
	}

	l.Above = float64(*w.Above)
	return l, nil
}

// maxTitleLength is the length at which the title of a line is cut.
const maxTitleLength = 200

func (w manualLine) line(*yaml.Node) (Line, error) { //nolint:unparam // The interface has the error.
	return Line{Manual: prose.SafeLine(string(w.Manual), maxTitleLength)}, nil
}

func (w runLine) line(n *yaml.Node) (Line, error) {
	// A student's code can read the tests that are copied beside it, and print them.
	hidden := len(w.With) > 0
	if w.Hidden != nil {
		hidden = bool(*w.Hidden)
	}

	isExplicitlyHidden := w.Hidden != nil && hidden
	if isExplicitlyHidden && w.Name == "" {
		return Line{}, refuse(n, "a hidden line needs a name, which students see in place of its command")
	}

	return Line{
		Run:     string(w.Run),
		Name:    prose.SafeLine(string(cmp.Or(w.Name, w.Run)), maxTitleLength),
		Stdin:   string(w.Stdin),
		With:    stringsOf(w.With),
		Expect:  stringsOf(w.Expect),
		Reject:  stringsOf(w.Reject),
		Timeout: time.Duration(w.Timeout),
		Hidden:  hidden,
	}, nil
}
