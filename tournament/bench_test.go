package tournament_test

import (
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/nimarena/nimarena/internal/testkit"
	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/tournament"
)

// bareLoop plays random against random on 1 2 3 4 5 with no interface, checks
// or statistics, and returns the first player's wins.
func bareLoop(games int) (wins int) {
	rng := rand.NewPCG(1, 2)
	for range games {
		piles, turn := [5]int{1, 2, 3, 4, 5}, 0
		for left := 15; left > 0; turn ^= 1 {
			n, pile := int(rng.Uint64()>>32*uint64(left)>>32), 0
			for ; n >= piles[pile]; pile++ {
				n -= piles[pile]
			}
			piles[pile] -= n + 1
			left -= n + 1
		}
		wins += 1 - turn
	}
	return wins
}

// inPlace is a random player with only Name and Move, which returns its argument.
type inPlace struct{ random *players.Random }

func (inPlace) Name() string { return "InPlace" }

func (p inPlace) Move(state []int) []int {
	m := p.random.Pick(state)
	state[m.Pile] -= m.Take
	return state
}

// copying is the same, but allocates its answer.
type copying struct{ players.NimPlayer }

// BenchmarkReferee times whole matches beside the bare loop.
func BenchmarkReferee(b *testing.B) {
	const games = 200_000
	match := func(workers int, construct func() players.NimPlayer) func() {
		return func() {
			r, err := tournament.Match(b.Context(), tournament.Config{Games: games, Workers: workers}, construct, construct)
			require.NoError(b, err)
			require.Equal(b, games, r.Lengths.Games)
		}
	}
	variants := []func(){
		func() { require.InDelta(b, games/2, bareLoop(games), games/100) },
		match(1, newRandom),
		match(2, newRandom),
		match(1, func() players.NimPlayer { return inPlace{players.NewRandom(rand.Uint64())} }),
		match(1, func() players.NimPlayer { return copying{players.NewRandom(rand.Uint64())} }),
	}
	t := testkit.Medians(b, variants...)
	b.ReportMetric(games/t[0], "bare-games/s")
	b.ReportMetric(t[0]/t[1], "refereed/bare")
	b.ReportMetric(t[1]/t[2], "two/one")
	b.ReportMetric(t[0]/t[3], "in-place/bare")
	b.ReportMetric(t[0]/t[4], "copying/bare")
}

// BenchmarkTakes compares the cost of a refereed move under allowed takes with that in plain Nim.
func BenchmarkTakes(b *testing.B) {
	var moves [2]float64
	match := func(i int, rules nim.Rules) func() {
		return func() {
			r, err := tournament.Match(b.Context(), tournament.Config{Rules: rules, Games: 200_000, Workers: 1}, newRandom, newRandom)
			require.NoError(b, err)
			moves[i] = r.Lengths.Mean
		}
	}
	t := testkit.Medians(b, match(0, nim.Rules{}), match(1, nim.Rules{Takes: nim.NewTakeSet(1, 3, 4)}))
	b.ReportMetric(t[0]/t[1], "games:takes/plain")
	b.ReportMetric(t[0]/moves[0]/(t[1]/moves[1]), "moves:takes/plain")
}

// BenchmarkPileSize compares the cost of a refereed move on huge and on small piles.
func BenchmarkPileSize(b *testing.B) {
	for _, spec := range []string{"random", "genius", "myplayer", "random/half", "genius/half", "myplayer/half"} {
		b.Run(spec, func(b *testing.B) {
			var rules nim.Rules
			name, half := strings.CutSuffix(spec, "/half")
			if half {
				rules.MaxTake = nim.Half
			}
			construct, err := players.Parse(name)
			require.NoError(b, err)
			var seconds, moves [2]float64
			for b.Loop() {
				for i, size := range []int{10, 1e9} {
					start := time.Now()
					r, err := tournament.Match(b.Context(), tournament.Config{Rules: rules, Games: 20_000, Workers: 1, Piles: []int{size, size, size}}, construct, newRandom)
					require.NoError(b, err)
					seconds[i] += time.Since(start).Seconds()
					moves[i] += r.Lengths.Mean * float64(r.Games)
				}
			}
			b.ReportMetric(1e9*seconds[0]/moves[0], "ns/small-move")
			b.ReportMetric(seconds[1]/moves[1]/(seconds[0]/moves[0]), "huge/small")
		})
	}
}

func newRandom() players.NimPlayer { return players.NewRandom(0) }
