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
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/tournament/internal/referee"
)

// Nobody is the Winner of a game that a person quit.
const Nobody = -1

// A Game is one finished game. Seat 0 moved first.
type Game struct {
	Number  int       // its place in an event's schedule, from 1; 0 from [Play]
	Players [2]string // by seat
	Start   []int
	Moves   []nim.Move
	Winner  int      // a seat, or Nobody
	Forfeit *Forfeit // how the other seat lost, unless by the last stick
}

// A ForfeitKind is a way to lose other than by the last stick.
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

// strike reports whether f counts towards retirement.
func (f *Forfeit) strike() bool { return f != nil && (f.Kind == Timeout || f.Died) }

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
	if err := errors.Join(cfg.Rules.Validate(), nim.ValidatePiles(cfg.Piles)); err != nil {
		return Game{}, err
	}
	game := Game{Start: slices.Clone(cfg.Piles)}
	limits := referee.Limits{Move: cfg.MoveTime, Prepare: cfg.PrepareTime}
	seats := [2]*referee.Seat{referee.Borrow(first), referee.Borrow(second)}
	for i, seat := range seats {
		traits, err := seat.Meet(ctx, limits)
		if err != nil {
			return Game{}, fmt.Errorf("player %d: %w", i+1, err)
		}
		game.Players[i] = traits.Name
	}

	table := referee.Game{Rules: cfg.Rules, Keep: true}
	if cfg.OnMove != nil {
		table.OnMove = func(seat int, m nim.Move, state []int) { cfg.OnMove(seat, m, slices.Clone(state)) }
	}
	table.Reset(cfg.Piles)
	fault, err := referee.Guard(ctx, limits, func(w *referee.Watch) *referee.Fault { return table.Play(w, seats, seatSeeds(cfg.Seed, 0)) })
	if err != nil {
		return Game{}, err
	}
	var o outcome
	o.take(&table, fault)
	game.Moves, game.Winner, game.Forfeit = o.moves, o.winner, o.forfeit
	return game, nil
}

func seatSeeds(seed uint64, game int) [2]uint64 {
	return [2]uint64{referee.Seed(seed, 2*game), referee.Seed(seed, 2*game+1)}
}

// An outcome is what the statistics need of a game.
type outcome struct {
	winner  int
	length  int
	print   uint64
	forfeit *Forfeit
	moves   []nim.Move // only if they are kept
}

// take fills in o from a game that has ended. Copying a whole outcome would
// cost as much as a move.
func (o *outcome) take(table *referee.Game, fault *referee.Fault) {
	o.length, o.print, o.moves = table.Length, table.Print, table.Moves
	switch {
	case fault == nil:
		o.winner = table.Winner()
	case fault.Kind == referee.Quit:
		o.winner = Nobody
	default:
		o.winner = 1 - table.Turn
		o.forfeit = &Forfeit{
			Kind: ForfeitKind(fault.Kind), State: slices.Clone(table.State), Answer: fault.Answer,
			Reason: fault.Reason, Output: fault.Output, Died: fault.Died(),
		}
	}
}
