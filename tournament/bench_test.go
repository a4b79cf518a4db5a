package tournament_test

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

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

// twoMethods hides all but Name and Move.
type twoMethods struct{ players.NimPlayer }

func newPlainRandom() players.NimPlayer { return twoMethods{newRandom()} }

// BenchmarkReferee times every variant in each round, beside the bare loop.
func BenchmarkReferee(b *testing.B) {
	const games = 1_000_000
	var bare, one, plain, two time.Duration
	match := func(total *time.Duration, workers int, construct func() players.NimPlayer) {
		start := time.Now()
		r, err := tournament.Match(b.Context(), tournament.Config{Games: games, Workers: workers}, construct, construct)
		*total += time.Since(start)
		require.NoError(b, err)
		require.Equal(b, games, r.Games)
	}
	for b.Loop() {
		start := time.Now()
		require.InDelta(b, games/2, bareLoop(games), games/100)
		bare += time.Since(start)
		match(&one, 1, newRandom)
		match(&plain, 1, newPlainRandom)
		match(&two, 2, newRandom)
	}
	b.ReportMetric(float64(b.N)*games/bare.Seconds(), "bare-games/s")
	b.ReportMetric(float64(b.N)*games/one.Seconds(), "games/s")
	b.ReportMetric(bare.Seconds()/one.Seconds(), "refereed/bare")
	b.ReportMetric(bare.Seconds()/plain.Seconds(), "plain/bare")
	b.ReportMetric(one.Seconds()/two.Seconds(), "two/one")
}

// BenchmarkPileSize compares the cost of a refereed move on huge and on small piles.
func BenchmarkPileSize(b *testing.B) {
	for _, spec := range []string{"random", "genius", "myplayer"} {
		b.Run(spec, func(b *testing.B) {
			construct, err := players.Parse(spec)
			require.NoError(b, err)
			var seconds, moves [2]float64
			for b.Loop() {
				for i, size := range []int{10, 1e9} {
					start := time.Now()
					r, err := tournament.Match(b.Context(), tournament.Config{Games: 20_000, Workers: 1, Piles: []int{size, size, size}}, construct, newRandom)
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
