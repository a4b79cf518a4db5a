// Package course reads a course file, and scores a submission by its rubric.
package course

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/advice"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/sheet"
	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/players/external"
)

const version = 1

// A Course is an assignment's settings.
type Course struct {
	Text string // the file, as it was read
	Path string // of that file; the paths in it are relative to this

	Name         string
	Language     string
	Implements   string
	Forbid       []string
	Require      []string
	Boards       [][]int
	HiddenBoards [][]int
	Hints        advice.Hints
	Verbose      bool // a row's Details have each board's whole report; no key sets it
	Due          time.Time
	LatePenalty  float64
	LatePerDay   float64
	Rubric       []Line
	Overrides    map[string]Override // by a student's ID, id or name
	Flags        []Flag              // every other key
}

// A Flag is a key that stands for a flag of check.
type Flag struct {
	Name   string // with hyphens
	Values []string
	Line   int
}

// An Override is a score that the instructor has set.
type Override struct {
	Score  float64 `json:"score"`
	Reason string  `json:"reason"`
}

// Default returns the course that applies without a course file.
func Default() *Course {
	return &Course{Rubric: []Line{
		{Check: Builds, Points: 10}, {Check: Legal, Points: 30}, {Check: BeatsRandom, Points: 30},
		{Check: Accuracy, Points: 30},
	}}
}

// Read reads a course file.
func Read(path string) (*Course, error) {
	text, _, err := sheet.ReadText(path, "")
	if err != nil {
		return nil, err
	}
	return Parse(path, text)
}

// Parse reads the text of the course file at path. An error names its line.
func Parse(path, text string) (*Course, error) {
	c := &Course{Text: text, Path: path}
	if err := c.parse(); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return c, nil
}

func (c *Course) parse() error {
	top, err := Decode(c.Text)
	if err != nil {
		return err
	}
	if err := checkVersion(top); err != nil {
		return err
	}
	if err := eachKey(top, c.set); err != nil {
		return err
	}
	if c.Rubric == nil {
		c.Rubric = c.impliedRubric()
	}
	return eachKey(top, c.checkWithOthers)
}

// Decode returns the keys and values of a course file.
func Decode(text string) (*yaml.Node, error) {
	var document, another yaml.Node
	d := yaml.NewDecoder(strings.NewReader(strings.ReplaceAll(text, "\u00a0", " ")))
	err := d.Decode(&document)
	if errors.Is(err, io.EOF) {
		return nil, errors.New("line 1: it is empty: start it with version: 1")
	}
	if err != nil {
		return nil, explainSyntax(text, err)
	}
	err = d.Decode(&another)
	if !errors.Is(err, io.EOF) && (err != nil || another.Content[0].Tag != "!!null") {
		return nil, fmt.Errorf("line %d: more follows the end of the course: remove the line ---", max(another.Line, 1))
	}
	return document.Content[0], nil
}

func checkVersion(top *yaml.Node) error {
	found := false
	err := eachKey(top, func(key, value *yaml.Node) error {
		found = found || key.Value == "version"
		if key.Value == "version" && value.Value != fmt.Sprint(version) {
			return refuse(value, "this release reads version %d of the course file, not %q", version, value.Value)
		}
		return nil
	})
	if err == nil && !found {
		return refuse(top, "it needs the line version: %d", version)
	}
	return err
}

func (c *Course) set(key, value *yaml.Node) (err error) {
	switch key.Value {
	case "version":
	case "name":
		c.Name, err = text(value)
	case "language":
		c.Language, err = language(value)
	case "implements":
		c.Implements, err = text(value)
		err = cmp.Or(err, checkClasses(value, c.Implements))
	case "forbid":
		c.Forbid, err = names(value)
		err = cmp.Or(err, checkClasses(value, c.Forbid...))
	case "require":
		c.Require, err = names(value)
		err = cmp.Or(err, checkFiles(value, c.Require))
	case "boards":
		c.Boards, err = boards(value)
	case "hidden_boards":
		c.HiddenBoards, err = boards(value)
	case "hints":
		c.Hints = advice.Hints(value.Value)
		if !slices.Contains([]advice.Hints{advice.NoHints, advice.PositionHints, advice.StrategyHints}, c.Hints) {
			err = refuse(value, "hints is none, position or strategy")
		}
	case "due":
		c.Due, err = moment(value)
	case "late_per_day":
		c.LatePerDay, err = number(value, 1)
	case "late_penalty":
		c.LatePenalty, err = number(value, 1)
	case "rubric":
		c.Rubric, err = rubric(value)
	case "overrides":
		c.Overrides, err = overrides(value)
	default:
		flag := Flag{Name: strings.ReplaceAll(key.Value, "_", "-"), Line: key.Line}
		flag.Values, err = texts(value)
		c.Flags = append(c.Flags, flag)
	}
	return err
}

