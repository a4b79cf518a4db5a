package course

import (
	"slices"

	"go.yaml.in/yaml/v3"
)

// The checks that a rubric can have.
const (
	files       = "files"
	compiles    = "compiles"
	legal       = "legal"
	beatsRandom = "beats_random"
	accuracy    = "accuracy"
	builds      = "builds" // the bot alone; only the default rubric has it
)

// A Line is one line of a rubric.
type Line struct {
	Check  string
	Points float64
	Bonus  bool    // its points do not count towards the maximum
	Needs  string  // an earlier line's check, which must be passed
	Above  float64 // the win rate to beat, if not a half
}

// Has reports whether the rubric has a check.
func (c *Course) Has(check string) bool {
	return slices.ContainsFunc(c.Rubric, func(l Line) bool { return l.Check == check })
}

// CompilesAll reports whether all of a submission's sources have to be compiled.
func (c *Course) CompilesAll() bool { return c.Has(compiles) }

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
	lines[0].Check = compiles
	if len(c.Require) == 0 {
		return lines
	}
	lines[0].Points /= 2
	return slices.Insert(lines, 0, Line{Check: files, Points: lines[0].Points})
}

func rubric(n *yaml.Node) ([]Line, error) {
	if n.Kind != yaml.SequenceNode || len(n.Content) == 0 {
		return nil, refuse(n, "the rubric is a list of lines, such as - {check: legal, points: 40}")
	}
	var c Course
	for _, item := range n.Content {
		l := Line{Points: -1}
		if err := eachKey(follow(item), l.set); err != nil {
			return nil, err
		}
		switch {
		case l.Check == "" || l.Points < 0:
			return nil, refuse(item, "a line of the rubric needs check and points")
		case c.Has(l.Check):
			return nil, refuse(item, "the check %s is in the rubric twice", l.Check)
		case l.Needs != "" && !c.Has(l.Needs):
			return nil, refuse(item, "it needs %s, which is no check on an earlier line", l.Needs)
		case l.Above != 0 && l.Check != beatsRandom:
			return nil, refuse(item, "only beats_random has above")
		}
		c.Rubric = append(c.Rubric, l)
	}
	return c.Rubric, nil
}

func (l *Line) set(key, value *yaml.Node) (err error) {
	switch key.Value {
	case "check":
		l.Check = value.Value
		if !slices.Contains([]string{files, compiles, legal, beatsRandom, accuracy}, l.Check) {
			err = refuse(value, "unknown check %q: choose files, compiles, legal, beats_random or accuracy", l.Check)
		}
	case "points":
		l.Points, err = number(value, mostPoints)
	case "bonus":
		if value.Tag == "!!null" || value.Decode(&l.Bonus) != nil {
			err = refuse(value, "bonus is true or false")
		}
	case "needs":
		l.Needs, err = text(value)
	case "above":
		l.Above, err = number(value, 1)
		if err == nil && (l.Above == 0 || l.Above == 1) {
			err = refuse(value, "above is a win rate between 0 and 1, such as 0.5")
		}
	default:
		err = refuse(key, "unknown key %s: a line of the rubric has check, points, bonus, needs and above", key.Value)
	}
	return err
}
