package referee

import (
	"errors"
	"fmt"
	"path"
	"runtime"
	"strings"

	"github.com/nimarena/nimarena/internal/plain"
	"github.com/nimarena/nimarena/players"
)

// The kinds of Fault.
const (
	Illegal = "illegal"
	Crash   = "crash"
	Timeout = "timeout"
	Quit    = "quit"
)

// RetireAfter is how many timeouts or process deaths in a row retire a player.
const RetireAfter = 10

// LongestReason is in characters.
const LongestReason = 500

// A Fault is a player's failure to give a legal move.
type Fault struct {
	Kind   string
	Answer []int // an illegal answer, if it was a list of numbers
	Err    error // why, to match on; nil for a timeout
	Reason string
	Output string
}

// Died reports whether the player's process is gone.
func (f *Fault) Died() bool { return errors.Is(f.Err, players.ErrDied) }

// Strike reports whether the fault counts towards retirement.
func (f *Fault) Strike() bool { return f.Kind == Timeout || f.Died() }

func newFault(kind string, err error) *Fault {
	return &Fault{Kind: kind, Err: err, Reason: plain.Line(err.Error(), LongestReason)}
}

// failure classifies an error that a player returned.
func failure(err error) *Fault {
	switch {
	case errors.Is(err, players.ErrQuit):
		return newFault(Quit, err)
	case errors.Is(err, players.ErrBadAnswer):
		return newFault(Illegal, err)
	default:
		return newFault(Crash, err)
	}
}

// panicSite, called while a panic unwinds, names the line that raised it.
func panicSite() string {
	var callers [32]uintptr
	frames := runtime.CallersFrames(callers[:runtime.Callers(3, callers[:])])
	for more := true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		if !strings.HasPrefix(frame.Function, "runtime.") && !strings.HasPrefix(frame.Function, "internal/") {
			return fmt.Sprintf(" (%s:%d)", path.Base(frame.File), frame.Line)
		}
	}
	return ""
}
