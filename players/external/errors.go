package external

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/players/external/internal/build"
)

var (
	// ErrNoSandbox means that the options ask for a sandbox, and this machine has none that works.
	ErrNoSandbox = errors.New("the sandbox is not available")
	// ErrNoToolchain means that a language's compiler or interpreter is missing, broken or too old.
	ErrNoToolchain = build.ErrNoToolchain
	// ErrNoBot matches the [*BuildError] of a source that loads, but has no move to call.
	ErrNoBot = errors.New("no bot found")
	// ErrUnclearMove matches the [*BuildError] of a source in which some calls made legal moves,
	// but none is clearly the bot's move. The error's Guesses list those calls.
	ErrUnclearMove = errors.New("the move is not clear")
)

// An OptionError is an error that the user can fix by changing one of the [Options].
type OptionError struct {
	Option string // the name of the field, such as "Run"
	Value  string // the value to give it, if one is known
	err    error
}

func (e *OptionError) Error() string { return e.err.Error() }

// Unwrap returns the error that the option would fix.
func (e *OptionError) Unwrap() error { return e.err }

// A BuildError says that a bot could not be built or started. Its texts are safe to print.
type BuildError struct {
	Bot    string // the bot's path or command
	Reason string // what went wrong, such as "does not compile"
	Output string // what the compiler or the bot printed, or what was tried

	// Incomplete is set if a part of the bot's code was skipped or not tried. The bot may then work
	// for its author, although it failed here.
	Incomplete bool
	// MissingClass is a Java class that was not found. It may be in a folder that should be included.
	MissingClass string

	// The remaining fields are for a source whose move was not found, or is not clear.

	Guesses     []Guess // the calls that played legally
	Trainer     string  // a function that seems to train the bot, and that no guess calls
	OnePileCall string  // a call that would play if the game had one pile
	// Adapter is sample code for an [Options].Adapter, and AdapterName is a name for its file.
	Adapter, AdapterName string
}

func (e *BuildError) Error() string {
	if e.Output == "" {
		return e.Bot + " " + e.Reason
	}

	paragraphs := strings.Split(e.Output, "\n\n")
	for i, text := range paragraphs {
		paragraphs[i] = prose.Indent(text, "  ")
	}
	return e.Bot + " " + e.Reason + ":\n" + strings.Join(paragraphs, "\n\n")
}

// Is reports whether the error is an [ErrNoBot] or an [ErrUnclearMove].
func (e *BuildError) Is(target error) bool {
	switch e.Reason {
	case build.NoMove:
		return target == ErrNoBot
	case build.UnclearMove:
		return target == ErrUnclearMove
	}
	return false
}

// blame decides whose fault a failed build is. It returns a [*BuildError] for the bot's fault, and
// an error that matches [players.ErrMachine] or [ErrNoToolchain] for the machine's.
func (b *bot) blame(ctx context.Context, err error) error {
	if err == nil {
		return nil
	}

	var failure *build.Failure
	if !errors.As(err, &failure) {
		return cmp.Or(ctx.Err(), machineFault(withOption(err)))
	}
	if err := b.checkMachine(ctx); err != nil || ctx.Err() != nil {
		return cmp.Or(ctx.Err(), machineFault(err))
	}

	blamed := b.clues
	blamed.Bot = prose.SafeLine(b.source.label(), 500)
	blamed.Reason = failure.Reason
	blamed.Output = failure.Output
	blamed.MissingClass = failure.MissingClass
	return &blamed
}

// withOption turns an error about a file that the sandbox hides into an [*OptionError], because
// including that file's folder would fix it.
func withOption(err error) error {
	var hidden *build.HiddenError
	if errors.As(err, &hidden) {
		return &OptionError{Option: "Include", Value: hidden.Dir(), err: err}
	}
	return err
}

// machineFault marks an error as the machine's fault, so that it counts against no bot.
func machineFault(err error) error {
	if errors.Is(err, ErrNoToolchain) || errors.Is(err, players.ErrMachine) {
		return err
	}
	return fmt.Errorf("%w: %w", players.ErrMachine, err)
}
