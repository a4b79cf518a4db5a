package stats

import (
	"math"

	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/tournament/internal/referee"
	"github.com/nimarena/nimarena/tournament/internal/schedule"
)

// enoughBits is how unlikely it must be that a player repeated its moves by chance.
const enoughBits = 8

// Habits follows whether the two players of a match always make the same move in
// a position. It tells that even if no start is played twice, since positions recur.
type Habits struct {
	rules   nim.Rules
	strides []int
	next    [2][]int32 // by side and position: 1 more than the number of the position that it moved to
	bits    [2]float64 // by side: how much choice it had in the moves that it repeated
	varied  bool
}

// NewHabits returns the habits within a box, of which nothing is known yet.
func NewHabits(rules nim.Rules, box schedule.Box) *Habits {
	return &Habits{rules: rules, strides: box.Strides(),
		next: [2][]int32{make([]int32, box.Size()), make([]int32, box.Size())}}
}

// Add looks at a game in which a side moved first. It changes state, which is the game's start.
func (h *Habits) Add(first int, state []int, o *referee.Outcome) {
	if h.varied {
		return // No later game can change that.
	}

	at := 0
	for pile, size := range state {
		at += size * h.strides[pile]
	}

	side := first
	for _, m := range o.Moves {
		to := at - m.Take*h.strides[m.Pile]
		h.note(side, state, at, to)
		state[m.Pile] -= m.Take
		at = to
		side = 1 - side
	}

	if o.Forfeit != nil {
		loser := first ^ (1 - o.Winner)
		h.note(loser, state, at, at) // A forfeit is an answer too, which leads nowhere.
	}
}

// note enters a side's answer in state, as the numbers of the positions before and after it.
func (h *Habits) note(side int, state []int, at, to int) {
	before := int(h.next[side][at]) - 1
	h.next[side][at] = int32(to + 1)
	if before >= 0 && before != to {
		h.varied = true
	}

	if before == to && h.bits[side] < enoughBits {
		choices := 0
		for _, size := range state {
			choices += h.rules.TakeCount(size)
		}
		h.bits[side] += math.Log2(float64(choices))
	}
}

// Fixed reports whether both players have shown that they never vary. It accepts a nil h.
func (h *Habits) Fixed() bool {
	return h != nil && !h.varied && min(h.bits[0], h.bits[1]) >= enoughBits
}
