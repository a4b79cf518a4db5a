package tournament

import (
	"cmp"
	"context"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/tournament/internal/referee"
	"github.com/nimarena/nimarena/tournament/internal/schedule"
	"github.com/nimarena/nimarena/tournament/internal/stats"
)

// An Event is a match or a tournament: a schedule, and the games of it that
// have been played. Games count strictly in schedule order, so the result is
// the same with any number of workers.
//
// Only [Event.Progress] may be called while [Event.Run] is running.
type Event struct {
	setup      Setup
	warnings   []Warning
	traits     []referee.Traits
	schedule   *schedule.Schedule
	starts     *schedule.Starts
	scoreboard *stats.Scoreboard
	habits     *stats.Habits // set only in a match whose replays are too few to show that nobody varies
	progress   atomic.Int64

	closeFailures sync.Map // the first warning about each player, by its index

	observers []func(Game) error
	latest    Game               // the game that was counted last
	pending   []func(Game) error // the observers that have not had it yet

	// Add reuses these from game to game.
	replay referee.Game
	start  []int
}

// New checks a set-up and returns its event, with no game played yet. Entrants
// need no constructor if the event is only given games by [Event.Add].
func New(ctx context.Context, setup Setup) (*Event, error) {
	e := &Event{setup: setup.clone()}
	s := &e.setup
	s.fillDefaults()
	if err := s.validate(); err != nil {
		return nil, err
	}
	if err := e.chooseStarts(); err != nil {
		return nil, err
	}

	e.evenOutGames()
	if err := e.meetPlayers(ctx); err != nil {
		return nil, err
	}

	for i, w := range s.Warnings {
		s.Warnings[i] = Warning{prose.SafeName(w.Kind), prose.Safe(w.Text)}
	}

	var decided func(pairs [3]int) bool
	if s.SPRT != nil {
		decided = func(pairs [3]int) bool { return s.SPRT.result(pairs).Decision != undecided }
	}

	e.schedule = schedule.New(len(s.Players), s.hosts(), s.Games)
	e.scoreboard = stats.New(e.schedule, e.starts, len(s.Players), decided)
	e.replay.Rules = s.Rules
	if s.OnGame != nil {
		e.OnGame(s.OnGame)
	}
	if e.coversBoard(s.Games) && e.replays(s.Games) < drawnReplays {
		e.habits = stats.NewHabits(s.Rules, e.starts.Box())
	}
	return e, nil
}

// meetPlayers makes each player once, to learn its name and its traits.
func (e *Event) meetPlayers(ctx context.Context) error {
	taken := map[string]bool{}
	e.traits = make([]referee.Traits, len(e.setup.Players))
	for i := range e.setup.Players {
		p := &e.setup.Players[i]
		if seat := p.newSeat(); seat != nil {
			traits, err := seat.Meet(ctx, e.setup.limits())
			seat.Close() // The player has played no game, so it has nothing to save.
			if err != nil {
				return fmt.Errorf("making player %d: %w", i+1, err)
			}
			e.traits[i] = traits
			if warning := traits.RulesWarning(e.setup.Rules); warning != "" {
				e.warn(rulesNotPassed, "%s", warning)
			}
		}

		name := cmp.Or(prose.SafeName(p.Name), e.traits[i].Name)
		if name == "" {
			return fmt.Errorf("player %d has neither a constructor nor a name", i+1)
		}
		p.Name = prose.UniqueName(name, taken)
	}
	return nil
}

// newSeat returns a seat for the entrant's player, or nil if the entrant is only a name.
func (p *Entrant) newSeat() *referee.Seat {
	switch {
	case p.loan != nil:
		return p.loan.Seat()
	case p.New != nil:
		return referee.NewSeat(p.New)
	}
	return nil
}

// Setup returns a copy of the set-up, with defaults and names filled in.
func (e *Event) Setup() Setup { return e.setup.clone() }

// OnGame adds a function to call with each game as it is counted: once, in
// schedule order, on the goroutine of [Event.Run]. It may keep the game, but
// not change it. An error ends the run. Moves are kept only if there is such a
// function, and a game may then have at most 5,000,000.
//
// It runs behind the players, who may be thousands of games further on. So it
// cannot reward or steer them: for that, make the player a [players.Listener].
func (e *Event) OnGame(f func(Game) error) { e.observers = append(e.observers, f) }

// Progress returns how many games are counted, and how many are scheduled.
func (e *Event) Progress() (done, total int) { return int(e.progress.Load()), e.schedule.Total() }
