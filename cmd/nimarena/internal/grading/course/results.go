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

// Results are what nimarena found out about one submission. They hold no points, so a rubric can
// score them again. Graded folders store them, and their texts are safe to print.
type Results struct {
	Summary
	Checks  map[string]Outcome `json:"checks"`            // by the check's name
	Runs    map[string]Printed `json:"runs,omitempty"`    // what each run line of the rubric printed, by its name
	Reports []*judge.Report    `json:"reports,omitempty"` // one for each board
	Hidden  []*judge.Report    `json:"hidden,omitempty"`  // one for each hidden board

	Problem       string   `json:"problem,omitempty"` // for the student: why there are no Reports
	Remarks       []string `json:"remarks,omitempty"` // for the student: which files counted
	ReviewReasons []string `json:"doubts,omitempty"`  // why the submission may deserve more than these results show
	Program       Program  `json:"program,omitzero"`
}

// A Program is what a student wrote.
type Program struct {
	Bot   string   `json:"bot,omitempty"`   // the file that has the bot
	Files []string `json:"files,omitempty"` // the sources that the student wrote
	Shape string   `json:"shape,omitempty"` // a hash that ignores names, comments and layout
}

// An Outcome is how one check went.
type Outcome struct {
	Share *float64 `json:"share"` // the share of the points earned, from 0 to 1; nil if it is not known
	Why   string   `json:"why,omitempty"`
}

// OutcomeOf turns a verdict into an outcome: Yes earns all the points, No earns none, and any other
// verdict leaves them undecided.
func OutcomeOf(v judge.Verdict, why string) Outcome {
	switch v {
	case judge.Yes:
		return Outcome{Share: new(1.0), Why: why}
	case judge.No:
		return Outcome{Share: new(0.0), Why: why}
	}
	return Outcome{Why: why}
}

// Unknown returns the results of a submission that could not be examined.
func Unknown(why string) Results {
	summary := Summary{Builds: judge.Unclear, Legal: judge.Unclear, BeatsRandom: judge.Unclear}
	return Results{Summary: summary, Problem: why, ReviewReasons: []string{why}}
}

// Questions serves to find out whether stored results are still valid after the course has changed.
//
// A question is something that grading finds out about each submission, such as "the required
// files". Questions maps each one to a hash of the settings and files that affect its answer.
// Stored results can be scored by any course whose questions have the same hashes.
func (c *Course) Questions() (map[string]string, error) {
	hashes := map[string]string{RulesQuestion: c.RulesHash()}
	var err error

	// add hashes the values and the files on which the answer to a question depends.
	add := func(question string, values any, paths ...string) {
		text := fmt.Sprintf("%q", fmt.Sprint(values))
		for _, path := range paths {
			sum, readErr := submission.Fingerprint(c.Resolve(path))
			if sum == "" {
				err = fmt.Errorf("%s names %s, which cannot be read: %w",
					c.Path, path, cmp.Or(readErr, fs.ErrNotExist))
			}
			text += sum
		}
		hashes[question] = submission.Hash([]byte(text))
	}

	add("the course's own code", nil, c.code()...)
	for _, l := range c.Rubric {
		switch {
		case l.Plays():
			add("the bot's play", []any{c.Boards, c.HiddenBoards, c.Forbid})
		case l.Check == Files:
			add("the required files", c.Require)
		case l.Check == Compiles:
			add("compiles", c.Implements)
		case l.Run != "" && l.Stdin == "":
			add(l.Name, []any{l.Run, l.Timeout}, l.With...)
		case l.Run != "":
			add(l.Name, []any{l.Run, l.Timeout}, append([]string{l.Stdin}, l.With...)...)
		}

		if l.Check == BeatsRandom {
			add("the win rate to beat", cmp.Or(l.Above, 0.5))
		}
	}
	return hashes, err
}

// RulesQuestion is the key in [Course.Questions] for the course's settings, such as the rules of
// the game and the time limits.
const RulesQuestion = "the rules and limits"

// RulesHash returns the hash of the [RulesQuestion]. It leaves out paths, because the files
// themselves are hashed. It also leaves out the encoding, which an instructor may change in order
// to read a CSV file.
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
