// Package examine builds and runs a student's work. It finds facts, and never gives points.
package examine

import (
	"context"
	"errors"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/advice"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/course"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/submission"
	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/players/external"
	"github.com/nimarena/nimarena/tournament/judge"
)

// An Examiner asks a course's questions of each student's work.
type Examiner struct {
	Builder *external.Builder
	Course  *course.Course
	Chooser submission.Chooser
	Config  judge.Config // less its Piles; its TimeLimit is for all boards together
	Boards  [][]int      // less the course's hidden ones
	Log     io.Writer    // for what the bots print
	Adapted bool         // an adapter or a command is the bot, and may hide the student's class
}

// An exam is the examination of one work.
type exam struct {
	*Examiner
	work  *submission.Contents
	facts course.Facts
}

// Examine finds the facts about one student's files. An error is the machine's, or the end of ctx.
func (e *Examiner) Examine(ctx context.Context, files submission.Files) (course.Facts, error) {
	chooser := e.Chooser
	chooser.Whole = e.Adapted || !e.Course.HasBot()
	chooser.Runs = slices.ContainsFunc(e.Course.Rubric, func(l course.Line) bool { return l.Run != "" })
	w, err := chooser.Find(ctx, files)
	if err != nil || files.Problem != "" {
		return course.Unknown(files.Problem), err
	}
	x := &exam{Examiner: e, work: w}
	x.facts = course.Facts{
		Checks: map[string]course.Outcome{}, Runs: map[string]course.Printed{},
		Problem: w.Problem, Remarks: w.Remarks, Doubts: w.Doubts,
	}
	for _, step := range []func(context.Context) error{x.listFiles, x.checkBot, x.checkCompiles, x.runLines} {
		if err := step(ctx); err != nil {
			return course.Facts{}, err
		}
	}
	f := &x.facts
	f.AddNote(f.Problem)
	hasFailed := f.Problem != "" || x.failed(course.Compiles)
	for _, printed := range f.Runs {
		hasFailed = hasFailed || printed.Failure != ""
	}
	if hasFailed {
		x.reviewBadBytes()
	}
	isLacking := hasFailed || x.failed(course.Files)
	if isLacking && len(w.Unread) > 0 {
		f.Doubts = append(f.Doubts, "what it lacks may be in "+strings.Join(w.Unread, ", or in "))
	}
	Conclude(f)
	return *f, nil
}

func (x *exam) failed(check string) bool {
	share := x.facts.Checks[check].Share
	return share != nil && *share == 0
}

func (x *exam) settle(check string, v judge.Verdict, why string) {
	x.facts.Checks[check] = course.OutcomeOf(v, why)
	x.facts.AddNote(why)
}

func (x *exam) listFiles(context.Context) error {
	if x.work.Bot != "" {
		x.facts.Program.Bot = x.work.Name(x.work.Bot)
	}
	for _, path := range x.work.Own {
		x.facts.Program.Files = append(x.facts.Program.Files, x.work.Name(path))
	}
	missing := prose.Safe(strings.Join(slices.DeleteFunc(slices.Clone(x.Course.Require), x.work.Has), ", "))
	x.settle(course.Files, judge.Yes, "")
	if missing != "" {
		x.facts.Checks[course.Files] = course.OutcomeOf(judge.No, "Missing or empty: "+missing)
		x.facts.AddNote("missing " + missing)
	}
	return nil
}

// checkBot builds the bot, and has it judged unless it may not play.
func (x *exam) checkBot(ctx context.Context) error {
	f := &x.facts
	f.Builds = judge.No
	if f.Problem != "" && len(f.Doubts) > 0 {
		f.Builds = judge.Unclear
	}
	if f.Problem != "" || !x.Course.HasBot() {
		return nil
	}
	source := x.work.Source()
	source.Log = x.Log
	program, err := x.Builder.Build(ctx, source)
	var failure *external.BuildError
	if errors.As(err, &failure) {
		x.recordFailure(failure)
		return nil
	}
	if err != nil {
		return advice.WithFlags(err)
	}

	f.Builds = judge.Yes
	x.weigh(program.Details())
	if err := x.checkForbidden(ctx, program); err != nil {
		return err
	}
	if f.Problem != "" || !x.Course.Plays() {
		return nil
	}
	return x.checkBoards(ctx, program)
}

// recordFailure records that the bot could not be built, or that its move was not found.
func (x *exam) recordFailure(failure *external.BuildError) {
	f := &x.facts
	f.Problem = x.work.Tidy(failure.Error())
	x.reviewMissingPackage(f.Problem, false)
	if failure.Incomplete {
		x.review(skippedCode)
	}

	// Under a course file, the flags are not the student's to change.
	flags := advice.Flags(failure)
	if x.Course.Path == "" && flags != "" {
		f.Problem += "\n\n" + flags
	}
	if errors.Is(failure, external.ErrUnclearMove) {
		f.Builds = judge.Yes
		x.review("not scored, because it is not clear which function is its move. " + flags)
	}
}

// weigh records what follows from the way in which the bot had to be loaded.
func (x *exam) weigh(d external.Details) {
	f := &x.facts
	for _, note := range advice.OnLoading(d) {
		f.AddNote(x.work.Tidy(note))
	}
	if d.Incomplete {
		x.review(skippedCode)
	}
	if len(d.Guesses) > 0 {
		f.Problem = "Your bot was not scored, because it has no standard move: " + d.WhyGuessed + "."
		x.review("if this guess is right, grade it with " + advice.Pin(d.Guesses[0]))
	}

	switch wanted := x.Course.Implements; {
	case wanted == "" || slices.Contains(d.Types, wanted):
	case x.Adapted:
		x.settle(course.Compiles, judge.Unclear, "The student's own class cannot be seen behind an adapter.")
	default:
		x.settle(course.Compiles, judge.No, "The bot's class does not implement "+prose.SafeName(wanted)+".")
	}
}

// checkBoards gives each board an equal share of the time that is left.
func (x *exam) checkBoards(ctx context.Context, program *external.Program) error {
	boards := slices.Concat(x.Boards, x.Course.HiddenBoards)
	deadline := time.Now().Add(x.Config.TimeLimit)
	var reports []*judge.Report
	for i, board := range boards {
		cfg := x.Config
		cfg.Piles = board
		if cfg.TimeLimit > 0 {
			cfg.TimeLimit = max(time.Until(deadline)/time.Duration(len(boards)-i), time.Millisecond)
		}
		if i >= len(x.Boards) {
			cfg.OnFault = nil // it would show the board
		}
		report, err := judge.Check(ctx, cfg, program.New)
		if err != nil {
			return err
		}
		report.Notes = append(report.Notes, Called(program.Details(), report, x.Course.Path != "")...)
		if i == 0 {
			report.Notes = slices.Concat(advice.OnLoading(program.Details()), report.Notes)
		}
		for i, note := range report.Notes {
			report.Notes[i] = x.work.Tidy(note)
		}
		if report.FirstFault != nil {
			report.FirstFault.Reason = x.work.Tidy(report.FirstFault.Reason)
			report.FirstFault.Output = x.work.Tidy(report.FirstFault.Output)
			x.reviewMissingPackage(report.FirstFault.Reason+"\n"+report.FirstFault.Output, i >= len(x.Boards))
		}
		reports = append(reports, report)
	}
	x.facts.Reports = reports[:len(x.Boards)]
	x.facts.Hidden = reports[len(x.Boards):]
	return nil
}
