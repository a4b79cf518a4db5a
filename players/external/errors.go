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
	// ErrNoSandbox means that confinement was asked for, and this machine cannot give it.
	ErrNoSandbox = errors.New("the sandbox is not available")
	// ErrNoToolchain means that a language's compiler or interpreter is missing, broken or too old.
	ErrNoToolchain = build.ErrNoToolchain
	// ErrNoBot matches the [*BuildError] of a source that loads, but has no move to call.
	ErrNoBot = errors.New("no bot found")
	// ErrUnclearMove matches the [*BuildError] of a source in which a call
	// played legally, but may not be the move. The error's Guesses list such calls.
	ErrUnclearMove = errors.New("the move is not clear")
)

// An OptionError is an error that another value of one of the [Options] would remove.
type OptionError struct {
	Option string // the name of the field, such as "Run"
	Value  string // the value to give it, if one is known
	Err    error
}

func (e *OptionError) Error() string { return e.Err.Error() }

func (e *OptionError) Unwrap() error { return e.Err }

// A BuildError says that a bot could not be built or started. Its texts are safe to print.
type BuildError struct {
	Bot    string // its path or command
	Reason string
	Output string // the compiler's or the bot's own words, or what was tried

	// Incomplete is set if a part of the bot's code was skipped, or not tried, so the bot may work for its author.
	Incomplete bool
	// MissingClass is a Java class that was not found. It may be in a folder that should be included.
	MissingClass string

	// The rest are for a source whose move was not found, or is not clear.

	Guesses     []Guess // the calls that played legally
	Trainer     string  // a function that seems to train the bot, and that no guess calls
	OnePileCall string  // a call that would play if the game had one pile
	// Adapter is a source to start from for [Options].Adapter, and AdapterName is a name for its file.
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

// Is matches [ErrNoBot] and [ErrUnclearMove].
func (e *BuildError) Is(target error) bool {
	switch e.Reason {
	case build.NoMove:
		return target == ErrNoBot
	case build.UnclearMove:
		return target == ErrUnclearMove
	}
	return false
}

// blame makes an error either the bot's or the machine's.
func (t *bot) blame(ctx context.Context, err error) error {
	if err == nil {
		return nil
	}

	var failure *build.Failure
	if !errors.As(err, &failure) {
		return cmp.Or(ctx.Err(), machineFault(withOption(err)))
	}
	if err := t.checkMachine(ctx); err != nil || ctx.Err() != nil {
		return cmp.Or(ctx.Err(), machineFault(err))
	}

	blamed := t.clues
	blamed.Bot = prose.SafeLine(t.source.written(), 500)
	blamed.Reason = failure.Reason
	blamed.Output = failure.Output
	blamed.MissingClass = failure.MissingClass
	return &blamed
}

// withOption makes an [*OptionError] of an error that says what the sandbox hides.
func withOption(err error) error {
	var hidden *build.HiddenError
	if errors.As(err, &hidden) {
		return &OptionError{Option: "Include", Value: hidden.Dir(), Err: err}
	}
	return err
}

// machineFault marks an error as no bot's doing.
func machineFault(err error) error {
	if errors.Is(err, ErrNoToolchain) || errors.Is(err, players.ErrMachine) {
		return err
	}
	return fmt.Errorf("%w: %w", players.ErrMachine, err)
}
