package judge

import (
	"cmp"
	"slices"
	"sort"

	"github.com/nimarena/nimarena/tournament/internal/schedule"
)

// positions are the ones to ask, numbered from the smallest: all of a box, or a sample.
type positions struct {
	box     schedule.Box
	numbers []int32 // the number of each position within box
	sample  [][]int
	scratch []int // reused by find
}

func choosePositions(cfg Config) *positions {
	b, fits := schedule.NewBox(cfg.Piles, cfg.MaxPositions)
	if !fits {
		return &positions{sample: sample(cfg), scratch: make([]int, len(cfg.Piles))}
	}

	// A counting sort orders the positions by size, and keeps the box's lexicographic order among equals.
	_, width := sizeOf(cfg.Piles)
	keys, most := make([]int32, b.Size()), int32(0)
	state := make([]int, len(cfg.Piles))

	for i := range keys {
		sticks, piles := sizeOf(state)
		if !cfg.Rules.Over(state) {
			keys[i] = int32(int(sticks)*(width+1) + piles)
		}
		most = max(most, keys[i])
		b.Next(state)
	}

	starts := make([]int32, most+2)
	for _, key := range keys {
		starts[key+1]++
	}

	for key := range most {
		starts[key+1] += starts[key]
	}

	numbers := make([]int32, len(keys))
	for i, key := range keys {
		numbers[starts[key]] = int32(i)
		starts[key]++
	}
	return &positions{box: b, numbers: numbers[starts[0]:], scratch: state} // This leaves out those with no move.
}

func (p *positions) exhaustive() bool { return p.sample == nil }

func (p *positions) len() int { return len(p.numbers) + len(p.sample) }

// at writes position i into state.
func (p *positions) at(i int, state []int) {
	if p.exhaustive() {
		p.box.At(int(p.numbers[i]), state)
	} else {
		copy(state, p.sample[i])
	}
}

// find returns the number of a position, or unlisted.
func (p *positions) find(state []int) int {
	i, found := sort.Find(p.len(), func(i int) int {
		p.at(i, p.scratch)
		return compare(state, p.scratch)
	})
	if !found {
		return unlisted
	}
	return i
}

// sizeOf counts the sticks, and the piles that have any.
func sizeOf(state []int) (sticks int64, piles int) {
	for _, size := range state {
		sticks += int64(size)
		piles += min(size, 1)
	}
	return sticks, piles
}

// compare orders positions: fewest sticks, then fewest non-empty piles, then lexicographic.
func compare(a, b []int) int {
	sticksA, pilesA := sizeOf(a)
	sticksB, pilesB := sizeOf(b)
	return cmp.Or(cmp.Compare(sticksA, sticksB), cmp.Compare(pilesA, pilesB), slices.Compare(a, b))
}
