package course

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/advice"
	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/tournament/judge"
)

// Statistics describe a class as a whole.
type Statistics struct {
	Totals    string   `json:"-"`
	Median    *float64 `json:"median"` // of those who have a score
	Max       float64  `json:"max"`
	Histogram []Count  `json:"histogram"`
	Passed    []Count  `json:"passed"`    // for each line of the rubric, of those for whom it is decided
	Diagnoses []Count  `json:"diagnoses"` // the commonest first
}

// A Count is how many students of some number something holds for.
type Count struct {
	Label string `json:"label"`
	Count int    `json:"count"`
	Of    int    `json:"of"`
}

// Share writes the count as a percentage.
func (c Count) Share() string {
	if c.Of == 0 {
		return "-"
	}
	return prose.Percent(float64(c.Count) / float64(c.Of))
}

const (
	histogramBars = 10
	mostDiagnoses = 5
)

// Describe sums up a class.
func (c *Course) Describe(rows []Row) Statistics {
	s := Statistics{Totals: c.totals(rows), Max: c.Max()}
	var scores []float64
	diagnoses := map[string]int{}
	for _, l := range c.Rubric {
		s.Passed = append(s.Passed, Count{Label: c.Title(l)})
	}
	examined := 0
	for _, r := range rows {
		if r.Score != nil {
			scores = append(scores, *r.Score)
		}
		examined += one(len(r.Rubric) > 0)
		for i, l := range r.Rubric {
			s.Passed[i].Of += one(l.Points != nil)
			s.Passed[i].Count += one(l.Passed)
		}
		for _, kind := range r.Diagnoses {
			diagnoses[kind]++
		}
	}
	kinds := slices.SortedFunc(maps.Keys(diagnoses), func(a, b string) int {
		return cmp.Or(diagnoses[b]-diagnoses[a], cmp.Compare(a, b))
	})
	for _, kind := range kinds[:min(len(kinds), mostDiagnoses)] {
		s.Diagnoses = append(s.Diagnoses, Count{kind + ": " + advice.Explain(kind), diagnoses[kind], examined})
	}
	if len(scores) > 0 {
		slices.Sort(scores)
		s.Median = new(stat.Mean(scores[(len(scores)-1)/2:len(scores)/2+1], nil))
		s.Histogram = histogram(scores, cmp.Or(s.Max, 1))
	}
	return s
}

// histogram has a bar for each tenth of the maximum, and one for full marks.
func histogram(scores []float64, most float64) (bars []Count) {
	var edges []float64
	for i := range histogramBars + 1 {
		edges = append(edges, most*float64(i)/histogramBars)
	}
	for i, count := range stat.Histogram(nil, append(edges, math.Inf(1)), scores, nil) {
		bars = append(bars, Count{"from " + Points(&edges[i]), int(count), len(scores)})
	}
	return bars
}

func one(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

func (c *Course) totals(rows []Row) string {
	status := map[string]int{}
	var built, legal, beat, flawless int
	for _, r := range rows {
		status[r.Status]++
		built += one(r.Builds == judge.Yes)
		legal += one(r.Legal == judge.Yes)
		beat += one(r.BeatsRandom == judge.Yes)
		flawless += one(r.Flawless)
	}
	text := fmt.Sprintf("Of %s: %d built", prose.Count(len(rows)-status[Missing], "submission"), built)
	if c.Plays() {
		text += fmt.Sprintf(", %d played legally everywhere, %d beat Random, and %d played flawlessly",
			legal, beat, flawless)
	}
	text += "."
	if status[Unmarked] > 0 {
		text += fmt.Sprintf(" For you to mark: %d.", status[Unmarked])
	}
	if status[Review] > 0 || status[Missing] > 0 {
		text += fmt.Sprintf(" For you to review: %d. Missing: %d.", status[Review], status[Missing])
	}
	return text
}
