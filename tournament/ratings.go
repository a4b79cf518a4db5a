package tournament

import (
	"cmp"
	"math"
	"slices"

	"github.com/nimarena/nimarena/tournament/internal/stats"
)

// rank rates the players and sorts them, best first. Equals keep their order.
func rank(players []Standing, ratings *stats.Ratings) {
	// Rounding hides the solver's noise, and going through an integer leaves no −0.
	round := func(elo float64) float64 { return float64(int64(math.Round(elo*1000))) / 1000 }
	for i := range players {
		elo, margin := ratings.Elo[i], ratings.Margin(i)
		r := &Rating{Elo: round(elo), Low: round(elo - margin), High: round(elo + margin)}
		r.BestRank = 1
		r.WorstRank = len(players)

		for j := range players {
			if ratings.Above(j, i) {
				r.BestRank++
			} else if ratings.Above(i, j) {
				r.WorstRank--
			}
		}
		players[i].Rating = r
	}
	slices.SortStableFunc(players, func(a, b Standing) int { return cmp.Compare(b.Rating.Elo, a.Rating.Elo) })
}

const undecided = "undecided"

// result returns the state of the test after those pairs. It accepts a nil t.
func (t *SPRT) result(pairs [3]int) *SPRTResult {
	if t == nil {
		return nil
	}

	r := &SPRTResult{SPRT: *t, LLR: stats.LLR(pairs, t.Elo0, t.Elo1), Bound: stats.SPRTBound, Decision: undecided}
	if r.LLR >= r.Bound {
		r.Decision = "elo1"
	} else if r.LLR <= -r.Bound {
		r.Decision = "elo0"
	}
	return r
}
