package course

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nimarena/nimarena/internal/prose"
)

const everyKind = `version: 1
late_per_day: 0.1
rubric:
  - {check: legal, points: 40}
  - {check: accuracy, points: 20}
  - {check: beats_random, points: 10, bonus: true, needs: legal}
  - {manual: Style, points: 15}
  - {name: Plays, run: ./nim, expect: ["Row 1: | |", "Bo wins in 2"], points: 25}
`

func TestScore(t *testing.T) {
	c, err := Parse("c.yaml", everyKind)
	require.NoError(t, err)
	share := func(check string, share *float64) func(*Results, *Marks) {
		return func(f *Results, _ *Marks) { f.Checks[check] = Outcome{Share: share} }
	}
	prints := func(p Printed) func(*Results, *Marks) { return func(f *Results, _ *Marks) { f.Runs["Plays"] = p } }
	uncertain := func(f *Results, _ *Marks) { f.ReviewReasons = []string{"two versions"} }
	unmarked := func(_ *Results, m *Marks) { m.Manual = nil }
	late := func(days float64) func(*Results, *Marks) {
		return func(_ *Results, m *Marks) { m.Late, m.LateDays = true, days }
	}
	adjust := func(by float64) func(*Results, *Marks) { return func(_ *Results, m *Marks) { m.Adjust = by } }
	override := func(_ *Results, m *Marks) { m.Override = &Override{Score: 7} }
	type changes = []func(*Results, *Marks)
	for _, test := range []struct {
		want    string
		changes changes
	}{
		{"107 40 20 10 12 25", nil},
		{"97 40 10 10 12 25", changes{share(Accuracy, new(0.5))}},
		{"57 0 20 0 12 25", changes{share(Legal, new(0.0))}},
		{"review ? 20 ? 12 25", changes{share(Legal, nil)}},
		{"97 40 20 ? 12 25", changes{share(BeatsRandom, nil)}},
		{"107 40 20 10 12 25", changes{uncertain}},
		{"97 40 20 0 12 25", changes{uncertain, share(BeatsRandom, new(0.0))}},
		{"review 40 10 10 12 25", changes{uncertain, share(Accuracy, new(0.5))}},
		{"unmarked 40 20 10 ? 25", changes{unmarked}},
		{"review ? 20 ? ? 25", changes{unmarked, share(Legal, nil)}},
		{"unmarked 40 20 10 12 25", changes{late(0)}},
		{"80.6 40 20 10 12 25", changes{late(2), adjust(-5)}},
		{"3 40 20 10 12 25", changes{late(30), adjust(3)}},
		{"0 40 20 10 12 25", changes{adjust(-200)}},
		{"7 40 20 10 ? 25", changes{late(2), unmarked, override}},
		{"107 40 20 10 12 25", changes{prints(Printed{Output: "ROW 1:||\n\nbo   wins\tin 2."})}},
		{"107 40 20 10 12 25", changes{prints(Printed{Output: "Name:Row1:||Bo wins in2"})}},
		{"82 40 20 10 12 0", changes{prints(Printed{Output: "Row 1: | | Jumbo wins in 2"})}},
		{"82 40 20 10 12 0", changes{prints(Printed{Output: "Bo wins in 2. Row 1: | |"})}},
		{"82 40 20 10 12 0", changes{prints(Printed{Output: "Row 1: | | Bo wins in 21"})}},
		{"82 40 20 10 12 0", changes{prints(Printed{Output: "Row 1: | | Bo wins in 2", Failure: "was stopped"})}},
	} {
		all := Outcome{Share: new(1.0)}
		f := Results{
			Checks: map[string]Outcome{Legal: all, Accuracy: all, BeatsRandom: all},
			Runs:   map[string]Printed{"Plays": {Output: "Row 1: | |\nBo wins in 2"}},
		}
		m := Marks{Manual: map[string]float64{"Style": 12}}
		for _, change := range test.changes {
			change(&f, &m)
		}
		r := c.Score(&f, m)
		got := r.ScoreText()
		for _, l := range r.Rubric {
			got += " " + cmp.Or(Points(l.Points), "?")
		}
		assert.Equal(t, test.want, got)
		assert.InDelta(t, 100, r.Max, 0)
		assert.Equal(t, r.Penalty > 0, strings.Contains(r.Feedback(), " late"), "only a penalty that was taken is mentioned")
	}
}

func TestAFailedCommandShowsWhatHappenedUnlessItIsHidden(t *testing.T) {
	l := Line{Run: "java Nim", Expect: []string{"Ann", "Bo wins"}}
	p := Printed{Input: "1 2\n", Output: "Ann wins\n"}
	assert.Equal(t, `Command:
  java Nim
Input:
  1 2
Expected, in this order:
  Ann
  Bo wins    <- not found
Printed:
  Ann wins`, l.judgeOutput(p).Why)
	l.Hidden = true
	assert.Equal(t, Outcome{Share: new(0.0)}, l.judgeOutput(p))
	p.Output = prose.Safe("Ann\n\x1b[1;31mBo\x1b[0m wins")
	assert.Equal(t, Outcome{Share: new(1.0)}, l.judgeOutput(p), "colours do not matter")
}

