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
	Totals    string    `json:"-"`
	Median    *float64  `json:"median"` // among the students who have a score
	Max       float64   `json:"max"`
	Histogram []Count   `json:"histogram"`
	Passed    []Count   `json:"passed"`    // for each automatic line, among the students whose points are decided
	Marked    []Average `json:"marked"`    // for each line that is marked by hand
	Diagnoses []Count   `json:"diagnoses"` // the commonest first
}

// A Count says that Count out of Of students have something in common, such as a passed check.
type Count struct {
	Label string `json:"label"`
	Count int    `json:"count"`
	Of    int    `json:"of"`
}

// An Average is the mean of the marks that were given on one line of the rubric.
type Average struct {
	Label  string   `json:"label"`
	Mean   *float64 `json:"mean"` // nil until somebody is marked
	Max    float64  `json:"max"`
	Marked int      `json:"marked"` // the number of students
}

// Text formats the mean, as in 7.5 of 10.
func (a Average) Text() string { return cmp.Or(Points(a.Mean), "-") + " of " + Points(&a.Max) }

// Share formats the count as a percentage.
func (c Count) Share() string {
	if c.Of == 0 {
		return "-"
	}
	return prose.Percent(float64(c.Count) / float64(c.Of))
}

const (
	histogramBars = 10
	maxDiagnoses  = 5
)

// Describe returns the statistics of a class.
func (c *Course) Describe(rows []Row) Statistics {
	stats := Statistics{Totals: c.totals(rows), Max: c.Max(), Passed: []Count{}, Marked: []Average{}}
	for i := range c.Rubric {
		c.describeLine(&stats, i, rows)
	}

	stats.Diagnoses = commonestDiagnoses(rows)

	var scores []float64
	for _, r := range rows {
		if r.Score != nil {
			scores = append(scores, *r.Score)
		}
	}

	if len(scores) > 0 {
		slices.Sort(scores)
		middle := scores[(len(scores)-1)/2 : len(scores)/2+1] // one score, or two
		stats.Median = new(stat.Mean(middle, nil))
		stats.Histogram = histogram(scores, cmp.Or(stats.Max, 1))
	}
	return stats
}

// commonestDiagnoses counts the students who have each diagnosis, and returns the largest counts.
func commonestDiagnoses(rows []Row) (commonest []Count) {
	students := map[string]int{}
	examined := 0
	for _, r := range rows {
		examined += countIf(len(r.Rubric) > 0)
		for _, kind := range r.Diagnoses {
			students[kind]++
		}
	}

	kinds := slices.SortedFunc(maps.Keys(students), func(a, b string) int {
		return cmp.Or(students[b]-students[a], cmp.Compare(a, b))
	})
	for _, kind := range kinds[:min(len(kinds), maxDiagnoses)] {
		label := kind + ": " + advice.Explain(kind)
		commonest = append(commonest, Count{Label: label, Count: students[kind], Of: examined})
	}
	return commonest
}

// describeLine sums up one line of the rubric. A mark by hand is a matter of degree, so it gets an average.
func (c *Course) describeLine(stats *Statistics, i int, rows []Row) {
	line := c.Rubric[i]
	var points []float64
	passed := 0
	for _, r := range rows {
		if i >= len(r.Rubric) || r.Rubric[i].Points == nil {
			continue
		}
		// A manual line has a reason only if it needs a line that failed, and then nobody marked it.
		wasSkipped := line.Manual != "" && r.Rubric[i].Why != ""
		if !wasSkipped {
			points = append(points, *r.Rubric[i].Points)
			passed += countIf(r.Rubric[i].Passed)
		}
	}

	if line.Manual == "" {
		stats.Passed = append(stats.Passed, Count{Label: c.Title(line), Count: passed, Of: len(points)})
		return
	}

	average := Average{Label: c.Title(line), Max: line.Points, Marked: len(points)}
	if len(points) > 0 {
		average.Mean = new(rounded(stat.Mean(points, nil)))
	}
	stats.Marked = append(stats.Marked, average)
}

// histogram returns a bar for each tenth of the maximum score, and one more for full marks.
func histogram(scores []float64, maxScore float64) (bars []Count) {
	var edges []float64
	for i := range histogramBars + 1 {
		edges = append(edges, maxScore*float64(i)/histogramBars)
	}

	for i, count := range stat.Histogram(nil, append(edges, math.Inf(1)), scores, nil) {
		bars = append(bars, Count{"from " + Points(&edges[i]), int(count), len(scores)})
	}
	return bars
}

// countIf returns 1 for true and 0 for false.
func countIf(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

// totals sums up a class in a few sentences for the instructor.
func (c *Course) totals(rows []Row) string {
	status := map[string]int{}
	var submissions, built, legal, beat, flawless int
	for _, r := range rows {
		status[r.Status]++
		if r.Status == Missing || r.Partner != "" {
			continue // A partner's submission is counted in its author's row.
		}

		submissions += countIf(len(r.Rubric) > 0)
		built += countIf(r.Builds == judge.Yes)
		legal += countIf(r.Legal == judge.Yes)
		beat += countIf(r.BeatsRandom == judge.Yes)
		flawless += countIf(r.Flawless)
	}

	text := fmt.Sprintf("Of %s: %d built", prose.Count(submissions, "submission"), built)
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
