package course

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nimarena/nimarena/cmd/internal/class/grade"
	"github.com/nimarena/nimarena/tournament/judge"
)

func sample(t testing.TB) *Course {
	c, err := Read("testdata/v1.yaml")
	require.NoError(t, err)
	return c
}

func TestVersion1(t *testing.T) {
	c := sample(t)
	assert.Equal(t, &Course{
		Text: c.Text, Name: "Nim", Language: "java", Implements: "NimPlayer", Forbid: []string{"GeniusPlayer"},
		Require: []string{"MyPlayer.java", "readme.txt"}, Boards: [][]int{{1, 2, 3, 4, 5}, {3, 4, 5}}, LatePenalty: 0.1,
		Rubric: []Line{
			{Check: files, Points: 10}, {Check: compiles, Points: 50}, {Check: legal, Points: 40},
			{Check: beatsRandom, Points: 10, Bonus: true, Needs: legal, Above: 0.6}, {Check: accuracy, Points: 4},
		},
		Overrides: map[string]Override{"007": {90, "extension"}},
		Flags:     []Flag{{"include", []string{"course"}, 5}, {"move-time", []string{"1s"}, 9}},
	}, c)
}

func TestRefusalsNameTheirLine(t *testing.T) {
	for text, want := range map[string]string{
		"language: cobol":                     "unknown language",
		"late_penalty: 10":                    "from 0 to 1",
		"late_penalty: 0,1":                   "a decimal has a point",
		"boards: [1, 2]":                      "list of lists",
		"boards: [[0]]":                       "every pile is empty",
		"forbid: Genius, Solver":              "write [Genius, Solver]",
		"require: a.py; b.py":                 "write [a.py, b.py]",
		"```":                                 "remove each such line",
		`include: ["C:\course"]`:              `write / for \`,
		"version: 1":                          "twice",
		"name:":                               "one value",
		"implements: “A”":                     "curly",
		"rubric: [{check: style, points: 1}]": "unknown check",
		"rubric: [{check: legal}]":            "needs check and points",
		"rubric: [{check: legal, points: 1, needs: files}]":  "no check on an earlier line",
		"rubric: [{check: legal, points: 1, weight: 2}]":     "unknown key weight",
		"rubric: [{check: legal, points: 1, bonus: always}]": "true or false",
		"overrides: {ann: {reason: ill}}":                    "needs a score",
		"forbid: [Genius.class]":                             "as in Genius",
		"forbid: [lib/genius.py]":                            "as in genius",
		"implements: NimPlayer.java":                         "as in NimPlayer",
		"implements: Player\nlanguage: go":                   "cannot be checked in Go",
		"require: [a.txt, '*.java']":                         "*.java would never be found",
		"require: [./readme.txt]":                            "would never be found",
		"require: [.gitignore]":                              "would never be found",
		"piles: 3,4\nboards: [[1]]":                          "keep one",
		"---\nname: B":                                       "more follows",
	} {
		_, err := Parse("version: 1\n" + text)
		assert.ErrorContains(t, err, "line 2: ", text)
		assert.ErrorContains(t, err, want)
	}
	for _, text := range []string{"", "name: A", "version: 2", "- a"} {
		_, err := Parse(text)
		assert.ErrorContains(t, err, "line 1: ", text)
	}
}

func TestADocumentIsRefusedAsOne(t *testing.T) {
	_, err := Parse(`{\rtf1\ansi{\fonttbl\f0 Helvetica;}` + "\n" + `\f0 version: 1}`)
	assert.ErrorContains(t, err, "save it as plain text")
}

func TestScore(t *testing.T) {
	report := func(beats judge.Verdict, change func(*judge.Report)) []*judge.Report {
		second := &judge.Report{Legal: 9, WinningPositions: 6, Correct: 3, FirstMistake: &judge.Mistake{State: []int{3}, Played: []int{2}},
			AnswerAccuracy: new(0.5), VsRandom: &judge.VsRandom{Beats: beats}}
		if change != nil {
			change(second)
		}
		return []*judge.Report{{Legal: 3, WinningPositions: 2, Correct: 2, AnswerAccuracy: new(1.0), VsRandom: &judge.VsRandom{Beats: judge.Yes}}, second}
	}
	hangs := func(r *judge.Report) { r.FirstFault, r.VsRandom = &judge.Fault{State: []int{1}}, nil }
	for want, f := range map[string]Facts{
		"112.5 10 50 40 10 2.5":  {Reports: report(judge.Yes, nil)},
		"101.25 10 50 40 10 2.5": {Reports: report(judge.Yes, nil), Late: true},
		"102.5 10 50 40 0 2.5":   {Reports: report(judge.No, nil)},
		"52.5 0 0 40 10 2.5":     {Reports: report(judge.Yes, nil), Missing: []string{"a"}, CompileError: "x"},
		"62.5 10 50 0 0 2.5":     {Reports: report(judge.Yes, hangs)},
		"60 10 50 0 0 0":         {Problem: "forbidden"},
		"review 10 50 40  2.5":   {Reports: report(judge.Unclear, nil)},
		"review 10 50 40 10 2.5": {Reports: report(judge.Yes, nil), Doubt: "skipped"},
		"review 10 50":           {Reports: report(judge.Yes, func(r *judge.Report) { r.OutOfTime = true })},
	} {
		f.Builds = judge.Yes
		r := sample(t).Score(f)
		got := r.ScoreText()
		for _, l := range r.Rubric {
			got += " " + grade.Points(l.Points)
		}
		assert.Equal(t, want, strings.TrimSpace(got))
		assert.InDelta(t, 104, r.Max, 0)
	}
}

func TestNothingIsCertainOfTheUnexamined(t *testing.T) {
	c := sample(t)
	for _, l := range c.Score(c.Unknown("the disk is full")).Rubric {
		assert.Nil(t, l.Points, l.Check)
	}
}

func FuzzParse(f *testing.F) {
	data, err := os.ReadFile("testdata/v1.yaml")
	require.NoError(f, err)
	f.Add(string(data))
	f.Fuzz(func(t *testing.T, text string) {
		if c, err := Parse(text); err == nil {
			require.Len(t, c.Score(Facts{}).Rubric, len(c.Rubric))
			require.LessOrEqual(t, c.LatePenalty, 1.0)
		}
	})
}

func TestWithNoRubricWhatIsAskedForStillCounts(t *testing.T) {
	c, err := Parse("version: 1\nrequire: [readme.txt]")
	require.NoError(t, err)
	assert.Equal(t, []Line{
		{Check: files, Points: 5}, {Check: compiles, Points: 5}, {Check: legal, Points: 30},
		{Check: beatsRandom, Points: 30}, {Check: accuracy, Points: 30},
	}, c.Rubric)

	c, err = Parse("version: 1")
	require.NoError(t, err)
	assert.Equal(t, Line{Check: compiles, Points: 10}, c.Rubric[0])
}
