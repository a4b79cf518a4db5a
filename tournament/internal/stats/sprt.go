package stats

import "math"

// SPRTBound is the log-likelihood ratio, to either side, that ends a
// sequential test with both error rates at 5%: ln 19.
const SPRTBound = 2.9444389791664403

// LLR returns the log-likelihood ratio of logistic Elo elo1 against elo0, for
// pairs in which a player won 0, 1 and 2 games.
func LLR(pairs [3]int, elo0, elo1 float64) float64 {
	if pairs == [3]int{} {
		return 0
	}
	var counts [3]float64
	for i, n := range pairs {
		counts[i] = max(float64(n), 0.001)
	}
	return logLikelihood(counts, elo1) - logLikelihood(counts, elo0)
}

// logLikelihood is that of the likeliest distribution of pair scores with the
// mean that elo predicts, up to a constant. That distribution divides each
// observed share by 1+θ(score−mean), for the θ that gives it the right mean.
func logLikelihood(counts [3]float64, elo float64) float64 {
	mean := 1 / (1 + math.Pow(10, -elo/400))
	offsets := [3]float64{-mean, 0.5 - mean, 1 - mean}

	// The error in the mean falls steadily between two poles, so halving always finds θ.
	low, high := -1/(1-mean), 1/mean
	for range 50 {
		theta, excess := (low+high)/2, 0.0
		for i, d := range offsets {
			excess += counts[i] * d / (1 + theta*d)
		}
		if excess > 0 {
			low = theta
		} else {
			high = theta
		}
	}

	sum := 0.0
	for i, d := range offsets {
		sum -= counts[i] * math.Log(max(1+(low+high)/2*d, 1e-300))
	}
	return sum
}
