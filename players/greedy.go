package players

import (
	"context"

	"github.com/nimarena/nimarena/nim"
)

// Greedy takes as much as the rules allow from the largest pile.
type Greedy struct {
	rules nim.Rules
}

// NewGreedy returns a Greedy.
func NewGreedy() *Greedy { return &Greedy{} }

// Name returns "Greedy".
func (*Greedy) Name() string { return "Greedy" }

// Move implements [NimPlayer].
func (g *Greedy) Move(state []int) []int { return after(state, g.Pick(state)) }

// Prepare implements [Preparer].
func (g *Greedy) Prepare(_ context.Context, game Game) error {
	g.rules = game.Rules
	return nil
}

// Pick returns the move that Move makes, or the zero Move if there is none.
func (g *Greedy) Pick(state []int) nim.Move {
	pile := largest(state)
	if pile < 0 || g.rules.TakeCount(state[pile]) == 0 {
		return nim.Move{}
	}
	return nim.Move{Pile: pile, Take: g.rules.TakeLimit(state[pile])}
}
