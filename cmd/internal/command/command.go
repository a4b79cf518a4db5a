// Package command holds what nimarena and the presets share: running a program,
// its exit status, and the flags that mean the same everywhere.
package command

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"regexp"
	"strings"
	"syscall"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/players/external"
)

// These are the exit statuses.
const (
	statusFailed      = 1
	statusBadInput    = 2
	StatusInterrupted = 130
	statusClosedPipe  = 141
)

// A Program makes a program's root command.
type Program func(*App) *cobra.Command

// Main runs a program and exits.
func Main(program Program) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // A second Ctrl-C then kills the program at once.
	// Asking for this signal turns it into a failed write, so that
	// a command piped into head still finishes writing its files.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	os.Exit(Run(ctx, program, os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

// Run runs a program and returns its exit status.
func Run(ctx context.Context, program Program, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	out := &checkedWriter{Writer: stdout}
	a := &App{In: stdin, Out: out, Err: stderr, OutIsTerminal: IsTerminal(stdout)}
	root := program(a)
	root.Version, root.SilenceErrors, root.SilenceUsage = Version(), true, true
	root.SetArgs(append([]string{}, args...))
	root.SetOut(out)
	root.SetErr(stderr)
	root.SetFlagErrorFunc(flagError)

	err := root.ExecuteContext(ctx)
	if err == nil && out.err != nil {
		err = Failed(fmt.Errorf("writing the results: %w", out.err))
	}

	var failure *Failure
	switch {
	case ctx.Err() != nil && errors.Is(err, context.Canceled), errors.Is(err, ErrInterrupted):
		fmt.Fprintln(stderr, "Interrupted."+a.AfterInterrupt)
		return StatusInterrupted
	case err == nil:
		return 0
	case errors.Is(err, syscall.EPIPE):
		return statusClosedPipe
	case errors.Is(err, ErrVerdict):
		return statusFailed
	}

	fmt.Fprintf(stderr, "%s: %s\n", root.Name(), prose.Safe(strings.TrimSpace(err.Error())))
	if isMachineFault(err) {
		fmt.Fprintln(stderr, "To see what is missing on this computer, run: nimarena doctor")
	}
	if errors.As(err, &failure) || errors.Is(err, players.ErrMachine) {
		return statusFailed
	}
	return statusBadInput
}

func isMachineFault(err error) bool {
	return errors.Is(err, players.ErrMachine) || errors.Is(err, external.ErrNoToolchain) ||
		errors.Is(err, external.ErrNoSandbox)
}

// An App is one run of a program.
type App struct {
	In             io.Reader
	Out, Err       io.Writer
	OutIsTerminal  bool
	AfterInterrupt string // what to add to "Interrupted."
}

// A Failure is an error that happened while the command ran, and gives exit
// status 1. Any other error means bad usage or bad input, and gives status 2.
type Failure struct{ error }

func (f *Failure) Unwrap() error { return f.error }

// Failed marks an error, unless it is nil, as a [Failure].
func Failed(err error) error {
	if err == nil {
		return nil
	}
	return &Failure{err}
}

// ErrVerdict makes a command fail with no further message, because its result already says why.
var ErrVerdict = errors.New("the check found a fault")

// ErrInterrupted ends a command as Ctrl-C does.
var ErrInterrupted = errors.New("interrupted")

var negativePile = regexp.MustCompile(`^unknown shorthand flag: '\d' in (\S+)`)

func flagError(cmd *cobra.Command, err error) error {
	m := negativePile.FindStringSubmatch(err.Error())
	if m != nil {
		return fmt.Errorf("%s is negative: a pile holds 0 to %d sticks", m[1], nim.MaxPileSize)
	}
	return fmt.Errorf("%w (see %s --help)", err, cmd.CommandPath())
}

// Arguments requires from least to most arguments. Its error shows the command's usage.
func Arguments(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) < least || len(args) > most {
			return fmt.Errorf("got %s; usage: %s", prose.Count(len(args), "argument"), cmd.UseLine())
		}
		return nil
	}
}

// IsTerminal reports whether a stream is a terminal that can move its cursor.
func IsTerminal(stream any) bool {
	f, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(f.Fd())) && os.Getenv("TERM") != "dumb"
}

// Bars returns where progress bars go, or nil if nobody is watching.
func (a *App) Bars() io.Writer {
	if IsTerminal(a.Err) {
		return a.Err
	}
	return nil
}

// Notef tells the user something that is not a result.
func (a *App) Notef(format string, args ...any) {
	fmt.Fprintln(a.Err, prose.Safe(fmt.Sprintf(format, args...)))
}

// Print writes a result as JSON, or else as text.
func (a *App) Print(asJSON bool, result any, text func() string) error {
	if !asJSON {
		fmt.Fprint(a.Out, text())
		return nil
	}
	out := json.NewEncoder(a.Out)
	out.SetIndent("", "  ")
	return Failed(out.Encode(result))
}

// A checkedWriter remembers a failed write, so that each print need not check.
type checkedWriter struct {
	io.Writer
	err error
}

func (w *checkedWriter) Write(p []byte) (int, error) {
	n, err := w.Writer.Write(p)
	if err != nil {
		w.err = err
	}
	return n, err
}
