package tournament

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/nimarena/nimarena/internal/plain"
	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/tournament/internal/referee"
)

// Match plays two players against each other, with seats alternating. It takes
// constructors, as [Entrant] explains. If ctx ends, it returns the result so
// far along with the error.
func Match[A, B players.NimPlayer](ctx context.Context, cfg Config, newA func() A, newB func() B) (*Result, error) {
	e, err := New(ctx, Setup{Config: cfg, Players: []Entrant{Enter(newA), Enter(newB)}})
	if err != nil {
		return nil, err
	}
	err = e.Run(ctx)
	return e.Result(), err
}

// An Event is a match or a tournament: a schedule, and the games of it that
// have been played. Games count strictly in schedule order, so the result is
// the same with any number of workers.
//
// Only [Event.Progress] may be called while [Event.Run] is running.
type Event struct {
	setup     Setup
	schedule  schedule
	deck      *deck
	ledger    ledger
	warnings  []Warning
	traits    []referee.Traits
	observers []func(Game) error
	progress  atomic.Int64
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
	var err error
	if e.deck, e.warnings, err = newDeck(s); err != nil {
		return nil, err
	}
	taken := map[string]bool{}
	e.traits = make([]referee.Traits, len(s.Players))
	for i := range s.Players {
		p := &s.Players[i]
		if p.New != nil {
			seat := referee.NewSeat(p.New)
			e.traits[i], err = seat.Meet(ctx, s.limits())
			if seat.Close(); err != nil {
				return nil, fmt.Errorf("making player %d: %w", i+1, err)
			}
		}
		if p.Name = plain.Name(p.Name); p.Name == "" {
			p.Name = e.traits[i].Name
		}
		if p.Name == "" {
			return nil, fmt.Errorf("player %d has neither a constructor nor a name", i+1)
		}
		p.Name = plain.Unique(p.Name, taken)
	}
	for i, w := range s.Warnings {
		s.Warnings[i] = Warning{plain.Name(w.Kind), plain.Text(w.Text)}
	}
	e.schedule = newSchedule(s.Format, len(s.Players), s.Games)
	e.ledger = newLedger(e)
	return e, nil
}

// Setup returns a copy of the set-up, with defaults and names filled in.
func (e *Event) Setup() Setup { return e.setup.clone() }

// OnGame adds a function to call with each game as it is counted: in schedule
// order, one at a time. The function may keep the game, but not change it.
// An error ends the run. Moves are kept only if there is such a function.
func (e *Event) OnGame(f func(Game) error) { e.observers = append(e.observers, f) }

// Progress returns how many games are counted, and how many are scheduled.
func (e *Event) Progress() (done, total int) { return int(e.progress.Load()), e.schedule.total() }

// Add counts the next game of the schedule from a record of it. It referees
// the game again, and refuses one that cannot have been played there.
func (e *Event) Add(g Game) error {
	if e.ledger.finished() {
		return errors.New("a game after the end of the event")
	}
	want := e.game(e.ledger.counted, outcome{})
	switch {
	case g.Number != want.Number:
		return fmt.Errorf("game %d stands where game %d should be", g.Number, want.Number)
	case g.Players != want.Players:
		return fmt.Errorf("game %d should be %s against %s", g.Number, want.Players[0], want.Players[1])
	case !slices.Equal(g.Start, want.Start):
		return fmt.Errorf("game %d should start from %s", g.Number, plain.Piles(want.Start))
	}
	o, err := replay(e.setup.Rules, g)
	if err != nil {
		return fmt.Errorf("game %d: %w", g.Number, err)
	}
	due, unplayed := e.ledger.unplayed()
	if unplayed != (o.forfeit != nil && o.forfeit.Unplayed) || unplayed && (o.winner != due.winner || o.length > 0) {
		return fmt.Errorf("game %d does not agree with who was retired", g.Number)
	}
	return e.count([]outcome{o})
}

// count enters the outcomes that come next, and tells the observers.
func (e *Event) count(outcomes []outcome) error {
	defer func() { e.progress.Store(int64(e.ledger.counted)) }()
	for i := range outcomes {
		if e.ledger.finished() {
			break
		}
		o := &outcomes[i]
		if e.ledger.anyRetired {
			if due, unplayed := e.ledger.unplayed(); unplayed {
				*o = due // a worker that ran ahead may have played it
			}
		}
		if e.observers != nil {
			g := e.game(e.ledger.counted, *o)
			for _, observe := range e.observers {
				if err := observe(g); err != nil {
					return err
				}
			}
		}
		e.ledger.add(o)
	}
	return nil
}

func (e *Event) game(i int, o outcome) Game {
	at := e.schedule.slot(i)
	seated := e.schedule.seated(at)
	return Game{
		Number:  i + 1,
		Players: [2]string{e.setup.Players[seated[0]].Name, e.setup.Players[seated[1]].Name},
		Start:   e.deck.start(at.game/2, nil),
		Moves:   o.moves, Winner: o.winner, Forfeit: o.forfeit,
	}
}
