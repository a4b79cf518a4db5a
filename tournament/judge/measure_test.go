package judge_test

import (
	"context"
	"fmt"
	"log"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nimarena/nimarena/internal/testkit"
	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/tournament"
	"github.com/nimarena/nimarena/tournament/judge"
	"github.com/nimarena/nimarena/tournament/nimtest"
)

func ExampleMeasure() {
	m, err := judge.Measure(context.Background(), judge.Config{}, players.NewTakeOne())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(m)
	// Output: accuracy 17.8%; beats Random 56.7% moving first, 56.3% moving second; 0 faults
}

func measure(t testing.TB, cfg judge.Config, p players.NimPlayer) judge.Measurement {
	t.Helper()
	m, err := judge.Measure(t.Context(), cfg, p)
	require.NoError(t, err)
	return m
}

// chanceByRecursion plays out every line of a game against Random.
func chanceByRecursion(rules nim.Rules, p players.NimPlayer, state []int, ownTurn bool) float64 {
	if rules.Over(state) {
		if ownTurn != rules.Normal {
			return 1
		}
		return 0
	}

	if ownTurn {
		next := p.Move(slices.Clone(state))
		if _, err := rules.Check(state, next); err != nil {
			return 0
		}
		return chanceByRecursion(rules, p, next, false)
	}

	replies := testkit.NewSolver(rules).Next(state)
	total := 0.0
	for _, reply := range replies {
		total += chanceByRecursion(rules, p, reply, true)
	}
	return total / float64(len(replies))
}

func TestMeasureAgreesWithBruteForce(t *testing.T) {
	// This player is illegal under some rules, and wherever the last pile is empty.
	halver := players.Func("Halver", func(state []int) []int {
		state[2] -= max(state[2]/2, 1)
		return state
	})

	piles := []int{2, 3, 5}
	for _, rules := range append(testkit.Variants(), testkit.TakeVariants(3)...) {
		for _, p := range []players.NimPlayer{players.NewGreedy(), players.NewGenius(), halver} {
			got := measure(t, judge.Config{Rules: rules, Piles: piles}, p)

			solver := testkit.NewSolver(rules)
			var winning, correct, faults int
			for state := range testkit.Box(piles...) {
				if rules.Over(state) {
					continue
				}
				next := p.Move(slices.Clone(state))
				_, illegal := rules.Check(state, next)
				if illegal != nil {
					faults++
				}
				if solver.Wins(state) {
					winning++
					if illegal == nil && !solver.Wins(next) {
						correct++
					}
				}
			}

			name := fmt.Sprint(p.Name(), " at ", rules)
			assert.Equal(t, faults, got.Faults, name)
			assert.InDelta(t, float64(correct)/float64(winning), got.Accuracy, 1e-12, name)
			assert.InDelta(t, chanceByRecursion(rules, p, piles, true), got.First, 1e-12, name)
			assert.InDelta(t, chanceByRecursion(rules, p, piles, false), got.Second, 1e-12, name)
		}
	}
}

func TestMeasureKnownValues(t *testing.T) {
	assert.InDelta(t, 109.0/611, measure(t, judge.Config{}, players.NewTakeOne()).Accuracy, 1e-12)
	assert.InDelta(t, 675_675, 1/(1-measure(t, judge.Config{}, players.NewMyPlayer()).Second), 0.01)
	assert.Equal(t, judge.Measurement{Faults: 719}, measure(t, judge.Config{}, nimtest.NewPanicker()))
}

// A counter counts the calls that would train a learner.
type counter struct {
	players.TakeOne
	moves, results, closes int
}

func (c *counter) Move(state []int) []int { c.moves++; return c.TakeOne.Move(state) }
func (c *counter) GameOver(bool, []int)   { c.results++ }
func (c *counter) Close() error           { c.closes++; return nil }

func TestMeasureTrainsNobody(t *testing.T) {
	var c counter
	measure(t, judge.Config{}, &c)
	assert.Equal(t, []int{719, 0, 0}, []int{c.moves, c.results, c.closes})
}

func TestMeasureSurvivesTimeouts(t *testing.T) {
	for _, c := range []struct {
		pause  time.Duration
		faults int
	}{{2 * time.Second, 1}, {time.Hour, 4}} {
		synctest.Test(t, func(t *testing.T) {
			slow := players.Func("Slow", func(state []int) []int {
				if state[0] == 2 {
					time.Sleep(c.pause)
				}
				return []int{state[0] - 1}
			})
			assert.Equal(t, c.faults, measure(t, judge.Config{Piles: []int{5}}, slow).Faults)
			time.Sleep(c.pause)
		})
	}
}

func TestMeasureRefusals(t *testing.T) {
	_, err := judge.Measure(t.Context(), judge.Config{Piles: []int{1000, 1000, 1000}}, players.NewGenius())
	require.ErrorContains(t, err, "too many to measure")
	_, err = judge.Measure(t.Context(), judge.Config{Piles: []int{1000}}, players.NewLearner(nil))
	require.ErrorContains(t, err, "too large to learn")
	_, err = judge.Measure(t.Context(), judge.Config{}, nil)
	require.ErrorContains(t, err, "nil")
}

// BenchmarkMeasure compares a measurement on 1 2 3 4 5 with 1,000 games of the same player against Random.
func BenchmarkMeasure(b *testing.B) {
	takeOne := players.NewTakeOne()
	for _, p := range []players.NimPlayer{
		takeOne, players.NewGenius(), players.NewMyPlayer(), players.Func("Func", takeOne.Move), players.NewMinimax(3),
	} {
		b.Run(p.Name(), func(b *testing.B) {
			games := func() {
				_, err := tournament.Run(b.Context(), tournament.Config{Games: 1000}, p, players.NewRandom(1))
				require.NoError(b, err)
			}
			t := testkit.Medians(b, games, func() { measure(b, judge.Config{}, p) })
			b.ReportMetric(t[1]*1e6, "µs/measure")
			b.ReportMetric(t[1]/t[0], "measure/games")
		})
	}
}

func TestAChanceOfZeroIsExactlyZero(t *testing.T) {
	// This player wins some small piles, but forfeits before any game gets there.
	p := players.Func("Bot", func(state []int) []int { return []int{state[0] - max(3, state[0]/2)} })
	m := measure(t, judge.Config{Piles: []int{21}, Rules: nim.Rules{Normal: true, MaxTake: 3}}, p)
	assert.Equal(t, [2]float64{}, [2]float64{m.First, m.Second})
}
