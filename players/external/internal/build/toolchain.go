package build

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/nimarena/nimarena/players/external/internal/process"
)

// questionTime is how long a toolchain gets to describe itself, and a sandbox to start.
const questionTime = time.Minute

// ErrNoToolchain means that a compiler or an interpreter is missing, too old or broken.
var ErrNoToolchain = errors.New("missing toolchain")

// A Toolchain is an installed compiler or interpreter.
type Toolchain struct {
	Program string
	Version string // its numbers, as in 3.11.7
}

var versionNumbers = regexp.MustCompile(`\d+(\.\d+)*`)

// VersionIn returns the first version number in a text, such as 1.26.8 in go1.26.8.
func VersionIn(text string) string { return versionNumbers.FindString(text) }

// AtLeast reports whether the toolchain has that version or a later one.
func (t Toolchain) AtLeast(version string) bool {
	return slices.Compare(numbers(t.Version), numbers(version)) >= 0
}

func numbers(version string) (all []int) {
	for part := range strings.SplitSeq(version, ".") {
		n, _ := strconv.Atoi(part) // an unknown version is older than any
		all = append(all, n)
	}
	return all
}

// An UnusableError says that a toolchain is installed, but is too old or does not run.
type UnusableError struct {
	Toolchain
	why error
}

func (e *UnusableError) Error() string { return e.why.Error() }

func (e *UnusableError) Unwrap() error { return e.why }

// A Need names a toolchain that must be installed. The errors of its methods tell the user what to
// install, and match ErrNoToolchain.
type Need struct {
	Name   string
	Oldest string // the oldest version that works
}

func (n Need) unmet(problem string) error {
	return fmt.Errorf("%w: %s; install %s %s or newer", ErrNoToolchain, problem, n.Name, n.Oldest)
}

// Missing returns the error for a program that is not installed.
func (n Need) Missing(program string) error { return n.unmet(program + " is not on PATH") }

// Broken returns the error for a program that does not run. If the cause is that the machine is
// short of resources, the program is not at fault, and Broken returns the cause as it is.
func (n Need) Broken(program string, cause error) error {
	if errors.Is(cause, process.ErrShortage) {
		return cause
	}
	return &UnusableError{Toolchain{Program: program}, n.unmet(fmt.Sprintf("%s does not run (%v)", program, cause))}
}

// Check returns an error if a toolchain is too old.
func (n Need) Check(t Toolchain) error {
	if t.AtLeast(n.Oldest) {
		return nil
	}
	return &UnusableError{t, n.unmet(fmt.Sprintf("%s is %s %s, which is too old", t.Program, n.Name, t.Version))}
}

// A Question is a command that makes a toolchain describe itself. It runs none of a bot's code.
type Question struct {
	Need
	Programs []string // the names to try on PATH, until one answers and is new enough
	Args     []string
	Lines    int // how many lines must follow the first, which has the version
}

// An Answer is what a toolchain says of itself.
type Answer struct {
	Toolchain
	Lines []string // the lines after the version
}

// Ask finds a toolchain and returns its answer. The Host remembers the answer.
func (h *Host) Ask(ctx context.Context, q Question) (Answer, error) {
	return Once(&h.Memo, q.Name, func() (Answer, error) {
		ctx, cancel := context.WithTimeout(ctx, questionTime)
		defer cancel()

		// We would rather report that one program is too old than that another does not run.
		why := q.Missing(q.Programs[0])
		tooOld := false
		for _, name := range q.Programs {
			program, err := exec.LookPath(name)
			if err != nil {
				continue
			}

			answer, err := q.ask(ctx, program)
			// A passing shortage of resources must not decide which toolchain the bots get.
			if err == nil || errors.Is(err, process.ErrShortage) {
				return answer, err
			}

			if !tooOld {
				why = err
				tooOld = answer.Version != ""
			}
		}
		return Answer{}, why
	})
}

func (q Question) ask(ctx context.Context, program string) (Answer, error) {
	out, err := process.Retry(func() ([]byte, error) { return exec.CommandContext(ctx, program, q.Args...).Output() })
	if err != nil {
		return Answer{}, q.Broken(program, err)
	}

	text := strings.ReplaceAll(string(out), "\r", "")
	lines := strings.Split(strings.TrimRight(text, "\n"), "\n")
	answer := Answer{Toolchain{program, VersionIn(lines[0])}, lines[1:]}

	// A toolchain that is too old may not answer the whole question, so we check its version first.
	if answer.Version != "" && !answer.AtLeast(q.Oldest) {
		return answer, q.Check(answer.Toolchain)
	}
	if answer.Version == "" || len(answer.Lines) < q.Lines {
		return Answer{}, q.Broken(program, errors.New("it did not tell its version"))
	}
	return answer, nil
}
