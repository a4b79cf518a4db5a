// Package tournament referees games, matches and tournaments between players,
// and reports them with honest statistics.
//
// [Play] plays one game and [Match] many. For more players, a record, progress
// or resuming, make an [Event].
//
// A player's failure is a result, a [Forfeit]. An error is the harness's own
// failure, bad settings, or the end of the context.
package tournament

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/tournament/internal/referee"
)

// Nobody is the Winner of a game that a person quit.
const Nobody = referee.Nobody

// A Game is one finished game. Seat 0 moved first.
type Game struct {
	Number  int       // its place in an event's schedule, from 1; 0 from [Play]
	Players [2]string // by seat
	Start   []int
	Moves   []nim.Move
	Winner  int      // a seat, or Nobody
	Forfeit *Forfeit // how the other seat lost, unless by the last move
}

// A ForfeitKind is a way to lose other than by the last move.
type ForfeitKind string

// The kinds of forfeit.
const (
	Illegal ForfeitKind = referee.Illegal // a bad answer of any shape
	Crash   ForfeitKind = referee.Crash   // a panic, an exception or a dead process
	Timeout ForfeitKind = referee.Timeout // no answer in time
)

// A Forfeit is a player's failure. Its texts are safe to print.
type Forfeit struct {
	Kind     ForfeitKind `json:"kind"`
	State    []int       `json:"state"`
	Answer   []int       `json:"answer"` // an illegal answer, if it was a list of numbers
	Reason   string      `json:"reason"`
	Output   string      `json:"output,omitempty"`   // the end of what the player printed
	Died     bool        `json:"died,omitempty"`     // the crash was the death of its process
	Unplayed bool        `json:"unplayed,omitempty"` // the player had been retired
}

// A GameConfig sets up one game. The zero value is misère Nim on 1 2 3 4 5.
type GameConfig struct {
	Rules       nim.Rules
	Piles       []int
	Seed        uint64
	MoveTime    time.Duration // as in [Config]
	PrepareTime time.Duration
	// OnMove, if set, is called after each move with the seat that made it and
	// a copy of the new state.
	OnMove func(seat int, m nim.Move, state []int)
}

// Play referees one game. The players stay the caller's to close. One that
// timed out, or was moving when ctx ended, may still be running.
func Play(ctx context.Context, cfg GameConfig, first, second players.NimPlayer) (Game, error) {
	if cfg.Piles == nil {
		cfg.Piles = defaultPiles()
	}
	if err := cfg.Rules.ValidateStart(cfg.Piles); err != nil {
		return Game{}, err
	}
	var names [2]string
	limits := referee.Limits{Move: cfg.MoveTime, Prepare: cfg.PrepareTime}
	seats := [2]*referee.Seat{referee.Borrow(first), referee.Borrow(second)}
	for i, seat := range seats {
		traits, err := seat.Meet(ctx, limits)
		if err != nil {
			return Game{}, fmt.Errorf("player %d: %w", i+1, err)
		}
		names[i] = traits.Name
	}

	g := referee.Game{Rules: cfg.Rules, KeepMoves: true}
	if cfg.OnMove != nil {
		g.OnMove = func(seat int, m nim.Move, state []int) { cfg.OnMove(seat, m, slices.Clone(state)) }
	}
	g.Reset(cfg.Piles)
	fault, err := referee.Guard(ctx, limits, func(w *referee.Watch) *referee.Fault {
		return g.Play(w, seats, referee.SeatSeeds(cfg.Seed, 0))
	})
	if err != nil {
		return Game{}, err
	}
	var o referee.Outcome
	g.Finish(&o, fault)
	for _, seat := range seats {
		seat.TellResult(ctx, limits)
	}
	return gameOf(&o, names, slices.Clone(cfg.Piles)), nil
}

func gameOf(o *referee.Outcome, names [2]string, start []int) Game {
	return Game{Players: names, Start: start, Moves: o.Moves, Winner: o.Winner, Forfeit: forfeitOf(o.Fault)}
}

func forfeitOf(f *referee.Fault) *Forfeit {
	if f == nil {
		return nil
	}
	return &Forfeit{
		Kind: ForfeitKind(f.Kind), State: f.State, Answer: f.Answer,
		Reason: f.Reason, Output: f.Output, Died: f.Died, Unplayed: f.Unplayed,
	}
}

// faultOf takes a forfeit from outside, so makes its texts safe.
func faultOf(f *Forfeit) *referee.Fault {
	if f == nil {
		return nil
	}
	return &referee.Fault{
		Kind: string(f.Kind), State: f.State, Answer: f.Answer,
		Reason: prose.SafeLine(f.Reason, referee.LongestReason), Output: prose.Safe(f.Output),
		Died: f.Died, Unplayed: f.Unplayed,
	}
}
