package players_test

import (
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nimarena/nimarena/internal/testkit"
	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/players"
)

// lossToRandom is the exact chance that a deterministic, perfect p loses a misère game.
func lossToRandom(p players.NimPlayer, state []int, toMove bool) float64 {
	var rules nim.Rules
	switch {
	case rules.MoverWins(state) == toMove && (toMove || nim.IsEmpty(state)):
		return 0
	case nim.IsEmpty(state):
		return 1
	case toMove:
		return lossToRandom(p, p.Move(state), false)
	}
	sum, replies := 0.0, testkit.NewSolver(rules).Next(state)
	for _, reply := range replies {
		sum += lossToRandom(p, reply, true)
	}
	return sum / float64(len(replies))
}

func TestMyPlayerReachesTheCeiling(t *testing.T) {
	for _, c := range []struct {
		start []int
		first bool
		oneIn float64
	}{
		{[]int{2, 2}, true, 3},
		{[]int{1, 2, 3}, true, 15},
		{[]int{1, 1, 2, 2}, true, 15},
		{[]int{3, 3, 3}, false, 45},
		{[]int{1, 2, 3, 4, 5}, false, 675_675},
	} {
		assert.InEpsilon(t, c.oneIn, 1/lossToRandom(players.NewMyPlayer(), c.start, c.first), 1e-9, "%v", c.start)
	}
	assert.InEpsilon(t, 45_045, 1/lossToRandom(players.NewGenius(), []int{1, 2, 3, 4, 5}, false), 1e-9)
}

func TestMyPlayerSetsTheBestTrapEverywhere(t *testing.T) {
	for _, rules := range allRules() {
		solver := testkit.NewSolver(rules)
		p := prepare(t, players.NewMyPlayer(), players.Game{Rules: rules})
		for _, box := range [][]int{{3, 5, 6, 8}, {2, 2, 2, 2, 3, 3}, {12, 17}} {
			for state := range testkit.Box(box...) {
				if !solver.Wins(state) && !rules.Over(state) {
					require.InEpsilon(t, solver.LeastLoss(state), solver.LossAfter(p.Move(state)), 1e-9, "%v on %v", rules, state)
				}
			}
		}
	}
}

func TestRandomIsUniformOverMoves(t *testing.T) {
	for _, rules := range []nim.Rules{{MaxTake: 3}, {Takes: nim.NewTakeSet(1, 2, 7)}} {
		p := prepare(t, players.NewRandom(1), players.Game{Rules: rules}).(*players.Random)
		counts := map[nim.Move]int{}
		for range 60_000 {
			counts[p.Pick([]int{1, 0, 2, 9})]++
		}
		require.Len(t, counts, 6)
		for m, n := range counts {
			assert.InDelta(t, 10_000, n, 400, "%v", m)
		}
	}
}

// BenchmarkMyPlayerFirstMove times the slowest move, with nothing remembered,
// on lost boards near the limit of exact play.
func BenchmarkMyPlayerFirstMove(b *testing.B) {
	for name, c := range map[string]struct {
		limit int
		state []int
	}{
		"198,198":      {0, []int{198, 198}},
		"8x8":          {0, slices.Repeat([]int{8}, 8)},
		"196x2":        {0, slices.Repeat([]int{2}, 196)},
		"19999,limit2": {2, []int{19_999}},
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				prepare(b, players.NewMyPlayer(), players.Game{Rules: nim.Rules{MaxTake: c.limit}}).Move(c.state)
			}
		})
	}
}

func TestGoroutinesCanShareAMyPlayer(t *testing.T) {
	shared := players.NewMyPlayer()
	var wg sync.WaitGroup
	for n := 2; n < 30; n++ {
		wg.Go(func() { assert.Equal(t, players.NewMyPlayer().Move([]int{n, n}), shared.Move([]int{n, n})) })
	}
	wg.Wait()
}
