package external

import (
	"context"
	"errors"
	"time"

	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/players/external/internal/guess"
	"github.com/nimarena/nimarena/players/external/internal/protocol"
)

// keepRunning starts a process unless one is running.
func (p *Player) keepRunning(ctx context.Context) error {
	running := p.process.Load()
	if running != nil && running.Running() {
		return nil
	}
	p.stop()
	return p.restart(ctx)
}

// remake replaces the bot's object with a new one. If the adapter cannot do that, remake replaces
// the whole process.
func (p *Player) remake(ctx context.Context) error {
	if !p.program.launch.CanRemake {
		// A failure to save is not a forfeit. It is reported when the player is closed for the last
		// time.
		_ = p.Close()
		return p.restart(ctx)
	}
	_, err := p.greet(ctx)
	return err
}

// restart starts a program that is known to start. If it dies this time, restart checks whether the
// machine is at fault.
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

// startWithin starts a process, and waits up to limit for its greeting.
func (p *Player) startWithin(ctx context.Context, limit time.Duration) (protocol.Greeting, error) {
	if err := p.launch(); err != nil {
		return protocol.Greeting{}, err
	}
	limited, cancel := withTimeLimit(ctx, p.process.Load(), limit)
	defer cancel()
	return p.greet(limited)
}

// launch starts a process, and sends it nothing yet.
func (p *Player) launch() error {
	p.stdout.reset()
	p.stderr.reset()
	p.tracer = &tracer{program: p.program, to: &p.stderr}
	p.diedIdle = false
	p.inListener = false

	started, err := p.program.job.Start(p.program.launch, p.tracer)
	if err != nil {
		return machineFault(err)
	}

	p.process.Store(started)
	p.hasPlayed = false
	p.conversation = protocol.New(started, started, &p.stdout)
	return nil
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

// stop kills the process, if there is one, without letting it save.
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
