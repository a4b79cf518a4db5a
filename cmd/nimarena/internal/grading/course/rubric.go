package course

import (
	"cmp"
	"slices"
	"time"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/sheet"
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

// A Line is one line of a rubric: one of nimarena's checks, a mark by hand, or a command of the course's.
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
	Expect  []string // texts that must be printed, in this order
	Reject  []string // sentences that must not be printed
	Timeout time.Duration
	Hidden  bool
}

// Key returns the name by which needs, grades.csv and marks.csv refer to the line.
func (l Line) Key() string { return cmp.Or(l.Check, l.Manual, l.Name) }

// Plays reports whether the line is about a bot's play.
func (l Line) Plays() bool { return l.Check == Legal || l.Check == BeatsRandom || l.Check == Accuracy }

// Has reports whether the rubric has a line with that key.
func (c *Course) Has(key string) bool {
	return slices.ContainsFunc(c.Rubric, func(l Line) bool { return sheet.Heading(l.Key()) == sheet.Heading(key) })
}

// Plays reports whether the rubric checks a bot's play.
func (c *Course) Plays() bool { return slices.ContainsFunc(c.Rubric, Line.Plays) }

// HasBot reports whether the course expects a bot in each submission.
func (c *Course) HasBot() bool { return c.Plays() || c.Implements != "" }

// Manual returns the lines that are marked by hand.
func (c *Course) Manual() []Line {
	return slices.DeleteFunc(slices.Clone(c.Rubric), func(l Line) bool { return l.Manual == "" })
}

// Without returns a copy of the course without some lines of its rubric. The lines that need those
// lines are dropped too.
func (c *Course) Without(drop func(Line) bool) *Course {
	smaller := *c
	smaller.Rubric = nil
	for _, l := range c.Rubric {
		if !drop(l) && (l.Needs == "" || smaller.Has(l.Needs)) {
			smaller.Rubric = append(smaller.Rubric, l)
		}
	}
	return &smaller
}

// Automatic returns a copy of the course without the lines that are marked by hand.
func (c *Course) Automatic() *Course { return c.Without(func(l Line) bool { return l.Manual != "" }) }

// Max returns the points that can be earned, without any bonus.
func (c *Course) Max() (total float64) {
	for _, l := range c.Rubric {
		if !l.Bonus {
			total += l.Points
		}
	}
	return rounded(total)
}

// Above returns the win rate against Random that a bot has to exceed.
// It returns 0 if the rubric keeps the default, which is a half.
func (c *Course) Above() (above float64) {
	for _, l := range c.Rubric {
		above = max(above, l.Above)
	}
	return above
}

// impliedRubric returns the rubric of a course file that has none. It is the default rubric, except
// that the points for building also cover the keys implements and require.
func (c *Course) impliedRubric() []Line {
	lines := Default().Rubric
	lines[0].Check = Compiles
	if len(c.Require) == 0 {
		return lines
	}

	lines[0].Points /= 2
	return slices.Insert(lines, 0, Line{Check: Files, Points: lines[0].Points})
}
