package examine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/advice"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/course"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/submission"
	"github.com/nimarena/nimarena/internal/disk"
	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/players/external"
)

const (
	defaultTimeout = 10 * time.Second
	// maxStoredOutput is how much is stored of the start, and again of the end, of a failed command's output.
	maxStoredOutput = 8 << 10
)

// runLines runs the rubric's commands. The hidden ones come last, so
// that a program cannot keep what it sees there and print it in the others.
func (x *exam) runLines(ctx context.Context) error {
	for _, hidden := range []bool{false, true} {
		for _, l := range x.Course.Rubric {
			if l.Run == "" || l.Hidden != hidden {
				continue
			}

			printed, err := x.runLine(ctx, l)
			if err != nil {
				return err
			}
			x.results.Runs[l.Name] = printed
		}
	}
	return nil
}

// runLine runs the command of one line, and records what it printed and how it ended.
func (x *exam) runLine(ctx context.Context, l course.Line) (course.Printed, error) {
	script, err := x.script(l)
	if err != nil {
		return course.Printed{}, err
	}

	outcome, err := x.Builder.Run(ctx, external.Source{Path: x.contents.Top, Folder: x.contents.Dir}, script)
	printed := course.Printed{Input: prose.Safe(string(script.Stdin)), Errors: outcome.Stopped}
	printed.Output, printed.Typed = x.tidyOutput(outcome)

	var failure *external.BuildError
	switch {
	case errors.As(err, &failure):
		printed.Failure = "could not start, because your code does not compile"
		printed.Errors = x.contents.Tidy(cmp.Or(failure.Output, failure.Reason))
	case err != nil:
		return course.Printed{}, advice.WithFlags(err)
	case outcome.TimedOut:
		printed.Failure = fmt.Sprintf("did not finish in %v. Look for a loop that never ends", script.Timeout)
	case outcome.Exit < 0:
		printed.Failure = "was stopped"
	case outcome.Exit != 0:
		printed.Failure = fmt.Sprintf("ended with the exit status %d, where 0 means success", outcome.Exit)
	default:
		printed.MayExit = len(l.With) > 0 && x.mayExit()
		return printed, nil
	}

	x.reviewMissingPackage(printed.Output+"\n"+printed.Errors, l.Hidden)
	dropMiddle(&printed)
	return printed, nil
}

// script returns the command of a line, with its input and its files.
func (x *exam) script(l course.Line) (external.Script, error) {
	script := external.Script{Command: l.Run, Timeout: cmp.Or(l.Timeout, defaultTimeout)}
	for _, dir := range l.With {
		script.With = append(script.With, x.Course.Resolve(dir))
	}
	if l.Stdin == "" {
		return script, nil
	}

	data, err := os.ReadFile(x.Course.Resolve(l.Stdin))
	script.Stdin = []byte(disk.SourceText(data))
	return script, err
}

// tidyOutput takes this machine's paths out of the output, and moves the offsets of the typed lines to match.
func (x *exam) tidyOutput(o external.Outcome) (output string, typed []int) {
	var b strings.Builder
	start := 0
	for _, end := range o.Typed {
		b.WriteString(x.contents.Tidy(o.Output[start:end]))
		typed = append(typed, b.Len())
		start = end
	}
	return b.String() + x.contents.Tidy(o.Output[start:]), typed
}

// dropMiddle shortens a long output. Its end is kept, because an error message is there.
func dropMiddle(p *course.Printed) {
	if len(p.Output) <= 2*maxStoredOutput {
		return
	}

	start := strings.ToValidUTF8(p.Output[:maxStoredOutput], "") + "\n(more was printed here)\n"
	end := strings.ToValidUTF8(p.Output[len(p.Output)-maxStoredOutput:], "")

	// A line that was typed in the dropped part is shown at the end of the note.
	dropped := len(p.Output) - len(start) - len(end)
	for i, offset := range p.Typed {
		if offset >= maxStoredOutput {
			p.Typed[i] = max(offset-dropped, len(start)-1)
		}
	}
	p.Output = start + end
}

// exitCall matches the ways in which the usual languages end a process, or hand it to another program.
var exitCall = regexp.MustCompile(`(?im)\b(_?exit|reallyExit|quit|halt|exec[lv]\w*)\s*\(|` +
	`SystemExit|unittest\.main|^\s*exit\b|\bimport\b.*\b_?exit\b|[=,(]\s*(sys|os|process)\._?exit\b`)

// mayExit reports whether any of the student's code can end the process that runs it.
func (x *exam) mayExit() bool {
	return slices.ContainsFunc(x.contents.All, func(path string) bool {
		isCourseFile := external.IsSource(path) && !slices.Contains(x.contents.Own, path)
		return !isCourseFile && exitCall.MatchString(external.Code(path, submission.ReadFile(path)))
	})
}