// Keys are those that are no flags.
const Keys = "version, name, language, implements, forbid, require, boards, hidden_boards, hints, due, " +
	"late_per_day, late_penalty, rubric, overrides"

// Resolve returns a path that is relative to the course file as the system needs it.
func (c *Course) Resolve(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(filepath.Dir(c.Path), filepath.FromSlash(strings.ReplaceAll(path, `\`, "/")))
}

// Values returns those of a key that stands for a flag.
func (c *Course) Values(flag string) []string {
	at := slices.IndexFunc(c.Flags, func(f Flag) bool { return f.Name == flag })
	if at < 0 {
		return nil
	}
	return c.Flags[at].Values
}

// Private returns the folder of the course's own solutions.
func (c *Course) Private() string { return c.Resolve("private") }

// moment needs the time zone, since a download's times may be in another.
func moment(n *yaml.Node) (time.Time, error) {
	text := strings.ReplaceAll(strings.Replace(n.Value, " ", "T", 1), " ", "")
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04Z07:00"} {
		at, err := time.Parse(layout, text)
		if err == nil {
			return at, nil
		}
	}
	return time.Time{}, refuse(n, "%q needs a date, a time and a time zone, as in 2026-11-19T16:00:00-05:00", n.Value)
}

func language(n *yaml.Node) (string, error) {
	file, _, err := external.Starter(n.Value, "bot")
	if err != nil {
		return "", refuse(n, "%v; for another, leave this line out and give build and run", err)
	}
	return external.Language(file), nil
}

func boards(n *yaml.Node) (all [][]int, err error) {
	const example = "this is a list of lists, such as [[1, 2, 3, 4, 5], [21]]"
	if n.Kind != yaml.SequenceNode || len(n.Content) == 0 {
		return nil, refuse(n, example)
	}
	for _, board := range n.Content {
		sizes, err := texts(follow(board))
		if err != nil || follow(board).Kind != yaml.SequenceNode {
			return nil, refuse(board, example)
		}
		piles, err := nim.ParsePiles(strings.Join(sizes, " "))
		if err != nil {
			return nil, refuse(board, "%v", err)
		}
		all = append(all, piles)
	}
	return all, nil
}

func overrides(n *yaml.Node) (map[string]Override, error) {
	all := map[string]Override{}
	if n.Tag == "!!null" {
		return all, nil
	}
	return all, eachKey(n, func(name, value *yaml.Node) error {
		o := Override{Score: -1}
		err := eachKey(value, func(key, value *yaml.Node) (err error) {
			switch key.Value {
			case "score":
				o.Score, err = number(value, mostPoints)
			case "reason":
				o.Reason, err = text(value)
			default:
				err = refuse(key, "unknown key %s: an override has score and reason", key.Value)
			}
			return err
		})
		if err == nil && o.Score < 0 {
			return refuse(name, "the override for %s needs a score", name.Value)
		}
		all[name.Value] = o
		return err
	})
}

// ScoresAs reports whether two courses differ in nothing but their overrides and their layout.
func (c *Course) ScoresAs(other *Course) bool {
	essence := func(c Course) string {
		c.Text = ""
		c.Path = ""
		c.Overrides = nil
		c.Flags = slices.Clone(c.Flags)
		for i := range c.Flags {
			c.Flags[i].Line = 0
		}
		return fmt.Sprint(c)
	}
	return essence(*c) == essence(*other)
}
