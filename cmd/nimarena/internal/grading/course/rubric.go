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

// The checks that a rubric can have.
const (
	Files       = "files"
	Compiles    = "compiles"
	Legal       = "legal"
	BeatsRandom = "beats_random"
	Accuracy    = "accuracy"
	Builds      = "builds" // the bot alone; only the default rubric has it
)

// A Line is one line of a rubric: one of our checks, a mark by hand, or a command of the course's.
type Line struct {
	Check  string
	Manual string // its title
	Name   string // the title of a line with Run
	Run    string

	Points float64
	Bonus  bool    // its points do not count towards the maximum
	Needs  string  // the Key of an earlier line, which must be passed
	Above  float64 // the win rate to beat, if not a half

	Stdin   string
	With    []string
	Expect  []string
	Timeout time.Duration
	Hidden  bool
}

// Key returns what the line is known by.
func (l Line) Key() string { return cmp.Or(l.Check, l.Manual, l.Name) }

// Plays reports whether the line is about a bot's play.
func (l Line) Plays() bool { return l.Check == Legal || l.Check == BeatsRandom || l.Check == Accuracy }

// Has reports whether the rubric has a line.
func (c *Course) Has(key string) bool {
	return slices.ContainsFunc(c.Rubric, func(l Line) bool { return sheet.Heading(l.Key()) == sheet.Heading(key) })
}

// Plays reports whether the rubric checks a bot's play.
func (c *Course) Plays() bool { return slices.ContainsFunc(c.Rubric, Line.Plays) }

// HasBot reports whether the students' work is looked through for a bot.
func (c *Course) HasBot() bool { return c.Plays() || c.Implements != "" }

// Manual returns the lines that are marked by hand.
func (c *Course) Manual() []Line {
	return slices.DeleteFunc(slices.Clone(c.Rubric), func(l Line) bool { return l.Manual == "" })
}

// Without returns the course less some lines of its rubric, and less the lines that need those.
func (c *Course) Without(drop func(Line) bool) *Course {
	less := *c
	less.Rubric = nil
	for _, l := range c.Rubric {
		if !drop(l) && (l.Needs == "" || less.Has(l.Needs)) {
			less.Rubric = append(less.Rubric, l)
		}
	}
	return &less
}

// Automatic returns the course less what is marked by hand.
func (c *Course) Automatic() *Course { return c.Without(func(l Line) bool { return l.Manual != "" }) }

// Max returns the points that can be earned, without any bonus.
func (c *Course) Max() (most float64) {
	for _, l := range c.Rubric {
		if !l.Bonus {
			most += l.Points
		}
	}
	return rounded(most)
}

// Above returns the win rate against Random that a bot has to pass, or 0 for a half.
func (c *Course) Above() (above float64) {
	for _, l := range c.Rubric {
		above = max(above, l.Above)
	}
	return above
}

// impliedRubric is for a course file with none. It is the default, but the
// points for building ask for all that the file does.
func (c *Course) impliedRubric() []Line {
	lines := Default().Rubric
	lines[0].Check = Compiles
	if len(c.Require) == 0 {
		return lines
	}
	lines[0].Points /= 2
	return slices.Insert(lines, 0, Line{Check: Files, Points: lines[0].Points})
}

var (
	checks = []string{Files, Compiles, Legal, BeatsRandom, Accuracy}
	// markColumns are the columns that marks.csv has besides one for each manual line.
	markColumns = []string{"student", "name", "adjust", "late_days", "partner", "comment", "override"}
	// keysOf has the keys that go with each kind of line, besides points, bonus and needs.
	keysOf = map[string][]string{
		"check": {"above"}, "manual": {}, "run": {"name", "stdin", "with", "expect", "timeout", "hidden"},
	}
)

func rubric(n *yaml.Node) ([]Line, error) {
	if n.Kind != yaml.SequenceNode || len(n.Content) == 0 {
		return nil, refuse(n, "the rubric is a list of lines, such as - {check: legal, points: 40}")
	}
	var c Course
	for _, item := range n.Content {
		l, err := line(follow(item))
		switch {
		case err != nil:
			return nil, err
		case c.Has(l.Key()):
			return nil, refuse(item, "%s is in the rubric twice", l.Key())
		case l.Needs != "" && !c.Has(l.Needs):
			return nil, refuse(item, "it needs %s, which is no check on an earlier line", l.Needs)
		case l.Above != 0 && l.Check != BeatsRandom:
			return nil, refuse(item, "only beats_random has above")
		case l.Check == "" && slices.Contains(slices.Concat(checks, markColumns), sheet.Heading(l.Key())):
			return nil, refuse(item, "%s is one of nimarena's own names: call the line something else", l.Key())
		}
		c.Rubric = append(c.Rubric, l)
	}
	return c.Rubric, nil
}

func line(n *yaml.Node) (Line, error) {
	l := Line{Points: -1}
	kind := ""
	err := eachKey(n, func(key, _ *yaml.Node) error {
		if keysOf[key.Value] != nil {
			kind = cmp.Or(kind, key.Value)
		}
		return nil
	})
	if err != nil || kind == "" {
		return l, cmp.Or(err, refuse(n, "a line of the rubric needs one of check, manual and run"))
	}
	known := slices.Concat([]string{kind, "points", "bonus", "needs"}, keysOf[kind])
	err = eachKey(n, func(key, value *yaml.Node) error {
		if !slices.Contains(known, key.Value) {
			return refuse(key, "unknown key %s: such a line has %s", key.Value, strings.Join(known, ", "))
		}
		return l.set(key.Value, value)
	})
	if err == nil && l.Points < 0 {
		err = refuse(n, "a line of the rubric needs %s and points", kind)
	}
	if err == nil && l.Hidden && l.Name == "" {
		err = refuse(n, "a hidden line needs a name, which students see in place of its command")
	}
	l.Name = prose.SafeLine(cmp.Or(l.Name, l.Run), 200)
	l.Manual = prose.SafeLine(l.Manual, 200)
	return l, err
}

func (l *Line) set(key string, value *yaml.Node) (err error) {
	switch key {
	case "check":
		l.Check = value.Value
		if !slices.Contains(checks, l.Check) {
			err = refuse(value, "unknown check %q: choose one of %s", l.Check, strings.Join(checks, ", "))
		}
	case "manual":
		l.Manual, err = text(value)
	case "name":
		l.Name, err = text(value)
	case "run":
		l.Run, err = text(value)
	case "points":
		l.Points, err = number(value, mostPoints)
	case "bonus":
		l.Bonus, err = truth(value)
	case "needs":
		l.Needs, err = text(value)
	case "above":
		l.Above, err = number(value, 1)
		if err == nil && (l.Above == 0 || l.Above == 1) {
			err = refuse(value, "above is a win rate between 0 and 1, such as 0.5")
		}
	case "stdin":
		l.Stdin, err = text(value)
	case "with":
		l.With, err = names(value)
	case "expect":
		l.Expect, err = texts(value)
	case "timeout":
		l.Timeout, err = time.ParseDuration(value.Value)
		if err != nil || l.Timeout <= 0 {
			err = refuse(value, "timeout is a time with its unit, such as 10s")
		}
	case "hidden":
		l.Hidden, err = truth(value)
	}
	return err
}
