package tournament

import (
	"context"
	"fmt"
	"slices"
	"strings"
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
	Seed    uint64    // the seed that repeats a game of [Play]; in an event, the event's seed
	Players [2]string // by seat
	Start   []int
	Moves   []nim.Move
	Winner  int      // a seat, or Nobody
	Forfeit *Forfeit // how the other seat lost, unless by the last move

	// Warnings has what [Play] found wrong with a player, apart from a forfeit.
	// An event's warnings are in its [Result] instead.
	Warnings []Warning
}

// A Forfeit is a player's failure. It prints itself, and its texts are safe to print. Its fields are:
//
//	Kind     ForfeitKind
//	State    []int  // the position that the player was given
//	Answer   []int  // an illegal answer, if it was a list of numbers
//	Reason   string // for a panic, it ends with the file and the line
//	Output   string // the end of what a program in another process printed
//	Died     bool   // whether the crash was the death of its process
//	Unplayed bool   // whether the player had been retired
type Forfeit = referee.Forfeit

// A ForfeitKind is a way to lose other than by the last move.
type ForfeitKind = referee.ForfeitKind

// These are the kinds of forfeit.
const (
	Illegal ForfeitKind = referee.Illegal // a bad answer of any shape
	Crash   ForfeitKind = referee.Crash   // a panic, an exception or a dead process
	Timeout ForfeitKind = referee.Timeout // no answer in time
)

// A GameConfig sets up one game. The zero value is misère Nim on 1 2 3 4 5.
type GameConfig struct {
	Rules nim.Rules
	Piles []int
	Seed  uint64 // the same seed gives the same game; 0 draws one

	// The time limits are those of a [Config].
	MoveTime    time.Duration
	PrepareTime time.Duration

	// OnMove, if set, is called after each move with the seat that made it and
	// a copy of the new state.
	OnMove func(seat int, m nim.Move, state []int)
}

// Play referees one game. The players stay the caller's to close. A player that
// timed out, or was moving when ctx ended, may still be running.
func Play(ctx context.Context, cfg GameConfig, first, second players.NimPlayer) (Game, error) {
	if cfg.Piles == nil {
		cfg.Piles = defaultPiles()
	}
	if cfg.Seed == 0 {
		cfg.Seed = drawSeed()
	}
	if err := cfg.Rules.ValidateStart(cfg.Piles); err != nil {
		return Game{}, err
	}

	var names [2]string
	var warnings []Warning
	limits := referee.Limits{Move: cfg.MoveTime, Prepare: cfg.PrepareTime}
	seats := [2]*referee.Seat{referee.Lend(first).Seat(), referee.Lend(second).Seat()}
	for i, seat := range seats {
		traits, err := seat.Meet(ctx, limits)
		if err != nil {
			return Game{}, fmt.Errorf("player %d: %w", i+1, err)
		}

		names[i] = traits.Name
		if text := traits.RulesWarning(cfg.Rules); text != "" {
			warnings = append(warnings, Warning{rulesNotPassed, text})
		}
	}

	game := referee.Game{Rules: cfg.Rules, KeepMoves: true}
	if cfg.OnMove != nil {
		game.OnMove = func(seat int, m nim.Move, state []int) { cfg.OnMove(seat, m, slices.Clone(state)) }
	}
	game.Reset(cfg.Piles)
	forfeit, err := referee.Guard(ctx, limits, func(w *referee.Watch) *Forfeit {
		return game.Play(w, seats, referee.SeatSeeds(cfg.Seed, 0))
	})
	if err != nil {
		return Game{}, err
	}

	var outcome referee.Outcome
	game.Finish(&outcome, forfeit)
	for i, seat := range seats {
		if failure := seat.TellResult(ctx, limits); failure != nil {
			text := fmt.Sprintf("%s failed after the game: %s", names[i], failure.Reason)
			warnings = append(warnings, Warning{closeFailed, text})
		}
	}

	return Game{
		Seed: cfg.Seed, Players: names, Start: slices.Clone(cfg.Piles),
		Moves: outcome.Moves, Winner: outcome.Winner, Forfeit: outcome.Forfeit, Warnings: warnings,
	}, nil
}

// maxMovesShown keeps the text of a very long game readable.
const maxMovesShown = 200

// String tells the game move by move, and says who won. Of a very long game it shows only the first moves.
func (g Game) String() string {
	var b strings.Builder
	fmt.Fprintf(&b, "%s (first) vs %s, from %s. Seed %d.\n", g.Players[0], g.Players[1], prose.Piles(g.Start), g.Seed)

	names := g.Players
	if names[0] == names[1] {
		names = [2]string{names[0] + " (first)", names[1] + " (second)"}
	}

	state := slices.Clone(g.Start)
	for i, m := range g.Moves[:min(len(g.Moves), maxMovesShown)] {
		state[m.Pile] -= m.Take
		fmt.Fprintf(&b, "%3d. %s takes %d from row %d, leaving %s.\n",
			i+1, names[i%2], m.Take, m.Pile+1, prose.Piles(state))
	}
	if hidden := len(g.Moves) - maxMovesShown; hidden > 0 {
		fmt.Fprintf(&b, "     and %s\n", prose.Count(hidden, "more move"))
	}

	for _, w := range g.Warnings {
		fmt.Fprintln(&b, w.wrapped())
	}

	switch {
	case g.Winner == Nobody:
		b.WriteString("The game was abandoned.")
	case g.Forfeit != nil:
		fmt.Fprintf(&b, "%s wins, because %s forfeits. %v", names[g.Winner], names[1-g.Winner], g.Forfeit)
	default:
		fmt.Fprintf(&b, "%s wins.", names[g.Winner])
	}
	return b.String()
}
