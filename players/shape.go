package players

import (
	"cmp"
	"encoding/binary"
	"iter"
	"slices"

	"github.com/nimarena/nimarena/nim"
)

// A shape is a position in canonical form: the order of its piles is forgotten, so
// 1 2 2 and 2 0 1 2 have the same shape. It lists only the sizes that allow a move,
// largest first. So an empty shape means that the game is over.
type shape []group

// A group stands for all the piles of one size. Its count says how many there are.
type group struct{ size, count int }

// of returns the shape of state, reusing the memory of s.
func (s shape) of(rules nim.Rules, state []int) shape {
	s = s[:0]
	for _, size := range state {
		if rules.TakeCount(size) > 0 {
			s = append(s, group{size, 1})
		}
	}

	slices.SortFunc(s, func(a, b group) int { return cmp.Compare(b.size, a.size) })
	merged := s[:0]
	for _, g := range s {
		last := len(merged) - 1
		if last >= 0 && merged[last].size == g.size {
			merged[last].count++
		} else {
			merged = append(merged, g)
		}
	}
	return merged
}

// piles returns a state with this shape, largest pile first.
func (s shape) piles() []int {
	state := []int{}
	for _, g := range s {
		for range g.count {
			state = append(state, g.size)
		}
	}
	return state
}

// find returns the index of the group with that size, or the index at which to insert one.
func (s shape) find(size int) int {
	i := 0
	for i < len(s) && s[i].size > size {
		i++
	}
	return i
}

// moves yields each distinct move as a pile's size and the number taken from it.
func (s shape) moves(rules nim.Rules) iter.Seq2[int, int] {
	return func(yield func(size, take int) bool) {
		for _, g := range s {
			for n := rules.TakeCount(g.size) - 1; n >= 0; n-- {
				if !yield(g.size, rules.NthTake(n)) {
					return
				}
			}
		}
	}
}

// after returns a new shape with take sticks gone from a pile of that size.
func (s shape) after(rules nim.Rules, size, take int) shape {
	next := append(make(shape, 0, len(s)+1), s...)
	i := next.find(size)
	next[i].count--
	if next[i].count == 0 {
		next = slices.Delete(next, i, i+1)
	}

	left := size - take
	if rules.TakeCount(left) > 0 {
		i = next.find(left)
		if i == len(next) || next[i].size != left {
			next = slices.Insert(next, i, group{size: left})
		}
		next[i].count++
	}
	return next
}

// appendKey appends an encoding of the shape, which is unique to it, for use as a map key.
func (s shape) appendKey(key []byte) []byte {
	for _, g := range s {
		key = binary.AppendUvarint(binary.AppendUvarint(key, uint64(g.size)), uint64(g.count))
	}
	return key
}

func (s shape) key() string { return string(s.appendKey(make([]byte, 0, 32))) }

// positions counts the shapes whose piles fit within the piles of s, including
// s itself and the empty shape. If there are more than limit, it stops counting
// and returns some number above limit.
func (s shape) positions(limit int) int {
	if len(s) == 0 {
		return 1
	}

	// Rule out large boards quickly. One pile of a sticks has more than a shapes,
	// and two piles of a and b sticks have more than a*b/2.
	piles := s.piles()
	twoAreTooMany := piles[0] < limit && len(piles) > 1 && piles[0]*piles[1]/2 >= limit
	if piles[0] >= limit || twoAreTooMany {
		return limit + 1
	}

	// To count each shape once, fill the piles in order, and give no pile more sticks than the
	// one before it. ways[n] counts the ways to fill the piles so far with n sticks in the last.
	ways := make([]int, s[0].size+1)
	ways[s[0].size] = 1
	total := 0

	for _, size := range piles {
		total = 0
		atLeast := 0 // the ways in which the previous pile has at least n sticks
		for n := len(ways) - 1; n >= 0; n-- {
			atLeast += ways[n]
			ways[n] = atLeast
			if n <= size {
				total += atLeast
				if total > limit {
					return total
				}
			}
		}
		ways = ways[:size+1]
	}
	return total
}
