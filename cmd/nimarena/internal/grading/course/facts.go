package course

import (
	"cmp"
	"fmt"
	"io/fs"
	"path/filepath"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/submission"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/settings"
	"github.com/nimarena/nimarena/internal/disk"
	"github.com/nimarena/nimarena/players/external"
	"github.com/nimarena/nimarena/tournament/judge"
)

// Facts are what was found out about one student's work. They hold no points.
// Graded folders store them, and their texts are safe to print.
type Facts struct {
	Summary
	Checks  map[string]Outcome `json:"checks"`
	Runs    map[string]Printed `json:"runs,omitempty"`    // by the line's name
	Reports []*judge.Report    `json:"reports,omitempty"` // one for each board
	Hidden  []*judge.Report    `json:"hidden,omitempty"`

	Problem string   `json:"problem,omitempty"` // for the student: why there are no Reports
	Remarks []string `json:"remarks,omitempty"` // for the student: which files counted
	Doubts  []string `json:"doubts,omitempty"`  // why the work may be better than these facts
	Program Program  `json:"program,omitzero"`
}

// A Program is what a student wrote.
type Program struct {
	Bot   string   `json:"bot,omitempty"`
	Files []string `json:"files,omitempty"` // the sources that are their own
	Shape string   `json:"shape,omitempty"` // the same for a copy with other names, comments and layout
}

// An Outcome is how one check went.
type Outcome struct {
	Share *float64 `json:"share"` // from 0 to 1; nil if it is not known
	Why   string   `json:"why,omitempty"`
}

// OutcomeOf returns all, nothing or no decision.
func OutcomeOf(v judge.Verdict, why string) Outcome {
	return Outcome{map[judge.Verdict]*float64{judge.Yes: new(1.0), judge.No: new(0.0)}[v], why}
}

// Unknown returns the facts of work that could not be examined.
func Unknown(why string) Facts {
	summary := Summary{Builds: judge.Unclear, Legal: judge.Unclear, BeatsRandom: judge.Unclear}
	return Facts{Summary: summary, Problem: why, Doubts: []string{why}}
}

// Questions returns what has to be found out about each student's work, each with a hash of
// how it is asked. Facts serve any course that has no other questions.
func (c *Course) Questions() (map[string]string, error) {
	asked := map[string]string{}
	var err error
	ask := func(question string, how any, paths ...string) {
		text := fmt.Sprintf("%q", fmt.Sprint(how))
		for _, path := range paths {
			sum, failure := submission.Fingerprint(c.Resolve(path))
			if sum == "" {
				err = fmt.Errorf("%s names %s, which cannot be read: %w", c.Path, path, cmp.Or(failure, fs.ErrNotExist))
			}
			text += sum
		}
		asked[question] = submission.Hash([]byte(text))
	}
	asked[RulesQuestion] = c.RulesHash()
	ask("the course's own code", nil, c.code()...)
	for _, l := range c.Rubric {
		switch {
		case l.Plays():
			ask("the bot's play", []any{c.Boards, c.HiddenBoards, c.Forbid})
		case l.Check == Files:
			ask("the required files", c.Require)
		case l.Check == Compiles:
			ask("compiles", c.Implements)
		case l.Run != "" && l.Stdin == "":
			ask(l.Name, []any{l.Run, l.Timeout}, l.With...)
		case l.Run != "":
			ask(l.Name, []any{l.Run, l.Timeout}, append([]string{l.Stdin}, l.With...)...)
		}
		if l.Check == BeatsRandom {
			ask("the win rate to beat", cmp.Or(l.Above, 0.5))
		}
	}
	return asked, err
}

// RulesQuestion is the one among the [Course.Questions] that the course's settings bear on.
const RulesQuestion = "the rules and limits"

// RulesHash returns how the [RulesQuestion] is asked. It leaves out paths, since the files
// themselves are hashed, and the encoding, which may change for the sake of a sheet.
func (c *Course) RulesHash() string {
	rules := c.Settings.Only(settings.AffectsResults).Except(settings.Path)
	rules.Unset(&rules.Encoding)
	return submission.Hash(fmt.Appendf(nil, "%q %q %t", rules.Words(), c.Language, c.HasBot()))
}

// code returns the absolute paths of the course's own code. The text of the task is not code.
func (c *Course) code() []string {
	var paths []string
	if c.Settings.Adapter != "" {
		paths = append(paths, disk.Resolve(c.Settings.Adapter))
	}
	for _, dir := range c.Settings.Include {
		files, _ := submission.List(disk.Resolve(dir)) // CheckPaths refuses a missing folder.
		for _, file := range files {
			if external.IsSource(file) || filepath.Ext(file) == ".class" || filepath.Ext(file) == ".jar" {
				paths = append(paths, file)
			}
		}
	}
	return paths
}
