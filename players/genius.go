package players

import (
	"context"
	"fmt"

	"github.com/nimarena/nimarena/nim"
)

// Genius plays the nim-sum strategy with the misère ending, so it never lets
// a won position go. In a lost one it takes the least that it may from the largest pile.
type Genius struct {
	rules   nim.Rules
	options string  // as its name shows them
	blunder float64 // the chance of a random move
	rng     rng
}

// NewGenius returns a perfect player.
func NewGenius() *Genius { return &Genius{} }

// NewFallibleGenius returns a Genius that plays each move perfectly with
// probability skill, and otherwise at random.
func NewFallibleGenius(skill float64, seed uint64) *Genius {
	g := &Genius{blunder: 1 - skill, rng: newRNG(seed)}
	if skill < 1 {
		g.options = fmt.Sprintf(":skill=%g", skill)
	}
	return g
}

// Name returns "Genius", or for a fallible one a name such as "Genius:skill=0.7".
func (g *Genius) Name() string { return "Genius" + g.options }

// Move implements [NimPlayer].
func (g *Genius) Move(state []int) []int { return after(state, g.Pick(state)) }

// Prepare implements [Preparer].
func (g *Genius) Prepare(_ context.Context, game Game) error {
	g.rules = game.Rules
	g.rng.reseed(game.Seed)
	return nil
}

// Pick returns the move that Move makes, or the zero Move if there is none.
func (g *Genius) Pick(state []int) nim.Move {
	if g.blunder > 0 && g.rng.chance(g.blunder) {
		return g.rng.move(g.rules, state)
	}
	if m, ok := g.rules.WinningMove(state); ok {
		return m
	}
	return stall(g.rules, state)
}
