package players

import (
	"context"

	"github.com/nimarena/nimarena/nim"
)

// Genius plays the nim-sum strategy with the misère ending, so it never lets
// a won position go. In a lost one it takes the least that it may from the largest pile.
type Genius struct {
	rules   nim.Rules
	blunder float64 // the chance of a random move
	dice    dice
}

// NewGenius returns a perfect player.
func NewGenius() *Genius { return &Genius{} }

// NewFallibleGenius returns a Genius that plays each move perfectly with
// probability skill, and otherwise at random.
func NewFallibleGenius(skill float64, seed uint64) *Genius {
	return &Genius{blunder: 1 - skill, dice: newDice(seed)}
}

// Name returns "Genius".
func (*Genius) Name() string { return "Genius" }

// Move implements [NimPlayer].
func (g *Genius) Move(state []int) []int { return after(state, g.Pick(state)) }

// Prepare implements [Preparer].
func (g *Genius) Prepare(_ context.Context, game Game) error {
	g.rules = game.Rules
	g.dice.reseed(game.Seed)
	return nil
}

// Pick implements [Picker].
func (g *Genius) Pick(state []int) nim.Move {
	if g.blunder > 0 && g.dice.chance(g.blunder) {
		return g.dice.move(g.rules, state)
	}
	m, ok := g.rules.WinningMove(state)
	if ok {
		return m
	}
	return stall(g.rules, state)
}
