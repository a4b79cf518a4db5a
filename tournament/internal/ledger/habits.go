package ledger

import (
	"math"

	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/tournament/internal/box"
)

// enoughBits is how unlikely it must be that a player repeated its moves by chance.
const enoughBits = 8

// Habits follows whether the two players of a match always make the same move in
// a position. It tells that even if no start is played twice, since positions recur.
type Habits struct {
	rules   nim.Rules
	strides []int
	next    [2][]int32 // by side and position: 1 more than the number of the position that it moved to
	bits    [2]float64 // of choice in the moves that it repeated
	varied  bool
}

// NewHabits returns the habits within a box, of which nothing is known yet.
func NewHabits(rules nim.Rules, b box.Box) *Habits {
	return &Habits{rules: rules, strides: b.Strides(),
		next: [2][]int32{make([]int32, b.Size()), make([]int32, b.Size())}}
}

// Add looks at a game in which a side moved first. It changes state, which is the game's start.
func (h *Habits) Add(side int, state []int, moves []nim.Move) {
	at := 0
	for pile, size := range state {
		at += size * h.strides[pile]
	}
	for i := 0; i < len(moves) && !h.varied; i++ {
		m := moves[i]
		to := at - m.Take*h.strides[m.Pile]
		before := int(h.next[side][at]) - 1
		h.next[side][at] = int32(to + 1)
		h.varied = before >= 0 && before != to
		if before == to && h.bits[side] < enoughBits {
			choices := 0
			for _, size := range state {
				choices += h.rules.TakeLimit(size)
			}
			h.bits[side] += math.Log2(float64(choices))
		}
		state[m.Pile] -= m.Take
		at = to
		side = 1 - side
	}
}

// Fixed reports whether both players have shown that they never vary. It accepts a nil h.
func (h *Habits) Fixed() bool {
	return h != nil && !h.varied && min(h.bits[0], h.bits[1]) >= enoughBits
}
