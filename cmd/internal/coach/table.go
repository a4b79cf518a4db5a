package coach

import (
	"fmt"
	"math"
	"strings"

	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/tournament"
)

// Rate writes a win rate with its interval.
func Rate(r tournament.Rate) string {
	if r.Games == 0 {
		return "-"
	}
	return fmt.Sprintf("%s (%s-%s)", prose.Percent(r.Value), strings.TrimSuffix(prose.Percent(r.Low), "%"),
		strings.TrimSuffix(prose.Percent(r.High), "%"))
}

// Elo writes a rating to the nearest point, with its sign unless it is 0.
func Elo(elo float64) string {
	n := int(math.Round(elo))
	if n != 0 {
		return fmt.Sprintf("%+d", n)
	}
	return "0"
}

// Ranks writes "2", or "2-4" for a player who can't be told from others.
func Ranks(r *tournament.Rating) string {
	if r.BestRank == r.WorstRank {
		return fmt.Sprint(r.BestRank)
	}
	return fmt.Sprintf("%d-%d", r.BestRank, r.WorstRank)
}
