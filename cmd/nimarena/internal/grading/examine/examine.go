// Package examine builds and runs a student's submission. It finds results, and never gives points.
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

// An Examiner runs a course's checks on each submission.
type Examiner struct {
	Builder *external.Builder
	Course  *course.Course
	Chooser submission.Chooser
	Config  judge.Config // its Piles are ignored, and its TimeLimit is for all boards together
	Boards  [][]int      // without the course's hidden boards
	Log     io.Writer    // for what the bots print
	Adapted bool         // whether an adapter or a command runs the bot, and so hides its class
}

// An exam is the examination of one submission.
type exam struct {
	*Examiner
	contents *submission.Contents
	results  course.Results
}

// Examine returns the results of one student's files. An error means that the machine has failed,
// or that ctx has ended.
func (e *Examiner) Examine(ctx context.Context, files submission.Files) (course.Results, error) {
	chooser := e.Chooser
	chooser.Whole = e.Adapted || !e.Course.HasBot()
	chooser.Runs = slices.ContainsFunc(e.Course.Rubric, func(l course.Line) bool { return l.Run != "" })
	contents, err := chooser.Find(ctx, files)
	if err != nil || files.Problem != "" {
		return course.Unknown(files.Problem), err
	}

	x := &exam{Examiner: e, contents: contents}
	x.results = course.Results{
		Checks: map[string]course.Outcome{}, Runs: map[string]course.Printed{},
		Problem: contents.Problem, Remarks: contents.Remarks, ReviewReasons: contents.ReviewReasons,
	}

	for _, step := range []func(context.Context) error{x.listFiles, x.checkBot, x.checkCompiles, x.runLines} {
		if err := step(ctx); err != nil {
			return course.Results{}, err
		}
	}

	x.results.AddNote(x.results.Problem)
	x.reviewFailures()
	Conclude(&x.results)
	return x.results, nil
}

// failed reports whether a check is decided, and has earned nothing.
func (x *exam) failed(check string) bool {
	share := x.results.Checks[check].Share
	return share != nil && *share == 0
}

// setVerdict records the verdict of a check. The reason is also a note for the instructor.
func (x *exam) setVerdict(check string, v judge.Verdict, why string) {
	x.results.Checks[check] = course.OutcomeOf(v, why)
	x.results.AddNote(why)
}

// listFiles records the student's sources, and checks that the required files are there.
func (x *exam) listFiles(context.Context) error {
	if x.contents.Bot != "" {
		x.results.Program.Bot = x.contents.Name(x.contents.Bot)
	}

	for _, path := range x.contents.Own {
		x.results.Program.Files = append(x.results.Program.Files, x.contents.Name(path))
	}

	missingFiles := slices.DeleteFunc(slices.Clone(x.Course.Require), x.contents.Has)
	missing := prose.Safe(strings.Join(missingFiles, ", "))
	x.setVerdict(course.Files, judge.Yes, "")
	if missing != "" {
		x.results.Checks[course.Files] = course.OutcomeOf(judge.No, "Missing or empty: "+missing)
		x.results.AddNote("missing " + missing)
	}
	return nil
}

// checkBot builds the bot. It then checks the bot's play, unless something keeps the bot from
// playing.
func (x *exam) checkBot(ctx context.Context) error {
	results := &x.results
	results.Builds = judge.No
	if results.Problem != "" && len(results.ReviewReasons) > 0 {
		results.Builds = judge.Unclear
	}
	if results.Problem != "" || !x.Course.HasBot() {
		return nil
	}

	source := x.contents.Source()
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

	results.Builds = judge.Yes
	x.recordLoading(program.Details())
	x.checkImplements(program.Details())
	if err := x.checkForbidden(ctx, program); err != nil {
		return err
	}
	if results.Problem != "" || !x.Course.Plays() {
		return nil
	}
	return x.checkBoards(ctx, program)
}

// recordFailure records that the bot could not be built, or that its move was not found.
func (x *exam) recordFailure(failure *external.BuildError) {
	results := &x.results
	results.Problem = x.contents.Tidy(failure.Error())
	x.reviewMissingPackage(results.Problem, false)
	if failure.Incomplete {
		x.review(skippedCode)
	}

	// Under a course file, the flags are not the student's to change.
	flags := advice.Flags(failure)
	if x.Course.Path == "" && flags != "" {
		results.Problem += "\n\n" + flags
	}

	if errors.Is(failure, external.ErrUnclearMove) {
		results.Builds = judge.Yes
		x.review("not scored, because it is not clear which function makes the move. " + flags)
	}
}

// recordLoading records any notes and reasons for review that come from how the bot was loaded.
func (x *exam) recordLoading(details external.Details) {
	results := &x.results
	for _, note := range advice.OnLoading(details) {
		results.AddNote(x.contents.Tidy(note))
	}

	if details.Incomplete {
		x.review(skippedCode)
	}

	if len(details.Guesses) > 0 {
		results.Problem = "Your bot was not scored, because nimarena had to guess how to ask it for a move: " +
			details.WhyGuessed + "."
		x.review("if nimarena's guess is right, grade this student again with " + advice.Pin(details.Guesses[0]))
	}
}

// checkImplements decides the check "compiles" if the bot is not known to have the course's type.
func (x *exam) checkImplements(details external.Details) {
	wanted := x.Course.Implements
	if wanted == "" || slices.Contains(details.Types, wanted) {
		return
	}

	if x.Adapted {
		x.setVerdict(course.Compiles, judge.Unclear,
			"nimarena cannot check what the class implements, because an adapter runs it.")
		return
	}
	x.setVerdict(course.Compiles, judge.No, "The bot's class does not implement "+prose.SafeName(wanted)+".")
}

// checkBoards checks the bot's play on every board. Each board gets an equal share of the time that
// is left.
func (x *exam) checkBoards(ctx context.Context, program *external.Program) error {
	boards := slices.Concat(x.Boards, x.Course.HiddenBoards)
	deadline := time.Now().Add(x.Config.TimeLimit)
	var reports []*judge.Report
	for i, board := range boards {
		isHidden := i >= len(x.Boards)
		cfg := x.Config
		cfg.Piles = board
		if cfg.TimeLimit > 0 {
			cfg.TimeLimit = max(time.Until(deadline)/time.Duration(len(boards)-i), time.Millisecond)
		}
		if isHidden {
			cfg.OnFault = nil // A report of the fault would show the hidden board.
		}

		report, err := judge.Check(ctx, cfg, program.New)
		if err != nil {
			return err
		}

		report.Notes = append(report.Notes, Called(program.Details(), report, x.Course.Path != "")...)
		if i == 0 {
			report.Notes = slices.Concat(advice.OnLoading(program.Details()), report.Notes)
		}

		x.tidyReport(report)
		if fault := report.FirstFault; fault != nil {
			x.reviewMissingPackage(fault.Reason+"\n"+fault.Output, isHidden)
		}
		reports = append(reports, report)
	}

	x.results.Reports = reports[:len(x.Boards)]
	x.results.Hidden = reports[len(x.Boards):]
	return nil
}

// tidyReport takes this machine's paths out of a report's texts.
func (x *exam) tidyReport(report *judge.Report) {
	for i, note := range report.Notes {
		report.Notes[i] = x.contents.Tidy(note)
	}

	if fault := report.FirstFault; fault != nil {
		fault.Reason = x.contents.Tidy(fault.Reason)
		fault.Output = x.contents.Tidy(fault.Output)
	}
}
