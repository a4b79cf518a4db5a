package stats

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

func TestWilson(t *testing.T) {
	low, high := Wilson(1, 10)
	assert.InDeltaSlice(t, []float64{0.722467, 1}, []float64{low, high}, 1e-6)
	low, high = Wilson(0.6, 100)
	assert.InDeltaSlice(t, []float64{0.502003, 0.690599}, []float64{low, high}, 1e-6)
}

func TestPairStatistics(t *testing.T) {
	for _, c := range []struct {
		pairs       [3]int
		elo, p, llr float64
	}{
		{[3]int{3, 5, 1}, -78.518, 0.625, -0.287},
		{[3]int{10, 60, 30}, 70.437, 0.00222143, 2.512},
		{[3]int{20, 50, 30}, 34.860, 0.202639, 0.824},
		{[3]int{0, 90, 10}, 34.860, 0.00195312, 5.542},
		{[3]int{0, 100, 0}, 0, 1, -5.912},
		{[3]int{0, 0, 10}, 0, 0.00195312, 0.559},
	} {
		elo, bounded := Elo(float64(c.pairs[1]+2*c.pairs[2]) / float64(2*(c.pairs[0]+c.pairs[1]+c.pairs[2])))
		assert.Equal(t, c.pairs[0]+c.pairs[1] > 0, bounded)
		assert.InDelta(t, c.elo, elo, 0.001)
		assert.InEpsilon(t, c.p, SignTest(c.pairs), 1e-5)
		assert.InDelta(t, c.llr, LLR(c.pairs, 0, 20), 0.002)
	}
}

func TestExtremesStayFinite(t *testing.T) {
	const n = 50_000_000
	assert.InEpsilon(t, 2*distuv.UnitNormal.CDF(-999.5/math.Sqrt(n/4)), SignTest([3]int{n/2 - 1000, 0, n/2 + 1000}), 1e-4)
	assert.Positive(t, SignTest([3]int{0, 0, n}))
	for _, pairs := range [][3]int{{n, 0, 0}, {0, n, 0}, {0, 0, n}, {0, 0, 1}} {
		llr := LLR(pairs, -2000, 2000)
		assert.False(t, math.IsNaN(llr) || math.IsInf(llr, 0), "%v", pairs)
	}
	r := Rate(4, slices.Values([]Meeting{{0, 1, n, 0}, {1, 2, n, 0}, {0, 2, n, 0}}), PriorElo)
	assert.True(t, r.Above(0, 1) && r.Above(1, 2))
	for i, elo := range r.Elo {
		assert.Less(t, math.Abs(elo)+r.Margin(i), 5000.0)
	}
}

func TestBradleyTerry(t *testing.T) {
	r := Rate(3, slices.Values([]Meeting{{0, 1, 4, 1}, {0, 2, 2, 3}, {1, 2, 2, 3}}), 1e6)
	assert.InDelta(t, 147.19, r.Elo[0]-r.Elo[1], 0.01)
	assert.InDelta(t, 0, r.Elo[0]-r.Elo[2], 0.01)
}

// TestIntervalsCover simulates round robins of six players with known ratings.
func TestIntervalsCover(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, c := range []struct {
		spread float64
		games  int
		paired bool
	}{{50, 100, false}, {200, 10, false}, {200, 100, false}, {400, 10, false}, {400, 100, false}, {200, 100, true}} {
		const players, runs = 6, 500
		covered := 0
		for range runs {
			truth := make([]float64, players)
			for i := range truth {
				truth[i] = rng.NormFloat64() * c.spread
			}
			var meetings []Meeting
			for a := range players {
				for b := range a {
					p, wins := 1/(1+math.Pow(10, (truth[b]-truth[a])/400)), 0
					for range c.games / 2 {
						first, second := rng.Float64(), rng.Float64()
						if c.paired {
							second = 1 - first // a start that helps one seat hurts the other
						}
						for _, luck := range []float64{first, second} {
							if luck < p {
								wins++
							}
						}
					}
					meetings = append(meetings, Meeting{a, b, wins, c.games - wins})
				}
			}
			r := Rate(players, slices.Values(meetings), PriorElo)
			for i, elo := range truth {
				if math.Abs(elo-stat.Mean(truth, nil)-r.Elo[i]) <= r.Margin(i) {
					covered++
				}
			}
		}
		coverage := float64(covered) / (players * runs)
		t.Logf("%+v: %.1f%% covered", c, 100*coverage)
		require.Greater(t, coverage, 0.935)
		require.True(t, c.paired || coverage < 0.98, "needlessly wide")
	}
}

func TestTailsAgreeWithTheirSums(t *testing.T) {
	for _, p := range []float64{0.1, 0.5, 0.75} {
		for _, n := range []int{1, 7, 200, 1_000_000, 1_000_001} {
			tosses, sum := distuv.Binomial{N: float64(n), P: p}, 0.0
			for k := range n + 1 {
				sum += tosses.Prob(float64(k))
				if n < 1000 {
					assert.InDelta(t, sum, AtMost(k, n, p), 1e-12, "at most %d of %d at %v", k, n, p)
				} else if k%100 == 0 && sum > 1e-6 && sum < 1-1e-6 {
					assert.InDelta(t, sum, AtMost(k, n, p), 1e-6+math.Abs(p-0.5)/1000, "at most %d of %d at %v", k, n, p)
				}
			}
		}
	}
}
