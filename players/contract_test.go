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

func prepare(t testing.TB, p players.NimPlayer, game players.Game) players.NimPlayer {
	t.Helper()
	if preparer, ok := p.(players.Preparer); ok {
		require.NoError(t, preparer.Prepare(t.Context(), game))
	}
	return p
}

func allRules() []nim.Rules { return append(testkit.Variants(), testkit.TakeVariants(3)...) }

func builtin(t testing.TB, spec string) players.NimPlayer {
	t.Helper()
	construct, err := players.Parse(spec)
	require.NoError(t, err)
	return construct()
}

func TestRosterContract(t *testing.T) {
	specs := []string{"genius:skill=0.5", "minimax:depth=2", "mcts:sims=1"}
	for _, b := range players.Roster() {
		specs = append(specs, b.Name)
	}
	for _, spec := range specs {
		t.Run(spec, func(t *testing.T) {
			t.Parallel()
			fresh := builtin(t, spec)
			assert.NotEmpty(t, fresh.Name())
			assert.Empty(t, fresh.Move(nil))
			empty := []int{0, 0}
			same := fresh.Move(empty)
			assert.Equal(t, empty, same)
			assert.NotSame(t, &empty[0], &same[0])

			veteran := builtin(t, spec)
			for _, rules := range allRules() {
				game := players.Game{Rules: rules, Start: []int{2, 3, 5}, Seed: 7}
				prepare(t, veteran, game)
				fresh := prepare(t, builtin(t, spec), game)
				for state := range testkit.Box(game.Start...) {
					given := slices.Clone(state)
					if rules.Over(state) {
						require.Equal(t, state, veteran.Move(given), "%v on %v", rules, state)
						require.Equal(t, state, fresh.Move(given))
						continue
					}
					next := veteran.Move(given)
					_, err := rules.Check(state, next)
					require.NoError(t, err, "%v on %v", rules, state)
					require.Equal(t, state, given, "the argument changed")
					require.Equal(t, next, fresh.Move(given), "a move depends on the game's seed, not on earlier games")
				}
			}

			for _, rules := range []nim.Rules{{}, {Normal: true, MaxTake: 3}} {
				p := prepare(t, builtin(t, spec), players.Game{Rules: rules, Start: []int{1}})
				for _, state := range [][]int{{math.MaxInt, math.MaxInt, math.MaxInt, 3}, {1e9, 1e9}, slices.Repeat([]int{2}, 1000)} {
					_, err := rules.Check(state, p.Move(state))
					require.NoError(t, err)
				}
			}

			squares := nim.Rules{Takes: nim.Squares()}
			state := []int{100_000, 99_999}
			_, err := squares.Check(state, prepare(t, builtin(t, spec), players.Game{Rules: squares}).Move(state))
			require.NoError(t, err)
		})
	}
}

func TestPerfectPlayersNeverLetAWinGo(t *testing.T) {
	for spec, box := range map[string][]int{
		"genius": {2, 4, 6, 7, 9}, "myplayer": {2, 4, 6, 7, 9}, "minimax": {2, 3, 5, 7}, "learner": {2, 3, 5, 7},
	} {
		t.Run(spec, func(t *testing.T) {
			t.Parallel()
			for _, rules := range allRules() {
				solver := testkit.NewSolver(rules)
				p := prepare(t, builtin(t, spec), players.Game{Rules: rules, Start: box})
				for state := range testkit.Box(box...) {
					if solver.Wins(state) && !rules.Over(state) {
						require.False(t, solver.Wins(p.Move(state)), "%v on %v", rules, state)
					}
				}
			}
		})
	}
}

func TestParse(t *testing.T) {
	assert.Equal(t, "MCTS:sims=5", builtin(t, "McTs:SIMS=5").Name())
	assert.Equal(t, "TakeOne", builtin(t, "TakeOne").Name())
	for spec, want := range map[string]string{
		"genus":                 "random, take-one, greedy, genius",
		"mcts:sim=5":            "the options are sims",
		"mcts:sims=0":           "from 1 to",
		"mcts:sims":             "no value",
		"mcts:sims=1,sims=2":    "twice",
		"random:seed=1":         "no options",
		"genius:skill=NaN":      "from 0 to 1",
		"learner:model=a,b.txt": "a,b.txt",
	} {
		_, err := players.Parse(spec)
		assert.ErrorContains(t, err, want)
	}
}

