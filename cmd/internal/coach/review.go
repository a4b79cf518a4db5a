package coach

import (
	"iter"
	"slices"

	"github.com/nimarena/nimarena/internal/explain"
	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/tournament"
)

// A Step is one move of a game, compared with perfect play.
type Step struct {
	Number  int // from 1
	Seat    int
	Before  []int // valid until the next step
	Move    nim.Move
	Mistake bool
	Better  nim.Move // what would have won, if it was a mistake
}

// Steps returns an iterator over a game's moves.
func Steps(rules nim.Rules, g tournament.Game) iter.Seq[Step] {
	return func(yield func(Step) bool) {
		state := slices.Clone(g.Start)
		for i, m := range g.Moves {
			s := Step{Number: i + 1, Seat: i % 2, Before: state, Move: m}
			s.Better, s.Mistake = explain.Mistake(rules, state, m)
			if !yield(s) {
				return
			}
			state[m.Pile] -= m.Take
		}
	}
}
