package examine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"regexp"
	"strings"
	"time"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/course"
	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/internal/textfile"
	"github.com/nimarena/nimarena/players/external"
)

// noModule is what python3 -m says, whether the module is the machine's or the student's.
var noModule = regexp.MustCompile(`(?i)python[\w.]*: No module named \S+`)

// mostKept is how much of the output of a failed command is stored.
const mostKept = 16 << 10

func (x *exam) runLines(ctx context.Context) error {
	for _, l := range x.Course.Rubric {
		if l.Run == "" {
			continue
		}
		script, err := x.script(l)
		if err != nil {
			return err
		}
		outcome, err := x.Builder.Run(ctx, external.Source{Path: x.work.Top, Folder: x.work.Dir}, script)
		p := course.Printed{Input: prose.Safe(string(script.Stdin)), Output: outcome.Output}
		if noModule.MatchString(p.Output) {
			x.facts.Doubts = append(x.facts.Doubts, "this machine may lack a module: "+noModule.FindString(p.Output))
		}
		var failure *external.BuildError
		switch {
		case errors.As(err, &failure):
			p.Failure = "could not start, as the work does not build"
			p.Errors = x.tidy(cmp.Or(failure.Output, failure.Reason))
		case err != nil:
			return err
		case outcome.TimedOut:
			p.Failure = fmt.Sprintf("did not finish in %v", script.Timeout)
		case outcome.Exit < 0:
			p.Failure = "was stopped"
			p.Errors = outcome.Stopped
		case outcome.Exit != 0:
			p.Failure = fmt.Sprintf("ended with the exit status %d", outcome.Exit)
		}
		p.Errors = strings.ToValidUTF8(p.Errors[:min(len(p.Errors), mostKept)], "")
		if p.Failure != "" {
			p.Output = strings.ToValidUTF8(p.Output[:min(len(p.Output), mostKept)], "")
		}
		x.facts.Runs[l.Name] = p
	}
	return nil
}

func (x *exam) script(l course.Line) (external.Script, error) {
	script := external.Script{Command: l.Run, Timeout: cmp.Or(l.Timeout, 10*time.Second)}
	for _, dir := range l.With {
		script.With = append(script.With, x.Course.Resolve(dir))
	}
	if l.Stdin == "" {
		return script, nil
	}
	data, err := os.ReadFile(x.Course.Resolve(l.Stdin))
	script.Stdin = []byte(textfile.Source(data))
	return script, err
}
