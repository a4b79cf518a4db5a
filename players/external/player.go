package external

import (
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"sync/atomic"
	"time"

	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/players/external/internal/process"
	"github.com/nimarena/nimarena/players/external/internal/protocol"
)

var missingFile = regexp.MustCompile(`(?i)no such file`)

// exitAfterInput is how long a bot gets to exit once its input has ended, unless it is known to learn.
const exitAfterInput = 5 * time.Second

// A Player is one process of a [Program], which it starts again after it dies
// or is cancelled. It must be closed.
type Player struct {
	program        *Program
	process        atomic.Pointer[process.Process] // nil if none is running; Delay reads it from another goroutine
	canceller      *canceller
	tracer         *tracer
	talk           *protocol.Conversation
	game           players.Game
	result         *result // that its process has not been told yet
	err            error   // of the last Move
	inListener     bool    // its process is being told a result
	hasPlayed      bool    // since its process started
	hasMoved       bool    // since the bot's object was made
	diedBefore     bool    // its last process ended without reading the last request
	stdout, stderr tail
}

type result struct {
	won   bool
	state []int
}

// Name returns the program's name.
func (p *Player) Name() string { return p.program.name }

// Prepare implements [players.Preparer]. Starting the process happens here, outside the move time.
func (p *Player) Prepare(ctx context.Context, game players.Game) error {
	p.game = game
	if p.program.job.Form.OnePile() && len(game.Start) > 1 {
		return machineFault(fmt.Errorf("an answer of the form %s names no row, so it needs a game of one pile",
			p.program.job.Form))
	}
	if err := p.keepRunning(ctx); err != nil {
		return err
	}
	if err := p.tellResult(ctx); err != nil {
		return err
	}
	if p.program.fresh && p.hasMoved {
		if err := p.remake(ctx); err != nil {
			return err
		}
	}
	p.talk.Announce(game)
	p.hasPlayed = true
	return nil
}

func (p *Player) keepRunning(ctx context.Context) error {
	running := p.process.Load()
	if running != nil && running.Running() {
		return nil
	}
	p.stop()
	return p.restart(ctx)
}

// remake makes the bot's object anew, or else its whole process.
func (p *Player) remake(ctx context.Context) error {
	if !p.program.launch.Remakes {
		_ = p.Close() // a failure to save is no forfeit, and shows when the player is closed for good
		return p.restart(ctx)
	}
	_, err := p.greet(ctx)
	return err
}

// GameOver implements [players.Listener]. The bot is told when it is next prepared, or closed.
func (p *Player) GameOver(won bool, state []int) {
	// A program that speaks the protocol itself has no private copy, and may save whenever it is told a result.
	mayListen := !p.program.launch.Adapter && !p.program.noSaving
	if p.program.listener != "" || mayListen {
		p.result = &result{won, slices.Clone(state)}
	}
}

// Learns reports whether the bot is told of results, or may save when it is closed. A tournament then gives
// all its games to one Player. That cannot be seen in a program that speaks the protocol itself, so it counts too.
func (p *Player) Learns() bool { return p.program.details.Learns || !p.program.launch.Adapter }

// tellResult waits for an adapter's bot to learn from the result, so that this is no part of a move's time.
func (p *Player) tellResult(ctx context.Context) error {
	if p.result == nil {
		return nil
	}
	p.talk.Over(p.result.won, p.result.state)
	p.result = nil
	if p.program.listener == "" {
		return nil
	}
	p.forgetOutput()
	p.inListener = true
	p.begin(ctx)
	if err := p.end(ctx, p.talk.AwaitOver()); err != nil {
		return fmt.Errorf("in %s: %w", p.program.listener, err)
	}
	p.inListener = false
	return nil
}

// Move implements [players.NimPlayer]. It has no time limit, and returns nil if the bot fails.
func (p *Player) Move(state []int) []int {
	next, err := p.MoveContext(context.Background(), state)
	p.err = err
	return next
}

// Err returns why the last call of Move failed, or nil.
func (p *Player) Err() error { return p.err }