func TestNothingIsCertainOfTheUnexamined(t *testing.T) {
	r := sample(t).Score(new(Unknown("the disk is full")), Marks{})
	assert.Equal(t, Review, r.Status)
	for _, l := range r.Rubric {
		assert.Nil(t, l.Points, l.Check)
	}
}

func TestStatistics(t *testing.T) {
	c := &Course{Rubric: []Line{{Check: Accuracy, Points: 50}}}
	rows := []Row{c.Score(nil, Marks{}), c.Score(new(Unknown("")), Marks{})}
	for _, share := range []float64{1, 0.1, 0.5, 0.99} {
		f := Results{Checks: map[string]Outcome{Accuracy: {Share: &share}}, Summary: Summary{Diagnoses: []string{"endgame"}}}
		rows = append(rows, c.Score(&f, Marks{}))
	}
	s := c.Describe(rows)
	assert.InDelta(t, 37.25, *s.Median, 1e-9)
	var counts []int
	for _, bar := range s.Histogram {
		counts = append(counts, bar.Count)
	}
	assert.Equal(t, []int{0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 1}, counts)
	assert.Equal(t, "25.0%", s.Passed[0].Share())
	assert.Equal(t, "80.0%", s.Diagnoses[0].Share())
}

func TestDoubtReachesTheLinesThatNeedAnother(t *testing.T) {
	c, err := Parse("c.yaml", "version: 1\nrubric: [{check: compiles, points: 0}, {manual: Style, points: 50, needs: compiles}]")
	require.NoError(t, err)
	f := Results{Checks: map[string]Outcome{Compiles: {Share: new(0.0)}}}
	m := Marks{Manual: map[string]float64{"Style": 45}}
	assert.Equal(t, "0", c.Score(&f, m).ScoreText())
	f.ReviewReasons = []string{"two versions"}
	assert.Equal(t, Review, c.Score(&f, m).ScoreText())
}

func TestPassedLinesAddUpToTheMaximum(t *testing.T) {
	c, err := Parse("c.yaml", "version: 1\nrubric: [{name: a, run: x, points: 3.125}, {name: b, run: x, points: 6.875}]")
	require.NoError(t, err)
	assert.Equal(t, "10", c.Score(&Results{Runs: map[string]Printed{"a": {}, "b": {}}}, Marks{}).ScoreText())
}

func TestAHiddenLineIsNotCalledByItsCommand(t *testing.T) {
	_, err := Parse("c.yaml", "version: 1\nrubric: [{run: ./nim secret, hidden: true, points: 5}]")
	assert.ErrorContains(t, err, "a hidden line needs a name")
}

func TestEveryRowInReviewSaysWhy(t *testing.T) {
	c, err := Parse("c.yaml", `version: 1
rubric:
  - {check: compiles, points: 0}
  - {check: legal, points: 40, needs: compiles}
  - {check: accuracy, points: 5, bonus: true}
  - {name: Tests, run: ./test, with: tests, points: 25, needs: accuracy}
`)
	require.NoError(t, err)

	// Each of the four lines is passed, failed or undecided.
	outcomes := []Outcome{{Share: new(1.0)}, {Share: new(0.0)}, {}}
	runs := []Printed{{}, {Failure: "was stopped"}, {MayExit: true}}
	reviews := 0
	for i := range 3 * 3 * 3 * 3 {
		results := Results{
			Checks: map[string]Outcome{Compiles: outcomes[i%3], Legal: outcomes[i/3%3], Accuracy: outcomes[i/9%3]},
			Runs:   map[string]Printed{"Tests": runs[i/27]},
		}
		row := c.Score(&results, Marks{})
		if row.Status != Review {
			continue
		}

		reviews++
		namesLine := func(l LineResult) bool { return l.Points == nil && strings.Contains(row.Note(), l.Title) }
		assert.True(t, slices.ContainsFunc(row.Rubric, namesLine), "case %d has the note %q", i, row.Note())
	}
	assert.Positive(t, reviews)

	results := Results{
		Checks: map[string]Outcome{Compiles: outcomes[0], Legal: outcomes[0], Accuracy: outcomes[0]},
		Runs:   map[string]Printed{"Tests": {MayExit: true}}, ReviewReasons: []string{"two versions"},
	}
	assert.Regexp(t, `^"Tests" is not decided\. .*exit\(\).* \| two versions$`, c.Score(&results, Marks{}).Note())
}
