package referee

import (
	"errors"
	"fmt"
	"path"
	"runtime"
	"strings"

	"github.com/nimarena/nimarena/internal/prose"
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
	Kind     string
	State    []int
	Answer   []int // an illegal answer, if it was a list of numbers
	Err      error // why, to match on; nil for a timeout, and in a record
	Reason   string
	Output   string
	Died     bool // the player's process is gone
	Unplayed bool // the player had been retired
}

// Strike reports whether the fault counts towards retirement.
func (f *Fault) Strike() bool { return f.Kind == Timeout || f.Died }

// Strikes counts one player's strikes in a row.
type Strikes int

// Add counts the player's latest fault, or nil if it did well.
func (s *Strikes) Add(f *Fault) {
	if f != nil && f.Strike() {
		*s++
	} else {
		*s = 0
	}
}

func newFault(kind string, err error) *Fault {
	reason := prose.SafeLine(err.Error(), LongestReason)
	return &Fault{Kind: kind, Err: err, Reason: reason, Died: errors.Is(err, players.ErrDied)}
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
