package cli

import (
	"encoding/binary"
	"maps"
	"math"
	"slices"

	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/players"
)

// A trainingBoard holds the winning positions within some piles. The learner ignores
// the piles' order, so positions that differ only in that are asked once.
type trainingBoard struct {
	rules     nim.Rules
	positions []sortedPosition
	// Winning is the number of winning positions, counting every order of the piles. It may be too large for an int.
	Winning float64
}

// A sortedPosition stands for all the positions that have the same piles in any order.
type sortedPosition struct {
	state  []int   // sorted
	orders float64 // how many positions within the piles have these sizes
}

// newTrainingBoard lists the winning positions. A Trainer must have accepted the piles, which limits their number.
func newTrainingBoard(rules nim.Rules, piles []int) *trainingBoard {
	none := make([]byte, countSize*(slices.Max(piles)+1))
	orders := map[census]float64{census(none): 1}
	for _, maxSize := range piles {
		if maxSize > 0 {
			orders = withPile(orders, maxSize)
		}
	}

	b := &trainingBoard{rules: rules}
	for _, c := range slices.Sorted(maps.Keys(orders)) {
		state := c.piles()
		if !rules.Over(state) && rules.MoverWins(state) {
			b.positions = append(b.positions, sortedPosition{state, orders[c]})
			b.Winning += orders[c]
		}
	}
	return b
}

// A census says how many piles there are of each size, from 0 up, in countSize bytes each.
type census string

const countSize = 2

func (c census) with(size int) census {
	counts := []byte(c)
	count := counts[countSize*size:]
	binary.BigEndian.PutUint16(count, binary.BigEndian.Uint16(count)+1)
	return census(counts)
}

func (c census) piles() (state []int) {
	counts := []byte(c)
	for size := range len(counts) / countSize {
		for range binary.BigEndian.Uint16(counts[countSize*size:]) {
			state = append(state, size)
		}
	}
	return state
}

// withPile adds one pile, of each size up to maxSize, to every census. It
// sums in a fixed order, so that the rounding is the same in every run.
func withPile(orders map[census]float64, maxSize int) map[census]float64 {
	next := make(map[census]float64, len(orders))
	for _, c := range slices.Sorted(maps.Keys(orders)) {
		for size := range maxSize + 1 {
			next[c.with(size)] += orders[c]
		}
	}
	return next
}

// Accuracy returns the share and the number of the winning positions in which a model wins.
func (b *trainingBoard) Accuracy(model *players.Model) (share, correct float64) {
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
