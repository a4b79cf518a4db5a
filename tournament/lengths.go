package tournament

import (
	"gonum.org/v1/gonum/stat"

	"github.com/nimarena/nimarena/tournament/internal/stats"
)

// Lengths describes, in moves, the games that were played to the end.
type Lengths struct {
	Games  int           `json:"games"`
	Mean   float64       `json:"mean"`
	StdDev float64       `json:"std_dev"` // of these games, not an estimate beyond them
	Min    int           `json:"min"`
	Max    int           `json:"max"`
	Counts []LengthCount `json:"counts"` // shortest first
}

// A LengthCount is how many games had one length.
type LengthCount struct {
	Moves int `json:"moves"`
	Games int `json:"games"`
}

func lengthsOf(counted *stats.Scoreboard) Lengths {
	var l Lengths
	var moves, weights []float64
	for length, games := range counted.Lengths() {
		l.Games += games
		l.Counts = append(l.Counts, LengthCount{length, games})
		moves = append(moves, float64(length))
		weights = append(weights, float64(games))
	}

	if l.Games > 0 {
		l.Mean, l.StdDev = stat.PopMeanStdDev(moves, weights)
		l.Min = l.Counts[0].Moves
		l.Max = l.Counts[len(l.Counts)-1].Moves
	}
	return l
}