func FuzzParse(f *testing.F) {
	f.Add("genius:skill=0.7")
	f.Add("MCTS:sims=5,depth=")
	f.Fuzz(func(t *testing.T, spec string) {
		if len(spec) > 0 && spec[0]|0x20 == 'l' {
			t.Skip("a learner's spec opens the file that it names")
		}
		if construct, err := players.Parse(spec); err == nil {
			require.Equal(t, []int{0, 0}, construct().Move([]int{0, 1}))
		}
	})
}

// BenchmarkRoster times a move, averaged over the positions within 1 2 3 4 5.
func BenchmarkRoster(b *testing.B) {
	states := slices.Collect(testkit.Box(1, 2, 3, 4, 5))
	specs := []string{"genius:skill=0.7", "minimax:depth=3", "mcts:sims=100"}
	for _, p := range players.Roster() {
		specs = append(specs, p.Name)
	}
	for _, spec := range specs {
		b.Run(spec, func(b *testing.B) {
			p := prepare(b, builtin(b, spec), players.Game{Start: []int{1, 2, 3, 4, 5}})
			for i := 0; b.Loop(); i++ {
				p.Move(states[i%len(states)])
			}
		})
	}
}

// BenchmarkPileSizeUnderTakes compares a move on piles near 100,000 and 10,000 with one on piles near 100.
func BenchmarkPileSizeUnderTakes(b *testing.B) {
	for _, spec := range []string{"random", "genius", "myplayer"} {
		for _, takes := range []nim.TakeSet{nim.NewTakeSet(1, 3, 4), nim.Squares()} {
			b.Run(spec+"/"+takes.String(), func(b *testing.B) {
				p := prepare(b, builtin(b, spec), players.Game{Rules: nim.Rules{Takes: takes}})
				near := func(size int) func() {
					return func() {
						for i := range 20_000 {
							p.Move([]int{size - i%23, size - i%29, size - i%31})
						}
					}
				}
				t := testkit.Medians(b, near(100), near(10_000), near(100_000))
				b.ReportMetric(t[1]/t[0], "10,000/100")
				b.ReportMetric(t[2]/t[0], "100,000/100")
			})
		}
	}
}

func TestZeroValuesPlay(t *testing.T) {
	for _, p := range []players.NimPlayer{
		&players.Random{}, &players.TakeOne{}, &players.Greedy{}, &players.Genius{},
		&players.MyPlayer{}, &players.Minimax{}, &players.MCTS{}, &players.Learner{},
	} {
		state := []int{2, 3, 5}
		_, err := nim.Rules{}.Check(state, p.Move(state))
		require.NoError(t, err, p.Name())

		game := players.Game{Rules: nim.Rules{Normal: true, MaxTake: 2}, Start: state, Seed: 1}
		_, err = game.Rules.Check(state, prepare(t, p, game).Move(state))
		require.NoError(t, err, p.Name())
		assert.Equal(t, builtin(t, p.Name()).Name(), p.Name(), "a zero value has the default settings")
	}

	assert.Equal(t, []int{1, 4, 5}, (&players.Minimax{}).Move([]int{3, 4, 5}))
	assert.Equal(t, []int{1, 4, 5}, (&players.Learner{}).Move([]int{3, 4, 5}))
}

func TestNamesShowSettings(t *testing.T) {
	trainer, err := players.NewTrainer(nim.Rules{}, []int{3}, 1)
	require.NoError(t, err)
	trainer.Train(7)

	for want, p := range map[string]players.NimPlayer{
		"MCTS":                            players.NewMCTS(1000, 1),
		"MCTS:sims=100":                   players.NewMCTS(100, 1),
		"Genius":                          players.NewFallibleGenius(1, 1),
		"Genius:skill=0.7":                players.NewFallibleGenius(0.7, 1),
		"Minimax":                         players.NewMinimax(0),
		"Minimax:depth=3":                 players.NewMinimax(3),
		"Minimax:depth=2,evaluate=custom": players.NewMinimaxWith(2, func([]int) float64 { return 0 }),
		"Learner:games=7":                 players.NewLearner(trainer.Model()),
	} {
		assert.Equal(t, want, p.Name())
	}
}

func TestASeedOfZeroLeavesTheGeneratorRunning(t *testing.T) {
	state := []int{1000, 1000}
	prepared, unprepared := players.NewRandom(3), players.NewRandom(3)
	for range 10 {
		assert.Equal(t, unprepared.Move(state), prepare(t, prepared, players.Game{}).Move(state))
	}

	seeded := players.Game{Seed: 5}
	assert.Equal(t, prepare(t, players.NewRandom(3), seeded).Move(state), prepare(t, prepared, seeded).Move(state))
}
