package external

import (
	"context"
	"errors"
	"fmt"
	"syscall"
	"time"

	"github.com/nimarena/nimarena/internal/plain"
	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/players/external/internal/process"
	"github.com/nimarena/nimarena/players/external/internal/protocol"
)

// exitTime is how long a bot gets to exit once its input or output has ended.
const exitTime = 100 * time.Millisecond

// A Player is one process of a [Program], which it starts again after it dies
// or is cancelled. It must be closed.
type Player struct {
	program        *Program
	process        *process.Process // nil if none is running
	talk           *protocol.Conversation
	game           players.Game
	hasMoved       bool // since the bot's object was made
	stdout, stderr tail
}

// Name returns the program's name.
func (p *Player) Name() string { return p.program.name }

// Prepare implements [players.Preparer]. Starting the process happens here, outside the move time.
func (p *Player) Prepare(ctx context.Context, game players.Game) error {
	p.game = game
	if p.program.job.Form.OnePile() && len(game.Start) > 1 {
		return machineFault(fmt.Errorf("the answer form %s needs a game of one pile", p.program.job.Form))
	}
	remake := p.program.fresh && p.hasMoved
	if p.process != nil && (!p.process.Running() || remake && !p.program.launch.Remakes) {
		p.stop()
	}
	var err error
	if p.process == nil {
		err = p.restart(ctx)
	} else if remake {
		_, err = p.greet(ctx)
	}
	if err != nil {
		return err
	}
	p.talk.Announce(game)
	return nil
}

// Move implements [players.NimPlayer]. It has no time limit, and returns nil if the bot fails.
func (p *Player) Move(state []int) []int {
	next, _ := p.MoveContext(context.Background(), state)
	return next
}

// MoveContext implements [players.ContextMover]. When ctx ends, so does the process.
func (p *Player) MoveContext(ctx context.Context, state []int) ([]int, error) {
	if p.process == nil {
		if err := p.Prepare(ctx, p.game); err != nil {
			return nil, err
		}
	}
	answer, err := p.ask(ctx, state)
	if err != nil {
		return nil, err
	}
	return answer.Read(p.program.job.Form, state)
}

// RecentOutput implements [players.OutputKeeper]. It covers the latest move.
func (p *Player) RecentOutput() string {
	if p.process != nil {
		p.process.Flush()
	}
	stderr := p.stderr.all()
	if p.process == nil && p.program.launch.Explain != nil {
		_, stderr = p.program.launch.Explain(stderr)
	}
	return lastLines(p.program.job.Unplace(p.stdout.all())) + lastLines(p.program.job.Unplace(stderr))
}

// Close ends the bot's input, gives it a moment to exit, and then ends it and
// all that it started.
func (p *Player) Close() error {
	if p.process != nil {
		_ = p.process.In.Close() // it may be dead already
		p.process.Exited(exitTime)
		p.stop()
	}
	return nil
}

func (p *Player) ask(ctx context.Context, state []int) (protocol.Answer, error) {
	// What the bot printed before belongs to another position.
	p.process.Flush()
	p.stdout.reset()
	p.stderr.reset()
	p.hasMoved = true
	unwatch := context.AfterFunc(ctx, p.process.Kill)
	answer, err := p.talk.Ask(state)
	return answer, p.settle(ctx, unwatch, err)
}

// restart starts a program that has started before. If it now dies, that may be the machine's doing.
func (p *Player) restart(ctx context.Context) error {
	if err := p.launch(); err != nil {
		return err
	}
	_, err := p.greet(ctx)
	if !errors.Is(err, players.ErrDied) {
		return err
	}
	if err := p.program.checkMachine(ctx); err != nil {
		return machineFault(err)
	}
	return err
}

func (p *Player) startWithin(ctx context.Context, limit time.Duration) (protocol.Greeting, error) {
	if err := p.launch(); err != nil {
		return protocol.Greeting{}, err
	}
	limited, cancel := p.within(ctx, limit)
	defer cancel()
	return p.greet(limited)
}

// within returns a context that ends when the running process has had that much time.
func (p *Player) within(ctx context.Context, limit time.Duration) (context.Context, context.CancelFunc) {
	return context.WithTimeout(ctx, limit)
}

func (p *Player) launch() error {
	p.stdout.reset()
	p.stderr.reset()
	started, err := p.program.job.Start(p.program.launch, &p.stderr)
	if err != nil {
		return machineFault(err)
	}
	p.process = started
	p.talk = protocol.New(started.In, started, &p.stdout)
	return nil
}

func (p *Player) greet(ctx context.Context) (protocol.Greeting, error) {
	p.hasMoved = false
	unwatch := context.AfterFunc(ctx, p.process.Kill)
	greeting, err := p.talk.Greet()
	return greeting, p.settle(ctx, unwatch, err)
}

// settle ends an exchange, and the process with it if that was cancelled or fell silent.
func (p *Player) settle(ctx context.Context, unwatch func() bool, err error) error {
	if !unwatch() {
		p.stop()
		return ctx.Err()
	}
	if err != nil && errors.Is(err, protocol.ErrSilent) {
		err = fmt.Errorf("%w: %s", players.ErrDied, p.exitReason())
		p.stop()
	}
	return err
}

func (p *Player) exitReason() string {
	state := p.process.Exited(exitTime)
	p.process.Flush()
	if p.program.launch.Explain != nil {
		cause, _ := p.program.launch.Explain(p.stderr.all())
		if cause != "" {
			return plain.Line(cause, 300)
		}
	}
	if state == nil {
		return "it closed its output"
	}
	// Bubblewrap reports a signal as a shell does.
	code := state.ExitCode()
	if p.program.job.Sandbox != nil && code > 128 && code < 160 {
		return "signal: " + syscall.Signal(code-128).String()
	}
	return state.String()
}

func (p *Player) stop() {
	if p.process != nil {
		p.program.job.Kill(p.process)
		p.process = nil
	}
}
