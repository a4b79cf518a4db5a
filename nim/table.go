package nim

import (
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"weak"
)

// A takeTable holds what is worked out once for a [TakeSet]. It is safe for concurrent use.
type takeTable struct {
	given   []int // the takes as they were given, in ascending order
	takes   []int // those of them that are valid
	squares bool  // whether the set is that of [Squares]

	has  []bool  // has[n] says whether n is a take, up to the largest take
	upTo []int32 // upTo[n] counts the takes that are at most n

	piles  atomic.Pointer[[]pileTheory]
	period func() period // worked out when a large pile first needs it
}

// pileTheory is the theory of a pile of one size.
type pileTheory struct {
	value  int32
	forced bool // whether every way to play it out has the same last mover
}

// tables holds the one table of each set in use, which is what makes equal sets equal.
var tables = struct {
	sync.Mutex
	of map[string]weak.Pointer[takeTable]
}{of: map[string]weak.Pointer[takeTable]{}}

// tableOf returns the table for takes, which are in ascending order.
func tableOf(takes []int) *takeTable {
	key := FormatPiles(takes)
	tables.Lock()
	defer tables.Unlock()

	t := tables.of[key].Value()
	if t == nil {
		t = newTable(takes)
		tables.of[key] = weak.Make(t)
		runtime.AddCleanup(t, forgetTable, key)
	}
	return t
}

func forgetTable(key string) {
	tables.Lock()
	defer tables.Unlock()
	if tables.of[key].Value() == nil {
		delete(tables.of, key)
	}
}

func newTable(given []int) *takeTable {
	t := &takeTable{given: given, has: []bool{false}, upTo: []int32{0}}
	next := len(given) + 1
	t.squares = next*next > maxTablePile
	for i, take := range given {
		t.squares = t.squares && take == (i+1)*(i+1) && take <= maxTablePile
		for n := len(t.has); n <= take && take <= maxTablePile; n++ {
			if n == take {
				t.takes = append(t.takes, take)
			}
			t.has = append(t.has, n == take)
			t.upTo = append(t.upTo, int32(len(t.takes)))
		}
	}

	t.piles.Store(&[]pileTheory{})
	t.period = sync.OnceValue(t.findPeriod)
	return t
}

// count returns how many of the takes fit a pile.
func (t *takeTable) count(size int) int {
	return int(t.upTo[min(max(size, 0), len(t.upTo)-1)])
}

// within returns the takes that fit a pile.
func (t *takeTable) within(size int) []int { return t.takes[:t.count(size)] }

// theoryOf returns the theory of a pile of any size.
func (t *takeTable) theoryOf(size int) pileTheory {
	size = t.equivalent(size)
	return t.theoryUpTo(size)[size]
}

// theoryUpTo returns the theory of every pile up to size, and maybe of more.
func (t *takeTable) theoryUpTo(size int) []pileTheory {
	piles := *t.piles.Load()
	if size < len(piles) {
		return piles
	}
	return t.extend(piles, max(size, min(2*len(piles), maxTablePile)))
}

// extend works out the piles up to last. A pile's value is the least number
// that is not the value of a pile one move away.
func (t *takeTable) extend(known []pileTheory, last int) []pileTheory {
	piles := slices.Clip(known) // Other goroutines may be reading the known piles.
	reached := make([]bool, len(t.takes)+2)
	for size := len(piles); size <= last; size++ {
		clear(reached)
		forced := true
		for _, take := range t.within(size) {
			next := piles[size-take]
			reached[next.value] = true
			forced = forced && next.forced
		}

		value := slices.Index(reached, false)
		// A forced pile has the value 0 or 1, for an even or an odd number of moves.
		piles = append(piles, pileTheory{int32(value), forced && value <= 1})
	}
	t.piles.Store(&piles)
	return piles
}

// movesTo yields each move that gives a pile that value. It returns false once yield does.
func (t *takeTable) movesTo(value, pile, size int, yield func(Move) bool) bool {
	size = t.equivalent(size)
	piles := t.theoryUpTo(size)
	for _, take := range t.within(size) {
		if int(piles[size-take].value) == value && !yield(Move{pile, take}) {
			return false
		}
	}
	return true
}
