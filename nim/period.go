package nim

import (
	"bytes"
	"fmt"
	"slices"
)

// maxTableSize is the most piles that a table holds while it looks for a period.
const maxTableSize = 1 << 22

// A period says that the piles beyond last repeat those that are length smaller.
type period struct {
	last, length int
}

// equivalent returns a pile size that plays as size does, and that a table can hold.
// It panics if the pile is too large for a table, and the table shows no period.
func (t *takeTable) equivalent(size int) int {
	if size <= maxTablePile {
		return size
	}

	p := t.period()
	if size <= p.last {
		return size
	}
	if p.length == 0 {
		panic(fmt.Errorf("nim: a pile of %d sticks is too large: under these takes, "+
			"the theory is known only for piles of up to %d", size, p.last))
	}

	firstOfCycle := p.last - p.length + 1
	return firstOfCycle + (size-firstOfCycle)%p.length
}

// findPeriod extends the table until it repeats. The length is 0 if it never does.
//
// A pile's theory follows from that of the piles one move away. So once a run of
// piles as long as the largest take has come twice, all that follows repeats too.
func (t *takeTable) findPeriod() period {
	window := 1
	if len(t.takes) > 0 {
		window = slices.Max(t.takes)
	}

	for last := 2 * maxTablePile; ; last = min(2*last, maxTableSize) {
		length := lastRepeat(t.theoryUpTo(last)[:last+1], window)
		if length > 0 || last == maxTableSize {
			return period{last, length}
		}
	}
}

// lastRepeat returns how much earlier the last window piles came before, or 0 if they never did.
func lastRepeat(piles []pileTheory, window int) int {
	// Each pile takes two bytes. Only the first has its top bit set, so a match starts on a pile.
	const width = 2
	text := make([]byte, 0, width*len(piles))
	for _, pile := range piles {
		code := pile.value << 1
		if pile.forced {
			code |= 1
		}
		text = append(text, 0x80|byte(code>>7), byte(code&0x7f))
	}

	tail := len(text) - width*window
	earlier := bytes.LastIndex(text[:len(text)-width], text[tail:])
	if earlier < 0 {
		return 0
	}
	return (tail - earlier) / width
}
