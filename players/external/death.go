package external

import (
	"fmt"
	"os"
	"syscall"
	"time"

	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/players/external/internal/process"
)

// exitTime is how long a bot gets to exit once its output has ended.
const exitTime = 100 * time.Millisecond

// died cleans up after a process that has died, and returns the error for that.
func (p *Player) died(reason string) error {
	p.stop()
	return fmt.Errorf("%w: %s", players.ErrDied, reason)
}

// exitReason says why the bot's output has ended, such as "out of memory" or "exit status 1".
func (p *Player) exitReason() string {
	running := p.process.Load()
	state := awaitExit(running)
	running.Flush()
	cause := running.ExceededLimit()
	if cause == "" && p.program.launch.Explain != nil {
		cause, _ = p.program.launch.Explain(p.stderr.all())
	}
	if cause != "" {
		return prose.SafeLine(cause, 300)
	}
	if state == nil {
		return "it closed its output before it answered"
	}

	// Bubblewrap reports a signal as a shell does: the exit code is 128 plus the signal's number.
	code := state.ExitCode()
	if p.program.job.Sandbox != nil && code > 128 && code < 160 {
		return "signal: " + syscall.Signal(code-128).String()
	}
	if state.Success() {
		return "exit status 0, so the bot ended by itself before it answered"
	}
	return state.String()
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
