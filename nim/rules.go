// Package nim holds the rules of Nim and the theory of its perfect play.
//
// A state is a []int of pile sizes. A move takes at least one stick from
// exactly one pile; piles keep their place, and an empty pile stays in the
// slice. Piles count from 0 in Go, and from 1, as rows, in every message.
// No function here changes or keeps a slice that it is given.
package nim

import (
	"fmt"
	"iter"
	"slices"
)

// Rules selects the variant. The zero value is misère Nim with no take limit.
type Rules struct {
	Normal  bool `json:"normal"`   // taking the last stick wins
	MaxTake int  `json:"max_take"` // most sticks per move; 0 means no limit; see also [Half]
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
	s := "misère Nim (the last stick loses)"
	if r.Normal {
		s = "normal Nim (the last stick wins)"
	}
	if r.MaxTake > 0 {
		s += fmt.Sprintf(", at most %d a move", r.MaxTake)
	}
	if r.MaxTake == Half {
		s += ", at most half of a pile a move"
	}
	return s
}

// Validate reports a negative take limit other than [Half], which the other methods treat as none.
func (r Rules) Validate() error {
	if r.MaxTake < 0 && r.MaxTake != Half {
		return fmt.Errorf("the take limit %d is negative: give 1 or more, or 0 for no limit", r.MaxTake)
	}
	return nil
}

// TakeLimit returns the most sticks that one move may take from a pile of that size.
func (r Rules) TakeLimit(size int) int {
	if r.MaxTake == 0 {
		return max(size, 0)
	}
	if r.MaxTake > 0 && size > r.MaxTake {
		return r.MaxTake
	}
	if r.MaxTake == Half && size > 1 {
		return size / 2
	}
	return max(size, 0)
}

// Moves yields every legal move, by pile and then by the number taken.
func (r Rules) Moves(state []int) iter.Seq[Move] {
	return func(yield func(Move) bool) {
		for pile, size := range state {
			for n := range r.TakeLimit(size) {
				if !yield(Move{pile, n + 1}) {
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

// IsEmpty reports whether no stick is left, which ends the game.
func IsEmpty(state []int) bool {
	for _, size := range state {
		if size > 0 {
			return false
		}
	}
	return true
}
