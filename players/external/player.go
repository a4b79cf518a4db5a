package external

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"sync/atomic"
	"time"

	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/players/external/internal/process"
	"github.com/nimarena/nimarena/players/external/internal/protocol"
)

var missingFile = regexp.MustCompile(`(?i)no such file`)

// A Player is one process of a [Program], which it starts again after it dies
// or is cancelled. It must be closed.
type Player struct {
	program        *Program
	process        atomic.Pointer[process.Process] // nil if none is running; Delay reads it from another goroutine
	canceller      *canceller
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
	running := p.process.Load()
	if running != nil && (!running.Running() || remake && !p.program.launch.Remakes) {
		p.stop()
	}
	var err error
	if p.process.Load() == nil {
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
	if p.process.Load() == nil {
		if err := p.Prepare(ctx, p.game); err != nil {
			return nil, err
		}
	}
	answer, err := p.ask(ctx, state)
	if err != nil && missingFile.MatchString(err.Error()) {
		return nil, fmt.Errorf("%w %s", err, p.program.job.DataHint(err.Error()))
	}
	if err != nil {
		return nil, err
	}
	return answer.Read(p.program.job.Form, state)
}

// RecentOutput implements [players.OutputKeeper]. It covers the latest move.
func (p *Player) RecentOutput() string {
	running := p.process.Load()
	if running != nil {
		running.Flush()
	}
	stderr := p.stderr.all()
	if running == nil && p.program.launch.Explain != nil {
		_, stderr = p.program.launch.Explain(stderr)
	}
	return lastLines(p.program.job.Unplace(p.stdout.all())) + lastLines(p.program.job.Unplace(stderr))
}

// Delay implements [players.Delayer]. It is 0 on other systems than Linux.
func (p *Player) Delay() time.Duration {
	running := p.process.Load()
	if running == nil {
		return 0
	}
	return running.Delay()
}

// Close ends the bot's input, gives it a moment to exit, and then ends it and
// all that it started.
func (p *Player) Close() error {
	running := p.process.Load()
	if running != nil {
		running.CloseInput()
		running.Exited(exitTime)
		p.stop()
	}
	return nil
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

func (p *Player) launch() error {
	p.stdout.reset()
	p.stderr.reset()
	started, err := p.program.job.Start(p.program.launch, &p.stderr)
	if err != nil {
		return machineFault(err)
	}
	p.process.Store(started)
	p.talk = protocol.New(started, started, &p.stdout)
	return nil
}

func (p *Player) stop() {
	running := p.process.Swap(nil)
	if running != nil {
		p.program.job.Kill(running)
	}
	if p.canceller != nil {
		p.canceller.release()
		p.canceller = nil
	}
}
