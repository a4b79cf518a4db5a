package players

import (
	"math"
	"slices"
	"sync"

	"github.com/nimarena/nimarena/nim"
)

const (
	exactPositions = 20_001  // the largest board that is worked out exactly, with the empty position
	maxTraps       = 200_000 // how many lost positions are remembered between moves
	rowsTried      = 4       // how many piles the rule for large boards looks at
)

// A trapSetter plays lost positions. It makes the move that gives a random
// opponent the most chance to slip: exactly so where at most 20,000 positions
// remain, pile order ignored, and otherwise by a rule whose cost does not grow
// with the piles' size.
type trapSetter struct {
	mu    sync.Mutex      // lets goroutines share the traps
	rules nim.Rules       // the rules that the traps were worked out for
	traps map[string]trap // by lost position
	buf   shape           // reused for the current position
	key   []byte          // reused for looking up a position
}

// A trap is the best try in a lost position.
type trap struct {
	size, take int
	logLoss    float64 // the chance of losing to Random, as a logarithm so that long games do not underflow
}

// bestTry returns the move for a lost position.
func (p *trapSetter) bestTry(rules nim.Rules, state []int) nim.Move {
	if rules.Forced(state) {
		return stall(rules, state)
	}

	p.mu.Lock()
	defer p.mu.Unlock()
	if rules != p.rules {
		p.rules, p.traps = rules, nil
	}

	p.buf = p.buf.of(p.rules, state)
	t, known := p.recall(p.buf)
	if !known {
		if p.buf.positions(exactPositions) > exactPositions {
			return p.fewestReplies(state)
		}
		if p.traps == nil || len(p.traps) > maxTraps {
			p.traps = map[string]trap{}
		}
		t = p.bestTrap(p.buf)
	}
	return nim.Move{Pile: slices.Index(state, t.size), Take: t.take}
}

func (p *trapSetter) recall(lost shape) (trap, bool) {
	p.key = lost.appendKey(p.key[:0])
	t, ok := p.traps[string(p.key)]
	return t, ok
}

// bestTrap tries every move in a lost position.
func (p *trapSetter) bestTrap(lost shape) trap {
	if len(lost) == 0 {
		return trap{} // The game is over, and lost for certain.
	}

	best, known := p.recall(lost)
	if known {
		return best
	}

	best.logLoss = math.Inf(1)
	for size, take := range lost.moves(p.rules) {
		loss := p.logLossAfter(lost.after(p.rules, size, take))
		if loss < best.logLoss {
			best = trap{size, take, loss}
		}
	}
	p.traps[lost.key()] = best
	return best
}

// logLossAfter weighs a position that Random, to move, should win. Any reply
// but a winning one hands the game over for good, so only those add to the loss.
func (p *trapSetter) logLossAfter(s shape) float64 {
	if len(s) == 0 {
		return 0
	}

	// The theory sees only whether a size comes an odd number of times, and whether more than once.
	var piles []int
	replies := 0
	for _, g := range s {
		piles = append(piles, slices.Repeat([]int{g.size}, min(g.count, 2+g.count%2))...)
		replies += g.count * p.rules.TakeCount(g.size)
	}

	sum := math.Inf(-1)
	for _, m := range p.rules.WinningMoves(piles) {
		size := piles[m.Pile]
		if m.Pile == 0 || piles[m.Pile-1] != size {
			next := s.after(p.rules, size, m.Take)
			term := math.Log(float64(s[s.find(size)].count)) + p.bestTrap(next).logLoss
			sum = max(sum, term) + math.Log1p(math.Exp(-math.Abs(sum-term)))
		}
	}
	return sum - math.Log(float64(replies))
}

// fewestReplies is the rule for large boards. It takes the least, to keep the
// opponent's choice wide, from whichever of the largest piles then leaves the
// fewest winning replies.
func (p *trapSetter) fewestReplies(state []int) nim.Move {
	var best nim.Move
	fewest := math.MaxInt
	take := p.rules.NthTake(0)
	next := slices.Clone(state)

	for _, g := range p.buf[:min(len(p.buf), rowsTried)] {
		pile := slices.Index(state, g.size)
		next[pile] -= take
		n := len(p.rules.WinningMoves(next))
		if n < fewest {
			best, fewest = nim.Move{Pile: pile, Take: take}, n
		}

		next[pile] += take
		if fewest == 1 {
			break // A won position has at least one winning move.
		}
	}
	return best
}
