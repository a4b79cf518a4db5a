package players

import "github.com/nimarena/nimarena/nim"

// TakeOne takes one stick from the first pile that has any, which is legal
// under all rules.
type TakeOne struct{}

// NewTakeOne returns a TakeOne.
func NewTakeOne() *TakeOne { return &TakeOne{} }

// Name returns "TakeOne".
func (*TakeOne) Name() string { return "TakeOne" }

// Move implements [NimPlayer].
func (t *TakeOne) Move(state []int) []int { return after(state, t.Pick(state)) }

// Pick implements [Picker].
func (*TakeOne) Pick(state []int) nim.Move {
	for pile, size := range state {
		if size > 0 {
			return nim.Move{Pile: pile, Take: 1}
		}
	}
	return nim.Move{}
}
