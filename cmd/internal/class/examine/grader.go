// Package examine builds and checks submissions, and scores them by a course's rubric.
package examine

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/nimarena/nimarena/cmd/internal/class/course"
	"github.com/nimarena/nimarena/cmd/internal/class/download"
	"github.com/nimarena/nimarena/cmd/internal/cli/lineup"
	"github.com/nimarena/nimarena/cmd/internal/show/reword"
	"github.com/nimarena/nimarena/internal/plain"
	"github.com/nimarena/nimarena/players/external"
	"github.com/nimarena/nimarena/tournament/judge"
)

// A Grader finds the facts about submissions.
type Grader struct {
	Builder   *external.Builder
	Course    *course.Course
	Config    judge.Config // less its Piles
	Boards    [][]int
	TimeLimit time.Duration // for all boards of one submission; 0 is none
	Log       io.Writer     // for what the bots print
	Adapted   bool          // an adapter or a command is the bot, and may hide the student's class
}

// Examine builds and checks one student's work. An error is the machine's, or the end of ctx.
func (g *Grader) Examine(ctx context.Context, w *download.Work) (course.Facts, error) {
	f, err := g.examine(ctx, w)
	f.Problem = reword.Text(w.Tidy(f.Problem))
	f.CompileError = reword.Text(w.Tidy(f.CompileError))
	for i, note := range f.Notes {
		f.Notes[i] = reword.Text(note)
	}
	for _, r := range f.Reports {
		if r.FirstFault != nil {
			r.FirstFault.Reason = w.Tidy(r.FirstFault.Reason)
			r.FirstFault.Output = w.Tidy(r.FirstFault.Output)
		}
	}
	return f, err
}

func (g *Grader) examine(ctx context.Context, w *download.Work) (course.Facts, error) {
	f := course.Facts{Builds: judge.No, Problem: w.Problem, Unclear: w.Unclear, Remarks: w.Remarks}
	for _, name := range g.Course.Require {
		if !w.Has(name) {
			f.Missing = append(f.Missing, plain.Name(name))
		}
	}
	if w.Unclear {
		f.Builds = judge.Unclear
	}
	if w.Problem != "" {
		return f, nil
	}

	source := w.Source()
	source.Log = g.Log
	program, err := g.Builder.Build(ctx, source)
	if errors.As(err, new(*external.BuildError)) {
		f.Problem = err.Error()
		return f, nil
	}
	if err != nil {
		return f, err
	}
	f.Builds = judge.Yes
	f.CompileError, err = g.compileError(ctx, program, source)
	if err != nil {
		return f, err
	}

	details := program.Details()
	f.Problem = lineup.Forbidden(program, g.Course.Forbid)
	if len(details.Guesses) > 0 && f.Problem == "" {
		f.Problem = "not scored, since it has no standard move; if this guess is right, grade it with " +
			lineup.Flags(details.Guesses[0])
		f.Unclear = true
	}
	if f.Problem != "" {
		return f, nil
	}
	if g.Adapted && g.lacksType(program) {
		f.Notes = append(f.Notes, "the student's own class cannot be seen behind an adapter or a command")
		f.Builds = judge.Unclear
		f.CompileError = ""
		f.Unclear = true
	}
	f.Notes = append(f.Notes, details.Notes...)
	if details.Incomplete {
		f.Doubt = "part of its code did not run here, so it may play better for its author"
	}
	f.Reports, err = g.checkBoards(ctx, program)
	return f, err
}

// lacksType reports whether the bot's class is not what the course's implements asks for.
func (g *Grader) lacksType(program *external.Program) bool {
	wanted := g.Course.Implements
	return wanted != "" && !slices.Contains(program.Details().Types, wanted)
}

// compileError says why a submission whose bot builds is still not in order.
func (g *Grader) compileError(ctx context.Context, program *external.Program, source external.Source) (string, error) {
	if g.lacksType(program) {
		return "The bot's class does not implement " + plain.Name(g.Course.Implements) + ".", nil
	}
	if !g.Course.CompilesAll() {
		return "", nil
	}
	err := g.Builder.CompileAll(ctx, source)
	var failure *external.BuildError
	if errors.As(err, &failure) {
		return fmt.Sprintf("Not all of its files compile:\n%s", failure.Output), nil
	}
	return "", err
}

// checkBoards gives each board an equal share of the time that is left.
func (g *Grader) checkBoards(ctx context.Context, program *external.Program) (reports []*judge.Report, err error) {
	deadline := time.Now().Add(g.TimeLimit)
	for i, board := range g.Boards {
		cfg := g.Config
		cfg.Piles = board
		if g.TimeLimit > 0 {
			cfg.TimeLimit = max(time.Until(deadline)/time.Duration(len(g.Boards)-i), time.Millisecond)
		}
		report, err := judge.Check(ctx, cfg, program.New)
		if err != nil {
			return nil, err
		}
		report.Notes = Called(program.Details(), report)
		if i == 0 {
			report.Notes = append(program.Details().Notes, report.Notes...)
		}
		reports = append(reports, report)
	}
	return reports, nil
}
