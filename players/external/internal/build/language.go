// Package build holds what every language needs in order to make a bot
// runnable: the bot's files, a private copy of them, and compilers.
package build

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/players/external/internal/process"
	"github.com/nimarena/nimarena/players/external/internal/sandbox"
)

// A Language is all that is known of one programming language.
type Language struct {
	Names      []string // the usual one first
	Extensions []string // likewise
	// Find returns the compiler or interpreter, if it is new enough.
	Find func(ctx context.Context, h *Host) (Toolchain, error)
	// Starter returns a first bot, to be saved at path. It is called MyBot.
	Starter func(path string) (string, error)

	// WithoutComments returns a source's code.
	WithoutComments func(path string, source []byte) string
	// OutsideNames returns what some of the job's sources take from other code, as in java.util.Random.nextInt.
	OutsideNames func(ctx context.Context, j *Job, paths []string) ([]string, error)
	// Loaders are the outside names that load or run code which is named only as the bot runs.
	Loaders []string
	// CompileAll, if set, checks all the sources beside the bot.
	CompileAll func(ctx context.Context, j *Job) error
	// ForCommand, if set, returns what a shell command needs in order to run the job's sources,
	// with an Argv if the command has to be changed for that.
	ForCommand func(ctx context.Context, j *Job, command string) (Launch, error)
	// NamesEncoding, if set, reports whether a source tells the language which encoding it has.
	NamesEncoding func(text string) bool
	// References proposes the files that a source needs. Most need not exist.
	References func(j *Job, path string) []string
	// Prepare compiles the job's sources, if need be, and says how to run them.
	Prepare func(ctx context.Context, j *Job) (Launch, error)

	// Syntax is how to write calls. It is nil if the adapter cannot list a bot's functions.
	Syntax *Syntax
}

// Has reports whether a file is in the language.
func (l *Language) Has(path string) bool {
	return slices.Contains(l.Extensions, strings.ToLower(filepath.Ext(path)))
}

// A Syntax has the pieces of a call that differ between languages.
type Syntax struct {
	Length      string // the number of piles
	True, False string
	Standard    string // how to write a standard move
	Null        string
	// Adapter returns a file for Options.Adapter to start from, given the bot's file less its extension.
	Adapter     func(stem string) string
	AdapterName string
}

// A Launch is how to run a bot or a compiler, confined or not.
type Launch struct {
	Argv    []string
	Env     []string // on top of the user's, or of the sandbox's clean one
	View    sandbox.View
	Adapter bool  // it expects the protocol on process.Channel
	Remakes bool  // greeting it again makes the bot anew
	Memory  int64 // the limit on its data; 0 is none
	// Overhead is what the language's runtime needs for itself, on top of the memory for a bot's data.
	Overhead int64
	// Notice is a line that the runtime prints about Env, and that is no part of the program's output.
	Notice string
	// Reads are folders that went into the build, besides the job's Sources.
	Reads []string
	// Terminal, if set, is where it reads and prints.
	Terminal *process.Terminal

	// Trace, if set, is the signal that makes it print where it is. Renamed gives the
	// user's name for each file that it then calls otherwise.
	Trace   os.Signal
	Renamed map[string]string

	// Explain, if set, finds in a dead process's output why it died, and drops the noise from it.
	Explain func(output string) (cause, tidied string)
	// MachineFault, if set, returns an error if the output of a failed start shows that the bot is not to blame.
	MachineFault func(output string) error
}

// Fault returns an error if a failed program's output shows that it never got as far as the bot.
func (l Launch) Fault(output string) error {
	if l.MachineFault != nil {
		return l.MachineFault(output)
	}
	return nil
}

// The Reasons of a Failure whose files are in order, but hold no bot, or none that is sure.
const (
	NoMove      = "has no move to call"
	UnclearMove = "has no standard move, and nimarena cannot tell which function to call"
)

// A Failure is a fault of the bot that keeps it from being built or started.
type Failure struct {
	Reason       string
	Output       string
	MissingClass string // a class that was not found, and that may be a course's
}

func (f *Failure) Error() string { return f.Reason + ": " + f.Output }

// Fail returns a Failure whose texts are safe to print.
func Fail(reason, output string) error {
	return &Failure{Reason: prose.Safe(reason), Output: strings.TrimRight(prose.Safe(output), "\n")}
}

// A HiddenError says that a program failed for want of a file that the sandbox hides.
type HiddenError struct{ Path string }

func (e *HiddenError) Error() string { return "the sandbox hides " + e.Path + ", which is needed" }

// Dir returns the folder that would have to be shown.
func (e *HiddenError) Dir() string { return filepath.Dir(e.Path) }

// Stem returns a file's name without its folder and its extension.
func Stem(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }
