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
	// forkTime is less than it takes to start a process. A move that is quicker than this has
	// started none, so the sandbox's limits need no check after it.
	forkTime = 200 * time.Microsecond
)

// A canceller kills a process if a context ends during an exchange, which is one request and its
// answer. Making a canceller costs a tenth of a move, so it is reused while the context and the
// process stay the same.
type canceller struct {
	done    <-chan struct{}
	process *process.Process
	tracer  *tracer
	active  atomic.Bool // whether an exchange is in progress
	release func() bool // the function that stops watching the context
}

// beginExchange starts an exchange. The caller must finish it with endExchange.
func (p *Player) beginExchange(ctx context.Context) {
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

// cancel asks the process where it is stuck, and then kills it. Between exchanges it does nothing.
func (c *canceller) cancel() {
	if c.active.Swap(false) {
		c.tracer.ask(c.process)
		c.process.Kill()
	}
}

// endExchange finishes an exchange whose error was err. If the exchange was cancelled, or the bot's
// output has ended, it stops the process and returns the reason.
func (p *Player) endExchange(ctx context.Context, err error) error {
	if !p.canceller.active.Swap(false) {
		p.stop()
		return context.Cause(ctx)
	}
	if err != nil && errors.Is(err, protocol.ErrSilent) {
		reason := p.exitReason()
		p.diedIdle = p.process.Load().Unread()
		return p.died(reason)
	}
	return err
}

// died cleans up after a process that has died, and returns the error for that.
func (p *Player) died(reason string) error {
	p.stop()
	return fmt.Errorf("%w: %s", players.ErrDied, reason)
}

// greet is the first exchange with a process, in which the adapter creates the bot.
func (p *Player) greet(ctx context.Context) (protocol.Greeting, error) {
	p.hasMoved = false
	p.beginExchange(ctx)
	greeting, err := p.handshake()
	return greeting, p.endExchange(ctx, err)
}

// handshake has the adapter create the bot and tell its name.
//
// At a program's first start the move is not known yet. So handshake first asks for a list of the
// bot's functions, and picks the standard move. If there is none, or it is suspect, no bot is
// created.
func (p *Player) handshake() (greeting protocol.Greeting, err error) {
	job := p.program.job
	moveIsChosen := len(job.Calls) > 0 || job.Move.Ref != ""
	if moveIsChosen || !p.program.canList {
		return p.conversation.Greet(greeting, job.Move.Ref)
	}

	greeting, err = p.conversation.List()
	if err != nil {
		return greeting, err
	}

	job.Move, err = guess.Standard(greeting.Functions, job.Form)
	if err != nil {
		greeting.NoBot = err.Error()
	}
	if err != nil || guess.IsSuspect(job.Move) {
		return greeting, nil
	}
	return p.conversation.Greet(greeting, job.Move.Ref)
}

// forgetOutput drops what the bot has printed, which belongs to an earlier call.
func (p *Player) forgetOutput() {
	p.process.Load().Flush()
	p.stdout.reset()
	p.stderr.reset()
}

// ask sends the bot a position, and returns its answer.
func (p *Player) ask(ctx context.Context, state []int) (protocol.Answer, error) {
	running := p.process.Load()
	p.forgetOutput()
	p.hasMoved = true

	var began time.Time
	confined := p.program.job.Sandbox != nil
	if confined {
		began = time.Now()
	}

	p.beginExchange(ctx)
	answer, err := p.conversation.Ask(state)
	err = p.endExchange(ctx, err)

	mayHaveForked := confined && p.process.Load() != nil && time.Since(began) > forkTime
	if mayHaveForked && running.ExceededLimit() != "" {
		return nil, p.died(running.ExceededLimit())
	}
	return answer, err
}

// exitReason says why the bot's output has ended, such as "out of memory" or "exit status 1".
func (p *Player) exitReason() string {
	running := p.process.Load()
	state := running.Exited(exitTime)
	for tries := 0; state == nil && tries < 50; tries++ {
		// We keep waiting for as long as a busy machine keeps the process from exiting.
		before := running.Delay()
		state = running.Exited(exitTime / 4)
		if running.Delay() <= before {
			break
		}
	}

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

// A delayer knows for how long a program was kept waiting, through no fault of its own.
type delayer interface{ Delay() time.Duration }

// withTimeLimit returns a context that ends when a program has used up limit. Delays do not count.
func withTimeLimit(ctx context.Context, running delayer, limit time.Duration) (context.Context, context.CancelFunc) {
	const interval = 50 * time.Millisecond
	limited, cancel := context.WithCancelCause(ctx)
	go func() {
		began := time.Now()
		var initialDelay time.Duration
		for check := 0; ; check++ {
			select {
			case <-limited.Done():
				return
			case <-time.After(interval):
			}

			delay := running.Delay()
			if check == 0 {
				initialDelay = delay
			}
			if time.Since(began)-(delay-initialDelay) >= limit {
				cancel(context.DeadlineExceeded)
			}
		}
	}()
	return limited, func() { cancel(nil) }
}
