package players_test

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nimarena/nimarena/internal/testkit"
	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/players"
)

// lopsided is an evaluation that depends on the order of the piles.
func lopsided(state []int) float64 {
	return 0.9 * math.Sin(float64(state[0]+3*state[1]+11*state[2]))
}

// plainMinimax scores a position with no pruning and no table.
func plainMinimax(rules nim.Rules, state []int, depth int) float64 {
	switch {
	case rules.Over(state) && rules.Normal:
		return -1
	case rules.Over(state):
		return 1
	case depth == 0:
		return lopsided(state)
	}

	best := -1.0
	for move := range rules.Moves(state) {
		next, _ := rules.Apply(state, move)
		best = max(best, -plainMinimax(rules, next, depth-1))
	}
	return best
}

func TestMinimaxWithAgreesWithPlainMinimax(t *testing.T) {
	for _, rules := range allRules() {
		for depth := 1; depth <= 4; depth++ {
			p := prepare(t, players.NewMinimaxWith(depth, lopsided), players.Game{Rules: rules})
			for state := range testkit.Box(2, 3, 5) {
				if !rules.Over(state) {
					got := -plainMinimax(rules, p.Move(state), depth-1)
					require.Equal(t, plainMinimax(rules, state, depth), got, "%v, depth %d, on %v", rules, depth, state)
				}
			}
		}
	}
}

func TestMinimaxWithSurvivesItsEvaluation(t *testing.T) {
	for name, evaluate := range map[string]func([]int) float64{
		"not a number":    func([]int) float64 { return math.NaN() },
		"out of range":    func([]int) float64 { return -1e9 },
		"changes its own": func(state []int) float64 { clear(state); return 1 },
	} {
		p := players.NewMinimaxWith(2, evaluate)
		assert.Equal(t, []int{0, 1}, p.Move([]int{0, 5}), "%s: a proven win outweighs any guess", name)

		for _, state := range [][]int{{1e9, 1e9}, slices.Repeat([]int{2}, 1000)} {
			_, err := nim.Rules{}.Check(state, p.Move(state))
			assert.NoError(t, err, name)
		}
	}
}
