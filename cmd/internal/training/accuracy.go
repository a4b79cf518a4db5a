// Package training measures exactly how much of a board a learner has learned.
package training

import (
	"encoding/binary"
	"maps"
	"math"
	"slices"

	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/players"
)

// A Board holds the winning positions within some piles. The learner ignores
// the piles' order, so positions that differ only in that are asked once.
type Board struct {
	rules     nim.Rules
	positions []position
	// Winning counts them in every order. That can be more than an int holds.
	Winning float64
}

type position struct {
	state  []int   // sorted
	orders float64 // how many positions within the piles have these sizes
}

// NewBoard takes piles that a Trainer has accepted, which bounds the work.
func NewBoard(rules nim.Rules, piles []int) *Board {
	all := map[string]position{"": {orders: 1}}
	for _, most := range piles {
		if most > 0 {
			all = withPile(all, most)
		}
	}
	b := &Board{rules: rules}
	for _, key := range slices.Sorted(maps.Keys(all)) {
		p := all[key]
		if !nim.IsEmpty(p.state) && rules.MoverWins(p.state) {
			b.positions = append(b.positions, p)
			b.Winning += p.orders
		}
	}
	return b
}

func withPile(all map[string]position, most int) map[string]position {
	next := map[string]position{}
	for _, old := range slices.Sorted(maps.Keys(all)) {
		p := all[old]
		for size := range most + 1 {
			at, _ := slices.BinarySearch(p.state, size)
			state := slices.Insert(slices.Clone(p.state), at, size)
			var key []byte
			for _, n := range state {
				key = binary.AppendUvarint(key, uint64(n))
			}
			next[string(key)] = position{state, next[string(key)].orders + p.orders}
		}
	}
	return next
}

// Accuracy returns the share and the number of the winning positions in which a model wins.
func (b *Board) Accuracy(model *players.Model) (share, correct float64) {
	learner := players.NewLearner(model)
	flawless := true
	for _, p := range b.positions {
		if b.rules.MoverWins(learner.Move(p.state)) {
			flawless = false
		} else {
			correct += p.orders
		}
	}
	if flawless {
		return 1, correct
	}
	return min(correct/b.Winning, math.Nextafter(1, 0)), correct
}
