package players

import (
	"math/bits"

	"github.com/nimarena/nimarena/nim"
)

// An rng is a player's source of chance: the wyrand generator, which is small
// enough to inline. Random moves are the inner loop of a match and of a search.
type rng struct {
	own   uint64 // follows from the player's own seed
	state uint64
}

func newRNG(seed uint64) rng {
	r := rng{state: seed}
	r.own = r.next()
	r.state = r.own
	return r
}

// reseed starts a sequence that depends on the player's seed and the game's alone.
// A game with no seed leaves the generator running.
func (r *rng) reseed(game uint64) {
	if game != 0 {
		r.state = r.own ^ game
	}
}

func (r *rng) next() uint64 {
	r.state += 0xa0761d6478bd642f
	high, low := bits.Mul64(r.state, r.state^0xe7037ed1a0b428db)
	return high ^ low
}

// below returns a uniform number in [0, n), by multiplying and rejecting.
func (r *rng) below(n uint64) uint64 {
	for {
		high, low := bits.Mul64(r.next(), n)
		if low >= n || low >= -n%n {
			return high
		}
	}
}

// chance returns true with probability p.
func (r *rng) chance(p float64) bool { return float64(r.next()>>11) < p*(1<<53) }

// move returns a uniform choice of the legal moves, or the zero Move if there is none.
func (r *rng) move(rules nim.Rules, state []int) nim.Move {
	sticks, widest := 0, 0
	for _, size := range state {
		sticks += size
		widest |= size
	}

	// The quick way below needs plain Nim, and a total that fits an int.
	overflow, _ := bits.Mul(uint(widest), 2*uint(len(state)))
	anyTake := rules == nim.Rules{Normal: rules.Normal}
	if !anyTake || overflow != 0 || sticks <= 0 {
		return r.anyMove(rules, state)
	}

	// Each stick stands for a move, so the loop counts the piles that lie before a random stick.
	// It has no branch, because the processor could not predict one that depends on a random number.
	n := int(r.below(uint64(sticks)))
	pile, rest := 0, uint(n)

	for _, size := range state[:len(state)-1] {
		n -= size
		pile += 1 + n>>(bits.UintSize-1) // This adds 1 while n is not negative.
		rest = min(rest, uint(n))
	}
	return nim.Move{Pile: pile, Take: int(rest) + 1}
}

// anyMove is move for all rules and sizes, even with more moves than an int can count.
func (r *rng) anyMove(rules nim.Rules, state []int) nim.Move {
	most := 0
	for _, size := range state {
		most = max(most, rules.TakeCount(size))
	}

	for most > 0 {
		pile, n := int(r.below(uint64(len(state)))), int(r.below(uint64(most)))
		if n < rules.TakeCount(state[pile]) {
			return nim.Move{Pile: pile, Take: rules.NthTake(n)}
		}
	}
	return nim.Move{}
}
