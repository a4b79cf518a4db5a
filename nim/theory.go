package nim

import (
	"iter"
	"slices"
)

// PileValue returns what a pile of that size counts for in perfect play: its
// size, or under a take limit k its remainder modulo k+1. Under [Half]
// the values run 0 1 0 1 2 0 3 1 4 2 5 0 for the sizes 0 to 11.
//
// Under any rules it is the least number that is not the value of a pile one move away.
//
// Under Takes the values come from a table, and those of large piles from the table's period.
// Some sets, such as [Squares], show no period. With those, PileValue and the other methods of
// the theory panic on a pile of over 4,194,304 sticks. [Rules.ValidateStart] refuses such a pile.
func (r Rules) PileValue(size int) int {
	if r.unlimited() {
		return max(size, 0)
	}
	return r.limitedValue(size)
}

// limitedValue is kept apart from PileValue so that plain Nim pays for no call.
func (r Rules) limitedValue(size int) int {
	if r.Takes.table != nil && size > 0 {
		return int(r.Takes.table.theoryOf(size).value)
	}
	if r.MaxTake == Half {
		return halfValue(size)
	}
	if r.MaxTake > 0 && size > r.MaxTake { // This test keeps MaxTake+1 from overflowing.
		return size % (r.MaxTake + 1)
	}
	return max(size, 0)
}

// NimSum returns the exclusive or of the piles' values.
func (r Rules) NimSum(state []int) int {
	sum, _ := r.survey(state)
	return sum
}

// MoverWins reports whether the player to move wins with perfect play. Once the
// game is over, that is so in misère Nim: the opponent made the last move.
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

// WinningMoves returns every move that leaves the opponent lost, in the order of
// [Rules.Moves]. Only under Takes can a pile have more than one. The time taken is
// linear in the number of piles, and of Takes, and independent of the piles' size.
func (r Rules) WinningMoves(state []int) []Move {
	return slices.Collect(r.winning(state))
}

// Forced reports whether every line of play from state has the same winner,
// as when no move can ever take more than one stick, or every take is odd.
func (r Rules) Forced(state []int) bool {
	for _, size := range state {
		if r.TakeCount(size) > 1 && r.Takes.table == nil {
			return false
		}
		if size > 0 && r.Takes.table != nil && !r.Takes.table.theoryOf(size).forced {
			return false
		}
	}
	return true
}

// survey returns the nim-sum and the number of piles with a value above 1.
func (r Rules) survey(state []int) (sum, big int) {
	add := func(value int) {
		sum ^= value
		if value > 1 {
			big++
		}
	}

	if r.unlimited() { // A loop with no call in it is much faster.
		for _, size := range state {
			add(max(size, 0))
		}
		return sum, big
	}

	for _, size := range state {
		add(r.limitedValue(size))
	}
	return sum, big
}

func (r Rules) unlimited() bool { return r.MaxTake == 0 && r.Takes.table == nil }

// winning yields each move that leaves the opponent a lost position.
func (r Rules) winning(state []int) iter.Seq[Move] {
	return func(yield func(Move) bool) {
		sum, big := r.survey(state)
		for pile, size := range state {
			// A move wins if it gives this pile the value that makes the nim-sum 0.
			value := r.PileValue(size)
			want := sum ^ value

			// In the misère ending, a move must leave an odd number of ones instead.
			leavesOnlyOnes := big == 0 || big == 1 && value > 1
			if !r.Normal && leavesOnlyOnes {
				want ^= 1
			}

			if r.Takes.table != nil {
				if want != value && !r.Takes.table.movesTo(want, pile, size, yield) {
					return
				}
				continue
			}

			take := value - want
			if r.MaxTake == Half {
				take = halfTake(size, want)
			} else if take < 0 && size > r.MaxTake && want <= r.MaxTake {
				take += r.MaxTake + 1 // Under a limit, a value wraps around and can rise.
			}
			if take > 0 && !yield(Move{pile, take}) {
				return
			}
		}
	}
}
