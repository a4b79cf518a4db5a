package schedule

// A Box holds every position whose piles are no larger than its own. They are
// numbered in lexicographic order, from 0 for the empty one.
type Box struct {
	piles []int
	size  int
}

// NewBox returns the box within piles, unless it has over limit non-empty positions.
func NewBox(piles []int, limit int) (b Box, ok bool) {
	size := 1
	for _, p := range piles {
		if size > (limit+1)/(p+1) {
			return Box{}, false
		}
		size *= p + 1
	}
	return Box{piles, size}, true
}

// Size counts the positions, the empty one too.
func (b Box) Size() int { return b.size }

// At writes position number i into state.
func (b Box) At(i int, state []int) {
	rest := uint32(i)
	for p := len(b.piles) - 1; p >= 0; p-- {
		base := uint32(b.piles[p] + 1)
		state[p], rest = int(rest%base), rest/base
	}
}

// Next steps state to the position with the next number.
func (b Box) Next(state []int) {
	for p := len(state) - 1; p >= 0; p-- {
		state[p]++
		if state[p] <= b.piles[p] {
			return
		}
		state[p] = 0
	}
}

// Strides returns, for each pile, what one of its sticks adds to a position's number.
func (b Box) Strides() []int {
	strides, stride := make([]int, len(b.piles)), b.size
	for p, size := range b.piles {
		stride /= size + 1
		strides[p] = stride
	}
	return strides
}
