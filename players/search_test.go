package players

import (
	"math/rand/v2"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nimarena/nimarena/internal/testkit"
	"github.com/nimarena/nimarena/nim"
)

func TestShapeCountsItsPositions(t *testing.T) {
	for board := range testkit.Box(3, 4, 2, 4) {
		seen := map[string]bool{"": true}
		for state := range testkit.Box(board...) {
			seen[shape(nil).of(nim.Rules{}, state).key()] = true
		}
		require.Equal(t, len(seen), shape(nil).of(nim.Rules{}, board).positions(1000), "%v", board)
	}
}

// plainMinimax has no pruning and no table.
func plainMinimax(solver *testkit.Solver, state []int, depth int) int {
	if nim.IsEmpty(state) {
		return won
	}
	if depth == 0 {
		return unknown
	}
	best := lost
	for _, next := range solver.Next(state) {
		best = max(best, -plainMinimax(solver, next, depth-1))
	}
	return best
}

func TestMinimaxFindsEveryWinWithinItsDepth(t *testing.T) {
	solver := testkit.NewSolver(nim.Rules{})
	missed := 0
	for depth := 1; depth <= 4; depth++ {
		p := NewMinimax(depth)
		for state := range testkit.Box(2, 3, 4) {
			keeps := !solver.Wins(p.Move(state))
			require.True(t, keeps || plainMinimax(solver, state, depth) != won, "depth %d on %v", depth, state)
			if solver.Wins(state) && !keeps {
				missed++
			}
		}
	}
	assert.Positive(t, missed, "the depth limits nothing")
}

func TestMinimaxKeepsToItsBudget(t *testing.T) {
	p := NewMinimax(0)
	p.Pick([]int{1e9, 1e9, 1e9})
	assert.InDelta(t, 0, p.work, 100)
	assert.Less(t, len(p.table), minimaxBudget/32)
}

func TestSearchersDoNotUseTheTheory(t *testing.T) {
	for _, file := range []string{"minimax.go", "mcts.go", "learner.go", "trainer.go", "model.go", "shape.go"} {
		source, err := os.ReadFile(file)
		require.NoError(t, err)
		assert.NotRegexp(t, `\^|\.(NimSum|MoverWins|WinningMoves?|PileValue|Forced)\(`, string(source), file)
	}
}

// mctsWinRate plays misère games against Random on 1 2 3 4 5.
func mctsWinRate(seat, games int) float64 {
	seats := [2]NimPlayer{NewRandom(1), NewRandom(1)}
	seats[seat] = NewMCTS(1000, 2)
	wins := 0
	for range games {
		turn := 0
		for state := []int{1, 2, 3, 4, 5}; !nim.IsEmpty(state); turn = 1 - turn {
			state = seats[turn].Move(state)
		}
		if turn == seat {
			wins++
		}
	}
	return float64(wins) / float64(games)
}

func TestMCTSBeatsRandom(t *testing.T) {
	for seat := range 2 {
		assert.GreaterOrEqual(t, mctsWinRate(seat, 2000), 0.995, "seat %d", seat)
	}
}

func BenchmarkMinimaxSolves(b *testing.B) {
	state := []int{10, 10, 10}
	for b.Loop() {
		require.False(b, nim.Rules{}.MoverWins(NewMinimax(0).Move(state)))
	}
}

// BenchmarkMCTS counts the simulations that really ran, so an early exit earns nothing.
func BenchmarkMCTS(b *testing.B) {
	p, rng := NewMCTS(1000, 1), rand.NewPCG(1, 2)
	var bare, search time.Duration
	sims := 0
	for b.Loop() {
		start := time.Now()
		for range 1000 {
			piles := [3]int{10, 10, 10}
			for left := 30; left > 0; {
				n, pile := int(rng.Uint64()>>32*uint64(left)>>32), 0
				for ; n >= piles[pile]; pile++ {
					n -= piles[pile]
				}
				piles[pile] -= n + 1
				left -= n + 1
			}
		}
		middle := time.Now()
		p.Pick([]int{10, 10, 10})
		bare, search, sims = bare+middle.Sub(start), search+time.Since(middle), sims+int(p.tree[0].visits)
	}
	bareRate, rate := float64(b.N)*1000/bare.Seconds(), float64(sims)/search.Seconds()
	b.ReportMetric(bareRate, "playouts/s")
	b.ReportMetric(rate, "sims/s")
	b.ReportMetric(rate/bareRate, "×bare")
}
