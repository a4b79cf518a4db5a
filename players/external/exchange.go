package external

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/players/external/internal/guess"
	"github.com/nimarena/nimarena/players/external/internal/process"
	"github.com/nimarena/nimarena/players/external/internal/protocol"
)

const (
	// exitTime is how long a bot gets to exit once its output has ended.
	exitTime = 100 * time.Millisecond
	// forkTime is less than it takes to start a process, so a quicker move needs no look at the caps.
	forkTime = 200 * time.Microsecond
)

// A canceller kills a process if a context ends during an exchange. One serves
// for all exchanges under that context, since making one costs a tenth of a move.
type canceller struct {
	done    <-chan struct{}
	process *process.Process
	tracer  *tracer
	active  atomic.Bool
	release func() bool
}

// begin starts an exchange, which the caller must end.
func (p *Player) begin(ctx context.Context) {
	running := p.process.Load()
	c := p.canceller
	if c == nil || c.done != ctx.Done() || c.process != running {
		if c != nil {
			c.release()
		}
		c = &canceller{done: ctx.Done(), process: running, tracer: p.tracer}
		c.release = context.AfterFunc(ctx, c.cancel)
		p.canceller = c
	}
	c.active.Store(true)
	if ctx.Err() != nil {
		c.cancel()
	}
}

func (c *canceller) cancel() {
	if c.active.Swap(false) {
		c.tracer.ask(c.process)
		c.process.Kill()
	}
}

// end ends an exchange, and the process with it if that was cancelled or fell silent.
func (p *Player) end(ctx context.Context, err error) error {
	if !p.canceller.active.Swap(false) {
		p.stop()
		return context.Cause(ctx)
	}
	if err != nil && errors.Is(err, protocol.ErrSilent) {
		reason := p.exitReason()
		p.diedBefore = p.process.Load().Unread()
		return p.died(reason)
	}
	return err
}

func (p *Player) died(reason string) error {
	p.stop()
	return fmt.Errorf("%w: %s", players.ErrDied, reason)
}

func (p *Player) greet(ctx context.Context) (protocol.Greeting, error) {
	p.hasMoved = false
	p.begin(ctx)
	greeting, err := p.meet()
	return greeting, p.end(ctx, err)
}

// meet greets the bot. At a program's first start it chooses the move, and makes no bot if that is in doubt.
func (p *Player) meet() (g protocol.Greeting, err error) {
	j := p.program.job
	if !p.program.lists || len(j.Calls) > 0 || j.Move.Ref != "" {
		return p.talk.Greet(g, j.Move.Ref)
	}
	g, err = p.talk.List()
	if err != nil {
		return g, err
	}
	j.Move, err = guess.Standard(g.Functions, j.Form)
	if err != nil {
		g.NoBot = err.Error()
	}
	if err != nil || guess.Doubtful(j.Move) {
		return g, nil
	}
	return p.talk.Greet(g, j.Move.Ref)
}

// forgetOutput drops what the bot has printed, which belongs to an earlier call.
func (p *Player) forgetOutput() {
	p.process.Load().Flush()
	p.stdout.reset()
	p.stderr.reset()
}

func (p *Player) ask(ctx context.Context, state []int) (protocol.Answer, error) {
	running := p.process.Load()
	p.forgetOutput()
	p.hasMoved = true

	var began time.Time
	confined := p.program.job.Sandbox != nil
	if confined {
		began = time.Now()
	}
	p.begin(ctx)
	answer, err := p.talk.Ask(state)
	err = p.end(ctx, err)
	if confined && p.process.Load() != nil && time.Since(began) > forkTime && running.Excess() != "" {
		return nil, p.died(running.Excess())
	}
	return answer, err
}

func (p *Player) exitReason() string {
	running := p.process.Load()
	state := running.Exited(exitTime)
	for tries := 0; state == nil && tries < 50; tries++ {
		// On a busy machine even exiting takes long.
		before := running.Delay()
		state = running.Exited(exitTime / 4)
		if running.Delay() <= before {
			break
		}
	}
	running.Flush()
	cause := running.Excess()
	if cause == "" && p.program.launch.Explain != nil {
		cause, _ = p.program.launch.Explain(p.stderr.all())
	}
	if cause != "" {
		return prose.SafeLine(cause, 300)
	}
	if state == nil {
		return "it closed its output before it answered"
	}
	// Bubblewrap reports a signal as a shell does.
	code := state.ExitCode()
	if p.program.job.Sandbox != nil && code > 128 && code < 160 {
		return "signal: " + syscall.Signal(code-128).String()
	}
	return state.String()
}

// A delayer knows how much of the time that has passed was not a program's own.
type delayer interface{ Delay() time.Duration }

// within returns a context that ends when a program has had that much time of its own.
func within(ctx context.Context, running delayer, limit time.Duration) (context.Context, context.CancelFunc) {
	const interval = 50 * time.Millisecond
	limited, cancel := context.WithCancelCause(ctx)
	go func() {
		began := time.Now()
		var first time.Duration
		for look := 0; ; look++ {
			select {
			case <-limited.Done():
				return
			case <-time.After(interval):
			}
			delay := running.Delay()
			if look == 0 {
				first = delay
			}
			if time.Since(began)-(delay-first) >= limit {
				cancel(context.DeadlineExceeded)
			}
		}
	}()
	return limited, func() { cancel(nil) }
}
