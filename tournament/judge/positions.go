package judge

import (
	"cmp"
	"slices"

	"github.com/nimarena/nimarena/tournament/internal/box"
)

// positions are the ones to ask, numbered from the smallest: all of a box, or a sample.
type positions struct {
	box     box.Box
	numbers []int32 // within box
	sample  [][]int
}

func choosePositions(cfg Config) *positions {
	b, fits := box.New(cfg.Piles, cfg.MaxPositions)
	if !fits {
		return &positions{sample: sample(cfg)}
	}
	// A counting sort by size, which keeps the box's lexicographic order among equals.
	_, width := measure(cfg.Piles)
	keys, most := make([]int32, b.Size()), int32(0)
	state := make([]int, len(cfg.Piles))
	for i := range keys {
		sticks, piles := measure(state)
		keys[i] = int32(int(sticks)*(width+1) + piles)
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
	return &positions{box: b, numbers: numbers[1:]} // without the empty position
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

// find returns the number of a position, if it is among these.
func (p *positions) find(state []int) (int, bool) {
	buf := make([]int, len(state))
	low, high := 0, p.len()
	for low < high {
		middle := (low + high) / 2
		p.at(middle, buf)
		switch order := compare(buf, state); {
		case order == 0:
			return middle, true
		case order < 0:
			low = middle + 1
		default:
			high = middle
		}
	}
	return 0, false
}

func measure(state []int) (sticks int64, piles int) {
	for _, size := range state {
		sticks += int64(size)
		piles += min(size, 1)
	}
	return sticks, piles
}

// compare orders positions: fewest sticks, then fewest non-empty piles, then lexicographic.
func compare(a, b []int) int {
	sticksA, pilesA := measure(a)
	sticksB, pilesB := measure(b)
	return cmp.Or(cmp.Compare(sticksA, sticksB), cmp.Compare(pilesA, pilesB), slices.Compare(a, b))
}
