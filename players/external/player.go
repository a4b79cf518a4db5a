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

// A Player runs a [Program] in a process of its own. If the process dies or a move is cancelled,
// the Player starts a new process for the next game. The caller must close it.
type Player struct {
	program *Program

	// process is nil if none is running. It is atomic because Delay reads it from another goroutine.
	process        atomic.Pointer[process.Process]
	canceller      *canceller
	tracer         *tracer
	conversation   *protocol.Conversation
	stdout, stderr tail

	game       players.Game
	result     *result // the last game's result, until the process has been told it
	err        error   // why the last call of Move failed
	inListener bool    // whether the process is being told a result
	hasPlayed  bool    // whether the process has been in a game
	hasMoved   bool    // whether the bot's object has been asked for a move
	diedIdle   bool    // whether the last process ended before it read the last request
}

// A result is how a game ended for the bot.
type result struct {
	won   bool
	state []int
}

// Name returns the program's name.
func (p *Player) Name() string { return p.program.name }

// Prepare implements [players.Preparer]. It starts the process, so that starting does not count as
// a move's time.
func (p *Player) Prepare(ctx context.Context, game players.Game) error {
	p.game = game
	if p.program.job.Form.OnePile() && len(game.Start) > 1 {
		return machineFault(needsOnePile(p.program.job.Form))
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

	p.conversation.Announce(game)
	p.hasPlayed = true
	return nil
}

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

// GameOver implements [players.Listener]. The bot receives the result when the Player is next
// prepared or closed.
func (p *Player) GameOver(won bool, state []int) {
	// A program that speaks the protocol itself has no private copy, and may save after any result.
	// So under NoSaving it is told nothing.
	mayListen := !p.program.launch.IsAdapter && !p.program.noSaving
	if p.program.listener != "" || mayListen {
		p.result = &result{won, slices.Clone(state)}
	}
}

// Learns reports whether the bot receives results, or may save when it is closed. A tournament
// gives all the games of such a bot to one Player.
//
// A program that speaks the protocol itself always counts as learning, because there is no way to
// tell.
func (p *Player) Learns() bool { return p.program.details.Learns || !p.program.launch.IsAdapter }

// tellResult sends the last game's result, if it has not been sent. If the bot has a function for
// results, tellResult waits for that to return, so that learning does not count as a move's time.
func (p *Player) tellResult(ctx context.Context) error {
	if p.result == nil {
		return nil
	}

	p.conversation.Over(p.result.won, p.result.state)
	p.result = nil
	if p.program.listener == "" {
		return nil
	}

	p.forgetOutput()
	p.inListener = true
	p.beginExchange(ctx)
	if err := p.endExchange(ctx, p.conversation.AwaitOver()); err != nil {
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
	if p.diedIdle && hadMoved && !p.program.launch.IsAdapter {
		// The program exited after its previous answer. That is no fault in this move, so we ask a
		// new process.
		return p.MoveContext(ctx, state)
	}
	if err != nil {
		return nil, p.withAdvice(err)
	}
	return answer.Read(p.program.job.Form, state)
}

// withAdvice adds what to do about a failed move, if the error shows a common cause.
func (p *Player) withAdvice(err error) error {
	switch {
	case missingFile.MatchString(err.Error()):
		return fmt.Errorf("%w %s", err, p.program.job.DataHint(err.Error()))
	case readsInput.MatchString(err.Error()):
		return fmt.Errorf("%w. Nobody types to a bot, so choose the move without reading input", err)
	}
	return err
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

	output := lastLines(p.program.job.RestorePaths(p.stdout.all())) + lastLines(p.program.job.RestorePaths(stderr))
	switch {
	case p.tracer == nil || p.tracer.found() == "":
		return output
	case p.inListener:
		return output + "[nimarena: it was stuck in " + p.program.listener + ", at " + p.tracer.found() + "]\n"
	}
	return output + "[nimarena: it was stuck at " + p.tracer.found() + "]\n"
}

// Delay returns how long a busy machine has kept the bot from running. The referee does not count
// that as the bot's time. Delay is always 0 on systems other than Linux.
func (p *Player) Delay() time.Duration {
	running := p.process.Load()
	if running == nil {
		return 0
	}
	return running.Delay()
}

// Close ends the bot's input, and gives the bot time to save and exit. Then it kills the bot, and
// every process that the bot started. An error means that the bot failed to handle its last result,
// or failed to save.
//
// A source that learns has [Options].StartTime to exit, and any other bot has 5 seconds. A process
// that has played no game is killed at once, and so is any under [Options].NoSaving.
func (p *Player) Close() error {
	defer p.stop()
	running := p.process.Load()
	if running == nil || !p.hasPlayed || p.program.noSaving || !running.Running() {
		p.result = nil
		return nil
	}

	// Data that is slow to load is slow to save, and stopping the bot halfway would ruin its file.
	closeTime := exitAfterInput
	if p.program.details.Learns {
		closeTime = max(closeTime, p.program.startTime)
	}

	limited, cancel := withTimeLimit(context.Background(), running, closeTime)
	defer cancel()
	defer context.AfterFunc(limited, running.Kill)()

	resultErr := p.tellResult(context.Background())
	if p.process.Load() == nil {
		return resultErr
	}

	p.conversation.Send()
	running.CloseInput()
	err := p.conversation.AwaitOver()
	_, _ = io.Copy(&p.stdout, running) // a bot must not block on what it prints meanwhile
	state := running.Exited(closeTime)

	switch {
	case !p.program.launch.IsAdapter:
		return nil // a program without an adapter may exit however it likes
	case limited.Err() != nil:
		err = fmt.Errorf("it did not finish within %v", closeTime)
	case err != nil && !errors.Is(err, protocol.ErrSilent): // the adapter has said what is wrong
	case state != nil && !state.Success():
		err = errors.New(p.exitReason())
	default:
		return resultErr
	}
	return errors.Join(resultErr, fmt.Errorf("in close: %s", prose.SafeLine(err.Error(), 500)))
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
