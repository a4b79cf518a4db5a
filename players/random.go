package players

import (
	"context"

	"github.com/nimarena/nimarena/nim"
)

// Random makes every legal move with equal probability.
type Random struct {
	rules nim.Rules
	rng   rng
}

// NewRandom returns a Random whose moves follow from seed and each game's seed.
func NewRandom(seed uint64) *Random { return &Random{rng: newRNG(seed)} }

// Name returns "Random".
func (*Random) Name() string { return "Random" }

// Move implements [NimPlayer].
func (r *Random) Move(state []int) []int { return after(state, r.Pick(state)) }

// Prepare implements [Preparer].
func (r *Random) Prepare(_ context.Context, game Game) error {
	r.rules = game.Rules
	r.rng.reseed(game.Seed)
	return nil
}

// Pick returns the move that Move makes, or the zero Move if there is none.
func (r *Random) Pick(state []int) nim.Move { return r.rng.move(r.rules, state) }
