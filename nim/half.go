package nim

import "math/bits"

// Half is the MaxTake of [Rules] under which a move takes at most half of a pile,
// rounded down. The last stick of a pile may always be taken.
const Half = -2

// Under Half, the piles n, 2n+1, 4n+3 and so on have one value. Each such chain
// starts at an even pile 2v, for the value v, except for those of 1 and 2.

// halfValue returns the value of a pile under Half.
func halfValue(size int) int {
	if size <= 0 {
		return 0
	}
	first := size >> bits.TrailingZeros(^uint(size))
	if first <= 2 {
		return 1 - first/2 // The chain of 1 has the value 1, and the chain of 2 has 0.
	}
	return first / 2
}

// halfTake returns how many to take from a pile to give it a value, or 0 if no move does.
func halfTake(size, value int) int {
	if size == 1 && value == 0 {
		return 1
	}
	if value > size/2 {
		return 0
	}

	first := 2 * value
	if value <= 1 {
		first = 2 - value
	}
	if first >= size {
		return 0
	}

	// Only the largest pile of the chain below size can be in reach.
	base := uint(first) + 1
	next := base << (bits.Len(uint(size)) - bits.Len(base))
	if next > uint(size) {
		next /= 2
	}

	take := size - int(next-1)
	if take > size/2 {
		return 0
	}
	return take
}
