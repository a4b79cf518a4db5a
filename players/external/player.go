package external

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/players/external/internal/process"
	"github.com/nimarena/nimarena/players/external/internal/protocol"
)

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

// missingFile matches the error that each language gives for a file that does not exist.
var missingFile = regexp.MustCompile(`(?i)no such file`)

// lacksSelf matches Python's error for a method move that has no parameter self.
var lacksSelf = regexp.MustCompile(`\bmove\(\) takes 1 positional argument but 2 were given`)

// withAdvice adds what to do about a failed move, if the error shows a common cause.
func (p *Player) withAdvice(err error) error {
	advice := ""
	switch {
	case isExit(err) && p.program.launch.IsAdapter:
		advice = "If your move calls exit, make it return the piles instead"
	case missingFile.MatchString(err.Error()):
		advice = strings.TrimSuffix(p.program.job.DataHint(err.Error()), ".")
	case readsInput.MatchString(err.Error()):
		advice = "Nobody types to a bot, so choose the move without reading input"
	case lacksSelf.MatchString(err.Error()):
		advice = "In a class, a method's first parameter must be self, as in def move(self, state)"
	}

	if advice == "" {
		return err
	}
	return fmt.Errorf("%w. %s", err, advice)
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

	job := p.program.job
	return lastLines(job.RestorePaths(p.stdout.all())) + lastLines(job.RestorePaths(stderr)) + p.stuckNote()
}

// stuckNote returns a line that says where the bot was when it was stopped, or "" if that is unknown.
func (p *Player) stuckNote() string {
	switch {
	case p.tracer == nil || p.tracer.found() == "":
		return ""
	case p.inListener:
		return "[nimarena: it was stuck in " + p.program.listener + ", at " + p.tracer.found() + "]\n"
	}
	return "[nimarena: it was stuck at " + p.tracer.found() + "]\n"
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
