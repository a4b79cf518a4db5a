// Package build has what all languages share in making a bot ready to run. A [Job] holds one bot's
// files. A [Language] compiles a Job into a [Launch], and a [Host] starts that Launch as a process.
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

// A Language describes how to find, read, compile and run one programming language.
type Language struct {
	Names      []string // what users call it, the usual name first
	Extensions []string // its file extensions, the usual one first
	// Find returns the compiler or interpreter, if it is new enough.
	Find func(ctx context.Context, h *Host) (Toolchain, error)
	// Starter returns the source of a simple bot called MyBot, to be saved at path.
	Starter func(path string) (string, error)

	// WithoutComments returns a source with its comments removed.
	WithoutComments func(path string, source []byte) string
	// OutsideNames returns the names that some of the job's sources use from other code, such as
	// java.util.Random.nextInt.
	OutsideNames func(ctx context.Context, j *Job, paths []string) ([]string, error)
	// Loaders are outside names, such as eval, with which a bot can run code that its source does
	// not name.
	Loaders []string
	// CompileAll, if set, checks all the sources beside the bot.
	CompileAll func(ctx context.Context, j *Job) error
	// ForCommand, if set, returns what a shell command needs in order to run the job's sources. The
	// result has an Argv only if the command itself must be changed.
	ForCommand func(ctx context.Context, j *Job, command string) (Launch, error)
	// NamesEncoding, if set, reports whether a source declares its own encoding.
	NamesEncoding func(text string) bool
	// References returns the paths of files that a source may need. Most of them will not exist.
	References func(j *Job, path string) []string
	// Prepare compiles the job's sources, if need be, and says how to run them.
	Prepare func(ctx context.Context, j *Job) (Launch, error)

	// Syntax says how to write calls. It is nil if the adapter cannot list a bot's functions.
	Syntax *Syntax
}

// Has reports whether a file is in the language.
func (l *Language) Has(path string) bool {
	return slices.Contains(l.Extensions, strings.ToLower(filepath.Ext(path)))
}

// A Syntax has the pieces of a call that differ between languages, and advice for a bot in which
// no call is found.
type Syntax struct {
	Length            string // an expression for the number of piles
	True, False, Null string

	// HowToWriteMove tells the user how to write a standard move.
	HowToWriteMove string
	// Adapter returns sample code for Options.Adapter. Stem is the name of the bot's file, without
	// its extension.
	Adapter func(stem string) string
	// AdapterName is a name for the file of that sample.
	AdapterName string
}

// A Launch says how to run a bot or a compiler, with or without a sandbox.
type Launch struct {
	Argv      []string
	Env       []string // variables to add to the user's environment, or to the sandbox's
	View      sandbox.View
	IsAdapter bool  // whether it is one of our adapters, which use process.Channel
	CanRemake bool  // whether the process can create a new bot without being restarted
	Memory    int64 // the limit on its data, in bytes; 0 for none
	// Overhead is what the language's runtime needs for itself, on top of the memory for a bot's data.
	Overhead int64
	// Notice is a line that the runtime prints because of Env. It is removed from the program's
	// output.
	Notice string
	// Reads are folders that went into the build, besides the job's Sources.
	Reads []string
	// Terminal, if set, is where the program reads and prints.
	Terminal *process.Terminal

	// Trace, if set, is the signal that makes the program print its stack.
	Trace os.Signal
	// Renamed maps the name that a file has in a stack trace to the user's name for it, if they
	// differ.
	Renamed map[string]string

	// Explain, if set, reads the output of a process that has died. It returns the cause of death,
	// and the output without the runtime's noise.
	Explain func(output string) (cause, tidied string)
	// MachineFault, if set, returns an error if the output of a failed start shows that the bot is not to blame.
	MachineFault func(output string) error
}

// Fault returns an error if a failed program's output shows that the machine is at fault.
func (l Launch) Fault(output string) error {
	if l.MachineFault != nil {
		return l.MachineFault(output)
	}
	return nil
}

// These are the Reasons of a Failure whose source loads, but has no move, or no clear one.
const (
	NoMove      = "has no move to call"
	UnclearMove = "has no standard move, and nimarena cannot tell which function to call"
)

// A Failure is a fault of the bot that keeps it from being built or started.
type Failure struct {
	Reason       string
	Output       string
	MissingClass string // a class that was not found, and that the course may provide
}

func (f *Failure) Error() string { return f.Reason + ": " + f.Output }

// Fail returns a Failure whose texts are safe to print.
func Fail(reason, output string) error {
	return &Failure{Reason: prose.Safe(reason), Output: strings.TrimRight(prose.Safe(output), "\n")}
}

// A HiddenError says that a program failed because the sandbox hides a file that it needs.
type HiddenError struct{ Path string }

func (e *HiddenError) Error() string { return "the sandbox hides " + e.Path + ", which is needed" }

// Dir returns the folder that would have to be shown.
func (e *HiddenError) Dir() string { return filepath.Dir(e.Path) }

// Stem returns a file's name without its folder and its extension.
func Stem(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }
