package tournament

import (
	"maps"
	"slices"

	"gonum.org/v1/gonum/stat"
)

// Lengths describes, in moves, the games that were played to the last stick.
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

// A histogram counts game lengths, the usual ones without a map's cost.
type histogram struct {
	short [256]int
	long  map[int]int
}

func (h *histogram) add(length int) {
	if length < len(h.short) {
		h.short[length]++
		return
	}
	if h.long == nil {
		h.long = map[int]int{}
	}
	h.long[length]++
}

func (h *histogram) summary() Lengths {
	var l Lengths
	var moves, weights []float64
	add := func(length, games int) {
		if games > 0 {
			l.Games += games
			l.Counts = append(l.Counts, LengthCount{length, games})
			moves, weights = append(moves, float64(length)), append(weights, float64(games))
		}
	}
	for length, games := range h.short {
		add(length, games)
	}
	for _, length := range slices.Sorted(maps.Keys(h.long)) {
		add(length, h.long[length])
	}
	if l.Games > 0 {
		l.Mean, l.StdDev = stat.PopMeanStdDev(moves, weights)
		l.Min, l.Max = l.Counts[0].Moves, l.Counts[len(l.Counts)-1].Moves
	}
	return l
}
