package judge

import (
	"context"
	"math/bits"
	"slices"

	"github.com/nimarena/nimarena/tournament/internal/referee"
)

// maxShrinks bounds the positions tried in shrinking one failure.
const maxShrinks = 5000

// shrink looks near a sample's smallest fault and mistake for smaller ones.
// What it asks stays out of the counts, which describe the sample.
func (x *exam) shrink(ctx context.Context) error {
	if x.fault != nil {
		if err := x.descend(ctx, func() []int { return x.fault.State }); err != nil {
			return err
		}
	}
	if x.mistake != nil {
		return x.descend(ctx, func() []int { return x.mistake.State })
	}
	return nil
}

// descend tries the neighbours of the smallest failure until none of them fails too.
func (x *exam) descend(ctx context.Context, smallest func() []int) error {
	strikes := 0
	for tries, from := 0, []int(nil); !slices.Equal(from, smallest()); {
		from = smallest()
		for state := range x.smaller(from) {
			tries++
			if tries > maxShrinks || strikes >= x.MaxTimeouts || x.stopped {
				return nil
			}

			struck, err := x.tryPosition(ctx, state)
			if err != nil || !x.ready {
				return err
			}
			if struck {
				x.ready = false // A new player is needed.
				strikes++
			}

			if !slices.Equal(from, smallest()) {
				break
			}
		}
	}
	return nil
}

// tryPosition asks for a move in state until an answer is a failure, or for x.Repeats times.
// It reports whether the failure was a strike. If the player cannot be prepared, x.ready is false afterwards.
func (x *exam) tryPosition(ctx context.Context, state []int) (struck bool, err error) {
	copy(x.state, state)
	for range x.Repeats {
		var a answer
		fault, err := referee.Guard(ctx, x.limits, func(w *referee.Watch) *referee.Forfeit {
			a = x.ask(w, false)
			return a.fault
		})

		if err != nil || !x.ready {
			return false, err
		}

		a.fault = fault
		if x.judge(x.state, a)&(faulted|mistaken) != 0 {
			return referee.IsStrike(fault), nil
		}
	}
	return false, nil
}

// smaller yields smaller positions near state, the boldest steps first.
func (x *exam) smaller(state []int) func(func([]int) bool) {
	return func(yield func([]int) bool) {
		try := func(change func(next []int)) bool {
			next := slices.Clone(state)
			change(next)
			for i, size := range next {
				if size < 0 || size > x.Piles[i] {
					return true
				}
			}
			return x.Rules.Over(next) || compare(next, state) >= 0 || yield(next)
		}

		// First empty whole runs of piles.
		for half := len(state) / 2; half > 1; half /= 2 {
			for from := 0; from < len(state); from += half {
				if !try(func(next []int) { clear(next[from:min(from+half, len(next))]) }) {
					return
				}
			}
		}

		// Then make one pile smaller.
		var filled []int
		for i, size := range state {
			if size > 0 {
				filled = append(filled, i)
			}
		}

		for _, i := range filled {
			for step := state[i]; step > 0; step /= 2 {
				if !try(func(next []int) { next[i] -= step }) {
					return
				}
			}
		}

		// Last, change two piles together, or swap them. Taking the same bit from both
		// keeps a lost position lost.
		for n, i := range filled {
			for _, j := range filled[n+1 : min(n+8, len(filled))] {
				for shared := uint(state[i] & state[j]); shared != 0; shared &= shared - 1 {
					bit := 1 << bits.TrailingZeros(shared)
					if !try(func(next []int) { next[i], next[j] = next[i]-bit, next[j]-bit }) {
						return
					}
				}
			}

			for j := len(state) - 1; j > i && j >= len(state)-8; j-- {
				if !try(func(next []int) { next[i], next[j] = next[j], next[i] }) {
					return
				}
			}
		}
	}
}
