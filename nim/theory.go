package nim

import (
	"iter"
	"slices"
)

// PileValue returns what a pile of that size counts for in perfect play: its
// size, or under a take limit k its remainder modulo k+1. Under [Half]
// the values run 0 1 0 1 2 0 3 1 4 2 5 0 for the sizes 0 to 11.
func (r Rules) PileValue(size int) int {
	if r.MaxTake == Half {
		return halfValue(size)
	}
	if r.MaxTake > 0 && size > r.MaxTake { // so MaxTake+1 cannot overflow
		return size % (r.MaxTake + 1)
	}
	return max(size, 0)
}

// NimSum returns the exclusive or of the piles' values.
func (r Rules) NimSum(state []int) int {
	sum, _ := r.survey(state)
	return sum
}

// MoverWins reports whether the player to move wins with perfect play. On an
// empty board that is so in misère Nim: the opponent took the last stick.
func (r Rules) MoverWins(state []int) bool {
	sum, big := r.survey(state)
	if !r.Normal && big == 0 {
		return sum == 0
	}
	return sum != 0
}

// WinningMove returns the first of the [Rules.WinningMoves] without allocating.
func (r Rules) WinningMove(state []int) (m Move, ok bool) {
	for m := range r.winning(state) {
		return m, true
	}
	return Move{}, false
}

// WinningMoves returns every move that leaves the opponent lost, in pile
// order; a pile has at most one. The time taken is linear in the number of
// piles and independent of their size.
func (r Rules) WinningMoves(state []int) []Move {
	return slices.Collect(r.winning(state))
}

// Forced reports whether every line of play from state has the same winner,
// which is so when no move can ever take more than one stick.
func (r Rules) Forced(state []int) bool {
	return !slices.ContainsFunc(state, func(size int) bool { return r.TakeLimit(size) > 1 })
}

// survey returns the nim-sum and the number of piles with a value above 1.
func (r Rules) survey(state []int) (sum, big int) {
	for _, size := range state {
		v := r.PileValue(size)
		sum ^= v
		if v > 1 {
			big++
		}
	}
	return sum, big
}

func (r Rules) winning(state []int) iter.Seq[Move] {
	return func(yield func(Move) bool) {
		sum, big := r.survey(state)
		for pile, size := range state {
			v := r.PileValue(size)
			want := sum ^ v
			if !r.Normal && (big == 0 || big == 1 && v > 1) {
				want ^= 1 // the misère ending: leave an odd number of ones
			}
			take := v - want
			if r.MaxTake == Half {
				take = halfTake(size, want)
			} else if take < 0 && size > r.MaxTake && want <= r.MaxTake {
				take += r.MaxTake + 1 // under a limit, a value wraps around and can rise
			}
			if take > 0 && !yield(Move{pile, take}) {
				return
			}
		}
	}
}
