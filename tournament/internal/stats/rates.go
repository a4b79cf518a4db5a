// Package stats counts the outcomes of games on a [Scoreboard], and holds the statistics behind results, on gonum.
package stats

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"
)

// z95 is how many standard errors a 95% interval reaches to each side.
func z95() float64 { return distuv.UnitNormal.Quantile(0.975) }

// Wilson returns the 95% score interval of a rate seen in n trials.
func Wilson(rate float64, n int) (low, high float64) {
	if n == 0 {
		return 0, 1
	}

	z, trials := z95(), float64(n)
	centre := rate + z*z/(2*trials)
	reach := z * math.Sqrt(rate*(1-rate)/trials+z*z/(4*trials*trials))
	scale := 1 + z*z/trials
	low, high = (centre-reach)/scale, (centre+reach)/scale
	if rate == 0 {
		low = 0
	}
	if rate == 1 {
		high = 1
	}
	return low, high
}

// AtMost returns the chance of at most k heads in n tosses of a coin that shows heads with the chance p.
func AtMost(k, n int, p float64) float64 {
	tosses := distuv.Binomial{N: float64(n), P: p}
	// Beyond a million tosses gonum's exact tail stops converging, and the normal curve is as good.
	if n > 1_000_000 {
		return distuv.Normal{Mu: tosses.Mean(), Sigma: tosses.StdDev()}.CDF(float64(k) + 0.5)
	}
	return tosses.CDF(float64(k))
}

// SignTest returns the exact two-sided p-value for pairs in which one player
// won 0, 1 and 2 games. Split pairs say nothing. It never rounds down to 0.
func SignTest(pairs [3]int) float64 {
	gap := pairs[0] - pairs[2]
	if gap >= -1 && gap <= 1 {
		return 1
	}
	return max(1e-300, 2*AtMost(min(pairs[0], pairs[2]), pairs[0]+pairs[2], 0.5))
}

// Elo returns the rating difference that predicts a score, unless that is unbounded.
func Elo(score float64) (elo float64, ok bool) {
	if score <= 0 || score >= 1 {
		return 0, false
	}
	return 400 * math.Log10(score/(1-score)), true
}
