package tournament

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/tournament/internal/referee"
	"github.com/nimarena/nimarena/tournament/internal/runner"
	"github.com/nimarena/nimarena/tournament/internal/schedule"
)

// Run plays the games that are left. If ctx ends it returns ctx's error, even in
// the middle of a move: it waits half a second at most to close that player. An
// error that matches [players.ErrMachine] is the machine's failure. After any
// error the games counted so far stand, and Run can be called again.
// Run also returns early, with no error, when a person quits.
func (e *Event) Run(ctx context.Context) error {
	plan := runner.Plan{
		Schedule: e.schedule, Starts: e.starts, Hosts: min(e.setup.hosts(), schedule.GroupSize),
		Rules: e.setup.Rules, Seed: e.setup.Seed, Limits: e.setup.limits(),
		KeepMoves: e.observers != nil || e.habits != nil,
		Workers:   e.setup.Workers, MaxLive: e.setup.MaxLive, Retired: e.scoreboard.Retired,
		CloseFailed: func(player int, warning string) { e.closeFailures.LoadOrStore(player, warning) },
	}

	for i, p := range e.setup.Players {
		if p.New == nil && p.loan == nil {
			return fmt.Errorf("%s has no constructor, so cannot play", p.Name)
		}
		plan.Players = append(plan.Players, runner.Player{New: p.New, Loan: p.loan, Traits: e.traits[i]})
	}

	if err := e.tellObservers(); err != nil || e.scoreboard.Finished() {
		return err
	}
	return runner.Run(ctx, plan, e.scoreboard.Counted(), e.count)
}

// Add counts the next game of the schedule from a record of it. It referees
// the game again, and refuses one that cannot have been played there.
func (e *Event) Add(g Game) error {
	if e.scoreboard.Finished() {
		return errors.New("a game after the end of the event")
	}

	at, number := e.scoreboard.Next(), e.scoreboard.Counted()+1
	names := e.names(at)
	e.start = e.starts.At(at.Game/2, e.start)
	switch {
	case g.Number != number:
		return fmt.Errorf("game %d stands where game %d should be", g.Number, number)
	case g.Players != names:
		return fmt.Errorf("game %d should be %s against %s", g.Number, names[0], names[1])
	case !slices.Equal(g.Start, e.start):
		return fmt.Errorf("game %d should start from %s", g.Number, prose.Piles(e.start))
	}

	o := referee.Outcome{Winner: g.Winner, Moves: g.Moves, Forfeit: referee.Sanitized(g.Forfeit)}
	if err := e.replay.Replay(g.Start, names, &o); err != nil {
		return fmt.Errorf("game %d: %w", g.Number, err)
	}

	due, isDue := e.scoreboard.Unplayed()
	unplayed := o.Forfeit != nil && o.Forfeit.Unplayed
	wrongOutcome := unplayed && (o.Winner != due.Winner || o.Length > 0)
	if unplayed != isDue || wrongOutcome {
		return fmt.Errorf("game %d does not agree with who was retired", g.Number)
	}
	_, err := e.count([]referee.Outcome{o})
	return err
}

// count enters the outcomes that come next, and reports whether more are wanted.
func (e *Event) count(outcomes []referee.Outcome) (more bool, err error) {
	defer func() { e.progress.Store(int64(e.scoreboard.Counted())) }()
	for i := 0; i < len(outcomes) && !e.scoreboard.Finished() && err == nil; i++ {
		at := e.scoreboard.Next()
		e.scoreboard.Add(&outcomes[i])
		if e.habits != nil {
			e.start = e.starts.At(at.Game/2, e.start)
			e.habits.Add(at.Game%2, e.start, &outcomes[i])
		}

		if e.observers != nil {
			e.latest = Game{
				Number: e.scoreboard.Counted(), Seed: e.setup.Seed,
				Players: e.names(at), Start: e.starts.At(at.Game/2, nil),
				Moves: outcomes[i].Moves, Winner: outcomes[i].Winner, Forfeit: outcomes[i].Forfeit,
			}
			e.pending = e.observers
			err = e.tellObservers()
		}
	}
	return !e.scoreboard.Finished(), err
}

// tellObservers gives the latest game to each observer that has not had it. The
// game is counted already, so each gets it exactly once, even if one of them
// fails or panics and Run is called again.
func (e *Event) tellObservers() (err error) {
	for len(e.pending) > 0 {
		observe := e.pending[0]
		e.pending = e.pending[1:]
		err = cmp.Or(err, observe(e.latest))
	}
	return err
}

func (e *Event) names(at schedule.Slot) [2]string {
	seated := e.schedule.Seated(at)
	return [2]string{e.setup.Players[seated[0]].Name, e.setup.Players[seated[1]].Name}
}
