package external

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"github.com/nimarena/nimarena/players/external/internal/process"
	"github.com/nimarena/nimarena/players/external/internal/protocol"
)

// forkTime is less than it takes to start a process. A move that is quicker than this has started
// none, so the sandbox's limits need no check after it.
const forkTime = 200 * time.Microsecond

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

	if errors.Is(err, protocol.ErrSilent) {
		death := p.causeOfDeath()
		p.diedIdle = p.process.Load().Unread()
		p.stop()
		return death
	}
	return err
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
		death := &deathError{cause: running.ExceededLimit()}
		p.stop()
		return nil, death
	}
	return answer, err
}
