// Package stats holds the statistics behind results, on gonum. It keeps to
// gonum's lower packages, since mat and stat slow every importer's first build.
package stats

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mathext"
	"gonum.org/v1/gonum/stat/combin"
)

// z95 is how many standard errors a 95% interval reaches to each side.
func z95() float64 { return mathext.NormalQuantile(0.975) }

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

// AtMost returns the chance of at most k heads in n tosses of a fair coin.
func AtMost(k, n int) float64 {
	if k >= n {
		return 1
	}
	if k < 0 {
		return 0
	}
	// The tail is summed from its largest term. The incomplete beta function
	// stops converging at some millions of tosses.
	if 2*k >= n {
		return 1 - AtMost(n-k-1, n)
	}
	term := math.Exp(combin.LogGeneralizedBinomial(float64(n), float64(k)) - float64(n)*math.Ln2)
	sum := 0.0
	for ; k >= 0 && term > sum*1e-17; k-- {
		sum += term
		term *= float64(k) / float64(n-k+1)
	}
	return sum
}

// AtMostWith is AtMost for a coin that shows heads with the chance p.
func AtMostWith(k, n int, p float64) float64 {
	if p == 0.5 || k < 0 || k >= n {
		return AtMost(k, n)
	}
	return mathext.RegIncBeta(float64(n-k), float64(k+1), 1-p)
}

// SignTest returns the exact two-sided p-value for pairs in which one player
// won 0, 1 and 2 games. Split pairs say nothing. It never rounds down to 0.
func SignTest(pairs [3]int) float64 {
	gap := pairs[0] - pairs[2]
	if gap >= -1 && gap <= 1 {
		return 1
	}
	return max(1e-300, 2*AtMost(min(pairs[0], pairs[2]), pairs[0]+pairs[2]))
}

// Elo returns the rating difference that predicts a score, unless that is unbounded.
func Elo(score float64) (elo float64, ok bool) {
	if score <= 0 || score >= 1 {
		return 0, false
	}
	return 400 * math.Log10(score/(1-score)), true
}

// MeanAndStdDev describes values that each occur as often as their weight says.
func MeanAndStdDev(values, weights []float64) (mean, stdDev float64) {
	total := floats.Sum(weights)
	mean = floats.Dot(values, weights) / total
	squares := make([]float64, len(values))
	for i, v := range values {
		squares[i] = (v - mean) * (v - mean)
	}
	return mean, math.Sqrt(floats.Dot(squares, weights) / total)
}
