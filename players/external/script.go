package external

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"strings"
	"time"

	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/players/external/internal/build"
	"github.com/nimarena/nimarena/players/external/internal/process"
)

const defaultScriptTime = 10 * time.Second

// A Script is a shell command to run on a submission, and what to type into it.
type Script struct {
	Command string
	// Stdin is typed as a person types it: one line at a time, each when the program waits for it.
	Stdin   []byte
	With    []string      // folders whose contents are laid over the submission
	Timeout time.Duration // counts only the program's own time, as for a move; default 10s
}

// An Outcome is how a Script went. Its texts are safe to print.
type Outcome struct {
	// Output is what a person would have seen, error messages included, less what they typed.
	// It has a line break wherever they pressed Enter.
	Output string
	// Typed has, for each line of Stdin that was typed, the offset in Output of that line break.
	Typed []int

	Exit     int // -1 if it was stopped
	TimedOut bool
	Stopped  string // the other limit that it was stopped for, as in "it printed over 1 MB"
}

// Run runs a script, confined as a bot is, in a private copy of a source's files. It starts in the
// folder of the source's Path, or in that of a Folder's sources. The Java classes that it names are
// compiled first, and the error is a [*BuildError] if they do not compile. If the machine lacks a
// program that it needs, the error matches [players.ErrMachine].
func (b *Builder) Run(ctx context.Context, source Source, script Script) (Outcome, error) {
	work, err := b.newWork(source)
	if err != nil {
		return Outcome{}, err
	}
	j := &work.template
	launch, err := work.prepareScript(ctx, script)
	var outcome Outcome
	if err == nil {
		outcome, err = runScript(ctx, j, j.Finish(launch), script)
	}
	if errors.Is(err, ErrNoToolchain) {
		err = fmt.Errorf("%w: %w", players.ErrMachine, err)
	}
	if err != nil {
		return Outcome{}, work.blame(ctx, err)
	}
	return outcome, nil
}

func (t *bot) prepareScript(ctx context.Context, script Script) (build.Launch, error) {
	j := &t.template
	j.WorkDir = filepath.Dir(j.Path)
	if err := j.LayOver(script.With); err != nil {
		return build.Launch{}, err
	}
	if j.Owns(j.Path) {
		j.Sources[j.Path], _ = j.Read(j.Path) // copying it shows an error
	}
	if t.builder.options.Build != "" {
		return build.Recipe{Build: t.builder.options.Build, Run: script.Command}.Language().Prepare(ctx, j)
	}
	shell, err := build.LaunchShell(j, script.Command)
	if err == nil && t.language != nil {
		err = j.Follow(t.language, j.Path)
	}
	if err == nil && t.language != nil && t.language.ForCommand != nil {
		var needs build.Launch
		needs, err = t.language.ForCommand(ctx, j, script.Command)
		shell.Env = append(shell.Env, needs.Env...)
		shell.View.Readable = append(shell.View.Readable, needs.View.Readable...)
		shell.Overhead = needs.Overhead
		shell.Notice = needs.Notice
		if needs.Argv != nil {
			shell.Argv = needs.Argv
		}
	}
	if err != nil {
		return build.Launch{}, err
	}

	if t.language != nil {
		j.LayOverRecoded(t.language)
	}
	return shell, j.MakeCopy()
}

func runScript(ctx context.Context, j *build.Job, l build.Launch, script Script) (Outcome, error) {
	terminal, err := process.OpenTerminal()
	if err != nil {
		return Outcome{}, err
	}
	defer terminal.Close()

	l.Terminal = terminal
	l.Env = append(l.Env, "TERM=dumb") // asks for no colours, and no moving of the cursor
	running, err := j.Start(l, io.Discard)
	if err != nil {
		return Outcome{}, err
	}
	defer j.Kill(running)

	t := newTypist(running, terminal, string(script.Stdin))
	limited, cancel := within(ctx, t, cmp.Or(script.Timeout, defaultScriptTime))
	defer cancel()
	defer context.AfterFunc(limited, running.Kill)()
	stopped, err := t.run()
	if err != nil {
		return Outcome{}, err
	}

	outcome := Outcome{Exit: -1, Stopped: stopped}
	if stopped == "" {
		outcome.Exit = running.Exited(math.MaxInt64).ExitCode()
		outcome.Stopped = running.Excess()
	}
	if limited.Err() != nil && outcome.Exit != 0 {
		outcome = Outcome{Exit: -1, TimedOut: true}
	}
	outcome.Output, outcome.Typed = t.transcript(func(text string) string {
		return prose.Safe(strings.ReplaceAll(j.Unplace(text), l.Notice, ""))
	})
	return outcome, cmp.Or(ctx.Err(), l.Fault(outcome.Output))
}
