package players

import (
	"context"

	"github.com/nimarena/nimarena/nim"
)

// TakeOne takes one stick from the first pile that has any. Where the rules
// list the takes, it takes the smallest from the first pile that allows it.
type TakeOne struct {
	rules nim.Rules
}

// NewTakeOne returns a TakeOne.
func NewTakeOne() *TakeOne { return &TakeOne{} }

// Name returns "TakeOne".
func (*TakeOne) Name() string { return "TakeOne" }

// Move implements [NimPlayer].
func (t *TakeOne) Move(state []int) []int { return after(state, t.Pick(state)) }

// Prepare implements [Preparer].
func (t *TakeOne) Prepare(_ context.Context, game Game) error {
	t.rules = game.Rules
	return nil
}

// Pick returns the move that Move makes, or the zero Move if there is none.
func (t *TakeOne) Pick(state []int) nim.Move {
	least := t.rules.NthTake(0)
	for pile, size := range state {
		if size >= least {
			return nim.Move{Pile: pile, Take: least}
		}
	}
	return nim.Move{}
}
