// Package coach holds a person's games: turns, hints, undo, the review and the
// score. It prints nothing. The terminal and the browser page are built on it.
package coach

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/tournament"
)

// You is the name of a person who plays a computer.
const You = "You"

// A Config sets up one game.
type Config struct {
	Rules    nim.Rules
	Start    []int
	Names    [2]string // by seat
	Seed     uint64
	MoveTime time.Duration

	Computer tournament.Entrant // the zero value if two people play
	Second   bool               // whether side 0 moves second

	Warn func(error) // called if the computer fails to close

	// OnMove, if set, is told of each move as it is made, with the new state.
	OnMove func(seat int, m nim.Move, state []int)
}

// TwoPeople reports whether no computer plays.
func (c Config) TwoPeople() bool { return c.Computer.New == nil }

// Side returns who has a seat: 0 for the person, or the first of two, and 1 for the other.
func (c Config) Side(seat int) int {
	if c.Second {
		return 1 - seat
	}
	return seat
}

// SetNames gives each seat the name of its side. If the two names are the same, it changes one.
func (c *Config) SetNames(bySide [2]string) {
	taken := map[string]bool{}
	for side, name := range bySide {
		c.Names[c.Side(side)] = prose.UniqueName(prose.SafeName(name), taken)
	}
}

// IsPerson reports whether a person has the seat.
func (c Config) IsPerson(seat int) bool { return c.TwoPeople() || c.Side(seat) == 0 }

// Does returns a seat's name with a verb that agrees with it, such as "You take" or "Ann takes".
func (c Config) Does(seat int, verb string) string {
	if !c.TwoPeople() && c.IsPerson(seat) {
		return You + " " + verb
	}
	return c.Names[seat] + " " + verb + "s"
}

// A Game advances each time that a person moves. Call [Game.Resume] on a new game and
// after [Game.Undo]. When Resume returns, a person is to move or the game is over.
type Game struct {
	Config
	record   tournament.Game
	computer *computer
	running  *running // nil unless the referee waits for a person's move
}

// Record returns the game so far.
func (g *Game) Record() tournament.Game { return g.record }

// Over reports whether the game has a winner.
func (g *Game) Over() bool { return g.record.Winner != tournament.Nobody }

// ToMove returns the seat whose turn it is.
func (g *Game) ToMove() int { return len(g.record.Moves) % 2 }

// State returns the piles.
func (g *Game) State() []int {
	state := slices.Clone(g.Start)
	for _, m := range g.record.Moves {
		state[m.Pile] -= m.Take
	}
	return state
}

// Resume continues until a person is to move or the game is over. The game lives as long as ctx.
func (g *Game) Resume(ctx context.Context) error {
	if g.running != nil || g.Over() {
		return nil
	}
	g.running = g.startReferee(ctx)
	return g.wait()
}

// Move makes a person's move, and then the computer's. An illegal one changes nothing.
func (g *Game) Move(m nim.Move) error {
	if g.running == nil {
		return errors.New("the game is over")
	}
	next, err := g.Rules.Apply(g.State(), m)
	if err != nil {
		return err
	}
	g.running.answers <- next
	return g.wait()
}

// Undoable returns how many moves Undo would take back: a person's last, and any after it.
func (g *Game) Undoable() int {
	for i := len(g.record.Moves) - 1; i >= 0; i-- {
		if g.IsPerson(i % 2) {
			return len(g.record.Moves) - i
		}
	}
	return 0
}

// Undo takes back a person's last move, even after the game is over. It returns the number of moves undone.
func (g *Game) Undo() int {
	moves := g.Undoable()
	if moves > 0 {
		g.stopReferee()
		g.record.Moves = g.record.Moves[:len(g.record.Moves)-moves]
		g.record.Winner = tournament.Nobody
		g.record.Forfeit = nil
	}
	return moves
}
