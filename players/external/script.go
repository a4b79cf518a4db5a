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
	"github.com/nimarena/nimarena/internal/textfile"
	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/players/external/internal/build"
	"github.com/nimarena/nimarena/players/external/internal/custom"
)

const (
	defaultScriptTime = 10 * time.Second
	scriptOutput      = 1 << 20
)

// A Script is a shell command to run on somebody's work.
type Script struct {
	Command string
	Stdin   []byte
	With    []string      // folders whose contents are laid over the work
	Timeout time.Duration // of its own time, as for a move; default 10s
}

// An Outcome is how a Script went. Its texts are safe to print.
type Outcome struct {
	Output, Errors string // what it printed on each stream; it is stopped after 1 MB of output
	Exit           int    // -1 if it was stopped
	TimedOut       bool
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
		return custom.Recipe{Build: t.builder.options.Build, Run: script.Command}.Language().Prepare(ctx, j)
	}
	shell, err := custom.Shell(j, script.Command)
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
	return shell, j.MakeCopy()
}

func runScript(ctx context.Context, j *build.Job, l build.Launch, script Script) (Outcome, error) {
	stderr := build.Head{Limit: scriptOutput}
	running, err := j.Start(l, &stderr)
	if err != nil {
		return Outcome{}, err
	}
	limited, cancel := within(ctx, running, cmp.Or(script.Timeout, defaultScriptTime))
	defer cancel()
	defer context.AfterFunc(limited, running.Kill)()
	go func() {
		_, _ = running.Write(script.Stdin) // it need not read it all
		running.CloseInput()
	}()
	output, _ := io.ReadAll(io.LimitReader(running, scriptOutput)) // a failure shows in the exit status
	outcome := Outcome{Exit: -1}
	stopped := "it printed over 1 MB"
	if len(output) < scriptOutput {
		state := running.Exited(math.MaxInt64)
		stopped = running.Excess()
		outcome.Exit = state.ExitCode()
	}
	if limited.Err() != nil && outcome.Exit != 0 {
		outcome = Outcome{Exit: -1, TimedOut: true}
	}
	j.Kill(running)
	words := stderr.String()
	if stopped != "" {
		words += "\n[stopped: " + stopped + "]\n"
	}
	tidy := func(text string) string {
		return prose.Safe(strings.ReplaceAll(textfile.PlainLines(j.Unplace(text)), l.Notice, ""))
	}
	outcome.Output = tidy(string(output))
	outcome.Errors = tidy(words)
	return outcome, cmp.Or(ctx.Err(), l.Fault(outcome.Output+"\n"+outcome.Errors))
}
