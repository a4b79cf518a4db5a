package players

import (
	"context"

	"github.com/nimarena/nimarena/nim"
)

// Random makes every legal move with equal probability.
type Random struct {
	rules nim.Rules
	dice  dice
}

// NewRandom returns a Random whose moves follow from seed and each game's seed.
func NewRandom(seed uint64) *Random { return &Random{dice: newDice(seed)} }

// Name returns "Random".
func (*Random) Name() string { return "Random" }

// Move implements [NimPlayer].
func (r *Random) Move(state []int) []int { return after(state, r.Pick(state)) }

// Prepare implements [Preparer].
func (r *Random) Prepare(_ context.Context, game Game) error {
	r.rules = game.Rules
	r.dice.reseed(game.Seed)
	return nil
}

// Pick implements [Picker].
func (r *Random) Pick(state []int) nim.Move { return r.dice.move(r.rules, state) }
