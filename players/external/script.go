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
	With    []string      // folders whose files are added to the submission's, or replace them
	Timeout time.Duration // the limit on the program's own time, as for a move; default 10s
}

// An Outcome is how a Script went. Its texts are safe to print.
type Outcome struct {
	// Output is what a person at the terminal would have seen, error messages included. It leaves
	// out what they typed, but has a line break wherever they pressed Enter.
	Output string
	// Typed has, for each line of Stdin that was typed, the offset in Output of that line break.
	Typed []int

	Exit     int // the exit status, or -1 if the program was stopped
	TimedOut bool
	Stopped  string // why it was stopped, if not for time, as in "it printed over 1 MB"
}

// Run runs a script in a private copy of a source's files, confined as a bot would be. The script
// starts in the folder of the source's Path. If the source is only a Folder, the script starts
// where that folder's sources are.
//
// The Java classes that the command names are compiled first. If they do not compile, the error is
// a [*BuildError]. If the machine lacks a program that the command needs, the error matches
// [players.ErrMachine].
func (b *Builder) Run(ctx context.Context, source Source, script Script) (Outcome, error) {
	bot, err := b.newPlainBot(source)
	if err != nil {
		return Outcome{}, err
	}

	job := &bot.template
	launch, err := bot.prepareScript(ctx, script)
	var outcome Outcome
	if err == nil {
		outcome, err = runScript(ctx, job, job.CompleteLaunch(launch), script)
	}
	if errors.Is(err, ErrNoToolchain) {
		err = fmt.Errorf("%w: %w", players.ErrMachine, err)
	}
	if err != nil {
		return Outcome{}, bot.blame(ctx, err)
	}
	return outcome, nil
}

// prepareScript copies the files, compiles what the command needs, and returns how to run it.
func (b *bot) prepareScript(ctx context.Context, script Script) (build.Launch, error) {
	job := &b.template
	job.WorkDir = filepath.Dir(job.Path)
	if err := job.AddToOverlay(script.With); err != nil {
		return build.Launch{}, err
	}
	if job.Owns(job.Path) {
		job.Sources[job.Path], _ = job.Read(job.Path) // an error is reported when the file is copied
	}
	if b.builder.options.Build != "" {
		return build.Recipe{Build: b.builder.options.Build, Run: script.Command}.Language().Prepare(ctx, job)
	}

	shell, err := build.LaunchShell(job, script.Command)
	if err != nil {
		return build.Launch{}, err
	}
	if b.language != nil {
		if err := b.addLanguageNeeds(ctx, &shell, script.Command); err != nil {
			return build.Launch{}, err
		}
		job.OverlayRecoded(b.language)
	}
	return shell, job.MakeCopy()
}

// addLanguageNeeds gathers the bot's sources, and adds to shell what a command needs to run them.
func (b *bot) addLanguageNeeds(ctx context.Context, shell *build.Launch, command string) error {
	job := &b.template
	if err := job.Follow(b.language, job.Path); err != nil {
		return err
	}
	if b.language.ForCommand == nil {
		return nil
	}

	needs, err := b.language.ForCommand(ctx, job, command)
	if err != nil {
		return err
	}

	shell.Env = append(shell.Env, needs.Env...)
	shell.View.Readable = append(shell.View.Readable, needs.View.Readable...)
	shell.Overhead = needs.Overhead
	shell.Notice = needs.Notice
	if needs.Argv != nil {
		shell.Argv = needs.Argv
	}
	return nil
}

// runScript starts the command at a terminal, types the script's input, and collects what it
// prints.
func runScript(ctx context.Context, job *build.Job, launch build.Launch, script Script) (Outcome, error) {
	terminal, err := process.OpenTerminal()
	if err != nil {
		return Outcome{}, err
	}
	defer terminal.Close()

	launch.Terminal = terminal
	launch.Env = append(launch.Env, "TERM=dumb") // this asks for no colours and no cursor movement
	running, err := job.Start(launch, io.Discard)
	if err != nil {
		return Outcome{}, err
	}
	defer job.Kill(running)

	typist := newTypist(running, terminal, string(script.Stdin))
	limited, cancel := withTimeLimit(ctx, typist, cmp.Or(script.Timeout, defaultScriptTime))
	defer cancel()
	defer context.AfterFunc(limited, running.Kill)()
	stopped, err := typist.run()
	if err != nil {
		return Outcome{}, err
	}

	outcome := Outcome{Exit: -1, Stopped: stopped}
	if stopped == "" {
		outcome.Exit = running.Exited(math.MaxInt64).ExitCode()
		outcome.Stopped = running.ExceededLimit()
	}
	if limited.Err() != nil && outcome.Exit != 0 {
		outcome = Outcome{Exit: -1, TimedOut: true}
	}
	outcome.Output, outcome.Typed = typist.transcript(func(text string) string {
		return prose.Safe(strings.ReplaceAll(job.RestorePaths(text), launch.Notice, ""))
	})
	return outcome, cmp.Or(ctx.Err(), launch.Fault(outcome.Output))
}
