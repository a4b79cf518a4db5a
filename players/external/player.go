package external

import (
	"context"
	"errors"
	"fmt"
	"os"
	"syscall"
	"time"

	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/players/external/internal/process"
)

// exitTime is how long a bot gets to exit once its input or output has ended.
const exitTime = 100 * time.Millisecond

// A Player is one process of a [Program], which it starts again after it dies
// or is cancelled. It must be closed.
type Player struct {
	program        *Program
	process        *process.Process // nil if none is running
	talk           *conversation
	game           players.Game
	stdout, stderr tail
}

// Name returns the program's name.
func (p *Player) Name() string { return p.program.name }

// Prepare implements [players.Preparer]. Starting the process happens here, outside the move time.
func (p *Player) Prepare(ctx context.Context, game players.Game) error {
	p.game = game
	if p.process != nil && !p.process.Running() {
		p.stop()
	}
	if p.process == nil {
		if _, err := p.start(ctx); err != nil {
			return err
		}
	}
	// What the bot printed before belongs to another game, or to none.
	p.process.Flush()
	p.stdout.reset()
	p.stderr.reset()
	p.talk.announce(game)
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
	unwatch := context.AfterFunc(ctx, p.process.Kill)
	next, err := p.talk.ask(state)
	return next, p.settle(ctx, unwatch, err)
}

// RecentOutput implements [players.OutputKeeper].
func (p *Player) RecentOutput() string {
	if p.process != nil {
		p.process.Flush()
	}
	return p.stdout.String() + p.stderr.String()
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

func (p *Player) start(ctx context.Context) (name string, err error) {
	p.stdout.reset()
	p.stderr.reset()
	if p.process, err = p.program.builder.start(p.program.launch, &p.stderr); err != nil {
		return "", fmt.Errorf("%w: %w", players.ErrDied, err)
	}
	p.talk = newConversation(p.process.In, p.process, &p.stdout)
	unwatch := context.AfterFunc(ctx, p.process.Kill)
	name, err = p.talk.greet()
	return name, p.settle(ctx, unwatch, err)
}

// settle ends an exchange, and the process with it if that was cancelled or fell silent.
func (p *Player) settle(ctx context.Context, unwatch func() bool, err error) error {
	if !unwatch() {
		p.stop()
		return ctx.Err()
	}
	if errors.Is(err, errSilent) {
		err = fmt.Errorf("%w: %s", players.ErrDied, p.epitaph(p.process.Exited(exitTime)))
		p.stop()
	}
	return err
}

func (p *Player) epitaph(state *os.ProcessState) string {
	if state == nil {
		return "it closed its output"
	}
	// Bubblewrap reports a signal as a shell does.
	if code := state.ExitCode(); p.program.builder.sandbox != nil && code > 128 && code < 160 {
		return "signal: " + syscall.Signal(code-128).String()
	}
	return state.String()
}

func (p *Player) stop() {
	p.program.builder.kill(p.process)
	p.process = nil
}