// MoveContext implements [players.ContextMover]. When ctx ends, so does the process.
func (p *Player) MoveContext(ctx context.Context, state []int) ([]int, error) {
	if p.process.Load() == nil {
		if err := p.Prepare(ctx, p.game); err != nil {
			return nil, err
		}
	}
	hadMoved := p.hasMoved
	answer, err := p.ask(ctx, state)
	if p.diedBefore && hadMoved && !p.program.launch.Adapter {
		return p.MoveContext(ctx, state) // its end belongs to the answer before, so a new process is asked
	}
	if err != nil && missingFile.MatchString(err.Error()) {
		return nil, fmt.Errorf("%w %s", err, p.program.job.DataHint(err.Error()))
	}
	if err != nil {
		return nil, err
	}
	return answer.Read(p.program.job.Form, state)
}

// RecentOutput returns the last lines that the bot printed during its latest
// move. It ends with the line at which a bot was stopped, if that is known.
func (p *Player) RecentOutput() string {
	running := p.process.Load()
	if running != nil {
		running.Flush()
	}
	stderr := p.stderr.all()
	if running == nil && p.program.launch.Explain != nil {
		_, stderr = p.program.launch.Explain(stderr)
	}
	output := lastLines(p.program.job.Unplace(p.stdout.all())) + lastLines(p.program.job.Unplace(stderr))
	switch {
	case p.tracer == nil || p.tracer.found() == "":
		return output
	case p.inListener:
		return output + "[nimarena: it was stuck in " + p.program.listener + ", at " + p.tracer.found() + "]\n"
	}
	return output + "[nimarena: it was stuck at " + p.tracer.found() + "]\n"
}

// Delay returns how long a busy machine has kept the bot from running, which
// the referee does not count as its time. It is 0 on other systems than Linux.
func (p *Player) Delay() time.Duration {
	running := p.process.Load()
	if running == nil {
		return 0
	}
	return running.Delay()
}

// Close ends the bot's input, gives it time to save and exit, and then ends it and all that
// it started. A source that learns has [Options].StartTime for that, and any other bot has 5 seconds.
// A process that was in no game is just ended, and so is any under [Options].NoSaving.
// The error is the bot's own: it failed to take the last result, or to save.
func (p *Player) Close() error {
	defer p.stop()
	running := p.process.Load()
	if running == nil || !p.hasPlayed || p.program.noSaving || !running.Running() {
		p.result = nil
		return nil
	}

	// What a bot takes long to load, it takes long to save, and to stop it halfway would ruin the file.
	closeTime := exitAfterInput
	if p.program.details.Learns {
		closeTime = max(closeTime, p.program.startTime)
	}
	limited, cancel := within(context.Background(), running, closeTime)
	defer cancel()
	defer context.AfterFunc(limited, running.Kill)()
	told := p.tellResult(context.Background())
	if p.process.Load() == nil {
		return told
	}
	p.talk.Send()
	running.CloseInput()
	err := p.talk.AwaitOver()
	_, _ = io.Copy(&p.stdout, running) // a bot must not block on what it prints meanwhile
	state := running.Exited(closeTime)
	switch {
	case !p.program.launch.Adapter:
		return nil // any program may end as it likes when its input does
	case limited.Err() != nil:
		err = fmt.Errorf("it did not finish within %v", closeTime)
	case err != nil && !errors.Is(err, protocol.ErrSilent): // the adapter has said what is wrong
	case state != nil && !state.Success():
		err = errors.New(p.exitReason())
	default:
		return told
	}
	return errors.Join(told, fmt.Errorf("in close: %s", prose.SafeLine(err.Error(), 500)))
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
	limited, cancel := within(ctx, p.process.Load(), limit)
	defer cancel()
	return p.greet(limited)
}

func (p *Player) launch() error {
	p.stdout.reset()
	p.stderr.reset()
	p.tracer = &tracer{program: p.program, to: &p.stderr}
	p.diedBefore = false
	p.inListener = false
	started, err := p.program.job.Start(p.program.launch, p.tracer)
	if err != nil {
		return machineFault(err)
	}
	p.process.Store(started)
	p.hasPlayed = false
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
