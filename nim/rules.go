// Package nim holds the rules of Nim and the theory of its perfect play.
//
// A state is a []int of pile sizes. A move takes at least one stick from
// exactly one pile; piles keep their place, and an empty pile stays in the
// slice. Piles count from 0 in Go, and from 1, as rows, in every message.
// No function here changes or keeps a slice that it is given.
package nim

import (
	"errors"
	"fmt"
	"iter"
	"slices"
)

// Rules selects the variant. The zero value is misère Nim with no take limit.
//
// Whatever the variant, [Rules.TakeCount] and [Rules.NthTake] say which takes
// a pile allows, and [Rules.Over] says whether the game has ended.
type Rules struct {
	Normal  bool    `json:"normal"`         // whether making the last move wins
	MaxTake int     `json:"max_take"`       // the most sticks in a move; 0 means no limit; see also [Half]
	Takes   TakeSet `json:"takes,omitzero"` // the only numbers that a move may take; excludes MaxTake
}

// A Move takes Take sticks from the pile with index Pile.
type Move struct {
	Pile int
	Take int
}

// String describes the move to a person, as in "take 3 from row 2".
func (m Move) String() string {
	return fmt.Sprintf("take %d from row %d", m.Take, m.Pile+1)
}

// String describes the rules to a person.
func (r Rules) String() string {
	ending := "misère Nim (the last %s loses)"
	if r.Normal {
		ending = "normal Nim (the last %s wins)"
	}
	if r.Takes.isSquares() {
		return fmt.Sprintf(ending+", taking a square (1, 4, 9, ...) a move", "move")
	}
	if !r.Takes.IsZero() {
		return fmt.Sprintf(ending+", taking %s a move", "move", either(r.Takes.numbers()))
	}

	s := fmt.Sprintf(ending, "stick")
	if r.MaxTake > 0 {
		s += fmt.Sprintf(", at most %d a move", r.MaxTake)
	}
	if r.MaxTake == Half {
		s += ", at most half of a pile a move"
	}
	return s
}

// Validate reports a negative take limit other than [Half], a bad number in Takes,
// and a limit beside Takes. The other methods ignore what it reports.
func (r Rules) Validate() error {
	if r.MaxTake < 0 && r.MaxTake != Half {
		return fmt.Errorf("the take limit %d is negative: give 1 or more, or 0 for no limit", r.MaxTake)
	}
	if r.MaxTake != 0 && !r.Takes.IsZero() {
		return errors.New("the rules have both a take limit and a list of takes: give one of the two")
	}
	return r.Takes.validate()
}

// ValidateStart reports why a game cannot start from piles under r. Beyond [Rules.Validate] and
// [ValidatePiles], it needs a first move, and under Takes piles of at most 100,000 sticks.
func (r Rules) ValidateStart(piles []int) error {
	err := errors.Join(r.Validate(), ValidatePiles(piles))
	if err != nil || r.Takes.IsZero() {
		return err
	}

	for i, size := range piles {
		if size > maxTablePile {
			return fmt.Errorf("pile %d is too large (%d): with a list of takes, a pile holds 0 to %d sticks",
				i+1, size, maxTablePile)
		}
	}

	if r.Over(piles) {
		return fmt.Errorf("the start %.60s has no move: a pile needs at least %d sticks, the smallest take",
			FormatPiles(piles), r.NthTake(0))
	}
	return nil
}

// TakeCount returns how many different takes a pile of that size allows.
func (r Rules) TakeCount(size int) int {
	switch {
	case r.Takes.table != nil:
		return r.Takes.table.count(size)
	case r.MaxTake == 0:
	case r.MaxTake > 0 && size > r.MaxTake:
		return r.MaxTake
	case r.MaxTake == Half && size > 1:
		return size / 2
	}
	return max(size, 0)
}

// NthTake returns the takes in ascending order, for n from 0.
// A pile allows those with n below its [Rules.TakeCount].
func (r Rules) NthTake(n int) int {
	if r.Takes.table != nil {
		return r.Takes.table.takes[n]
	}
	return n + 1
}

// TakeLimit returns the most sticks that one move may take from a pile of that size, or 0 if it has no move.
func (r Rules) TakeLimit(size int) int {
	count := r.TakeCount(size)
	if count == 0 {
		return 0
	}
	return r.NthTake(count - 1)
}

// Over reports whether no move is left, which ends the game. Under Takes, sticks may be.
func (r Rules) Over(state []int) bool {
	for _, size := range state {
		if r.TakeCount(size) > 0 {
			return false
		}
	}
	return true
}

// Moves yields every legal move, by pile and then by the number taken.
func (r Rules) Moves(state []int) iter.Seq[Move] {
	return func(yield func(Move) bool) {
		for pile, size := range state {
			for n := range r.TakeCount(size) {
				if !yield(Move{pile, r.NthTake(n)}) {
					return
				}
			}
		}
	}
}

// Apply returns a new slice with the state after m, or the error of [Rules.CheckMove].
func (r Rules) Apply(state []int, m Move) ([]int, error) {
	if err := r.CheckMove(state, m); err != nil {
		return nil, err
	}
	next := slices.Clone(state)
	next[m.Pile] -= m.Take
	return next, nil
}

// IsEmpty reports whether no stick is left. To ask whether a game has ended, use [Rules.Over].
func IsEmpty(state []int) bool {
	for _, size := range state {
		if size > 0 {
			return false
		}
	}
	return true
}
