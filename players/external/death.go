package external

import (
	"errors"
	"os"
	"syscall"
	"time"

	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/players/external/internal/process"
)

// exitTime is how long a bot gets to exit once its output has ended.
const exitTime = 100 * time.Millisecond

// A deathError says why a bot's process ended, or closed its output, before it answered. It matches
// [players.ErrDied].
type deathError struct {
	cause string // such as "out of memory" or "exit status 1"
	// exited is set if the program exited, and nothing is known but its exit status.
	exited bool
}

func (e *deathError) Error() string {
	if e.exited {
		return "the program ended before it answered (" + e.cause + ")"
	}
	return e.cause
}

func (e *deathError) Unwrap() error { return players.ErrDied }

// isExit reports whether an error means that a program exited, with no known cause such as a lack of memory.
func isExit(err error) bool {
	var death *deathError
	return errors.As(err, &death) && death.exited
}

// causeOfDeath says why the bot's output has ended.
func (p *Player) causeOfDeath() *deathError {
	running := p.process.Load()
	state := awaitExit(running)
	running.Flush()

	cause := running.ExceededLimit()
	if cause == "" && p.program.launch.Explain != nil {
		cause, _ = p.program.launch.Explain(p.stderr.all())
	}
	if cause != "" {
		return &deathError{cause: prose.SafeLine(cause, 300)}
	}
	if state == nil {
		return &deathError{cause: "it closed its output before it answered"}
	}

	// Bubblewrap reports a signal as a shell does: the exit code is 128 plus the signal's number.
	code := state.ExitCode()
	if p.program.job.Sandbox != nil && code > 128 && code < 160 {
		return &deathError{cause: "signal: " + syscall.Signal(code-128).String()}
	}
	return &deathError{cause: state.String(), exited: state.Exited()}
}

// awaitExit gives a process a moment to exit, and returns its state. It returns nil if the process
// is still running.
func awaitExit(running *process.Process) *os.ProcessState {
	const maxExtensions = 50
	state := running.Exited(exitTime)

	// We keep waiting for as long as a busy machine keeps the process from exiting.
	for i := 0; state == nil && i < maxExtensions; i++ {
		before := running.Delay()
		state = running.Exited(exitTime / 4)
		if running.Delay() <= before {
			break
		}
	}
	return state
}
