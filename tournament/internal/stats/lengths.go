package stats

import (
	"iter"
	"maps"
	"slices"
)

// A histogram counts game lengths, the usual ones without a map's cost.
type histogram struct {
	short [256]int
	long  map[int]int
}

func (h *histogram) add(length int) {
	if length < len(h.short) {
		h.short[length]++
		return
	}
	if h.long == nil {
		h.long = map[int]int{}
	}
	h.long[length]++
}

// Lengths yields each length of the games that were played to the last stick,
// shortest first, with how many games had it.
func (b *Scoreboard) Lengths() iter.Seq2[int, int] {
	return func(yield func(length, games int) bool) {
		for length, games := range b.lengths.short {
			if games > 0 && !yield(length, games) {
				return
			}
		}

		for _, length := range slices.Sorted(maps.Keys(b.lengths.long)) {
			if !yield(length, b.lengths.long[length]) {
				return
			}
		}
	}
}
