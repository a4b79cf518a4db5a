package course

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func sample(t testing.TB) *Course {
	c, err := Read("testdata/v1.yaml", "")
	require.NoError(t, err)
	return c
}

func TestVersion1(t *testing.T) {
	c := sample(t)
	assert.Equal(t, &Course{
		Text: c.Text, Path: "testdata/v1.yaml", Name: "Nim", Language: "java", Implements: "NimPlayer", Forbid: []string{"GeniusPlayer"},
		Require: []string{"MyPlayer.java", "readme.txt"}, Boards: [][]int{{1, 2, 3, 4, 5}, {3, 4, 5}}, LatePenalty: 0.1,
		Rubric: []Line{
			{Check: Files, Points: 10}, {Check: Compiles, Points: 50}, {Check: Legal, Points: 40},
			{Check: BeatsRandom, Points: 10, Bonus: true, Needs: Legal, Above: 0.6}, {Check: Accuracy, Points: 4},
		},
		Overrides: map[string]Override{"007": {90, "extension"}},
		Settings:  c.Settings, keyLines: c.keyLines,
	}, c)
	assert.Equal(t, []string{"--include", filepath.Join("testdata", "course"), "--move-time", "1s"}, c.Settings.Words())
	assert.ErrorContains(t, c.CheckPaths(), "line 5: include: ")
}

func TestRefusalsNameTheirLine(t *testing.T) {
	for text, want := range map[string]string{
		"language: cobol":                        "unknown language",
		"late_penalty: 10":                       "from 0 to 1",
		"late_penalty: 0,1":                      "a decimal has a point",
		"boards: [1, 2]":                         "list of lists",
		"boards: [[0]]":                          "every pile is empty",
		"forbid: Genius, Solver":                 "write [Genius, Solver]",
		"require: a.py; b.py":                    "write [a.py, b.py]",
		"```":                                    "plain text in YAML",
		`include: ["C:\course"]`:                 `write / in place of \`,
		"version: 1":                             "already defined",
		"move_tim: 1s":                           "unknown key move_tim: the keys are version, name,",
		"gradebook: a.csv":                       "unknown key gradebook",
		"move_time: 1":                           `move_time is "1"`,
		"repeats: 1000000":                       "from 1 to 1000",
		"late_per_day:":                          "one value",
		"overrides: {ann: {score: 1, why: ill}}": "unknown key why",
		"overrides: [ann]":                       "keys with values",
		"name:":                                  "one value",
		"implements: “A”":                        "curly",
		"rubric: [{check: style, points: 1}]":    "unknown check",
		"rubric: [{check: legal}]":               "needs check and points",
		"rubric: [{check: legal, points: 1, needs: files}]":              "no earlier line has that check",
		"rubric: [{check: legal, points: 1, weight: 2}]":                 "unknown key weight",
		"rubric: [{check: legal, points: 1, bonus: always}]":             "true or false",
		"overrides: {ann: {reason: ill}}":                                "needs a score",
		"forbid: [Genius.]":                                              "ends in a full stop",
		"require: readme.txt.":                                           "ends in a full stop",
		"implements: Ｐｌａｙｅｒ":                                             "write Player",
		"require: [part１.txt]":                                           "write part1.txt",
		"forbid: [Genius.class]":                                         "as in Genius",
		"forbid: [lib/genius.py]":                                        "as in genius",
		"implements: NimPlayer.java":                                     "as in NimPlayer",
		"implements: Player\nlanguage: go":                               "cannot be checked in Go",
		"require: [a.txt, '*.java']":                                     "*.java would never be found",
		"require: [./readme.txt]":                                        "would never be found",
		"require: [.gitignore]":                                          "would never be found",
		"piles: 3,4\nboards: [[1]]":                                      "keep one",
		"due: 2026-11-19 16:00":                                          "a time zone",
		"hints: all":                                                     "none, position or strategy",
		"late_per_day: 0.1\nlate_penalty: 0.1":                           "keep one",
		"hidden_boards: [[2]]\nrubric: [{check: files, points: 1}]":      "no effect",
		"rubric: [{points: 1}]":                                          "one of check, manual and run",
		"rubric: [{manual: Comment, points: 1}]":                         "own names",
		"rubric: [{manual: A, points: 1}, {name: a, run: x, points: 1}]": "twice",
		"rubric: [{manual: A, run: x, points: 1}]":                       "unknown key run",
		"rubric: [{run: x, points: 1, timeout: 10}]":                     "with its unit",
		"---\nname: B":                                                   "more text follows",
	} {
		_, err := Parse("c.yaml", "version: 1\n"+text)
		assert.ErrorContains(t, err, "line 2: ", text)
		assert.ErrorContains(t, err, want)
	}
	for _, text := range []string{"", "name: A", "version: 2", "- a"} {
		_, err := Parse("c.yaml", text)
		assert.ErrorContains(t, err, "line 1: ", text)
	}
}

func TestACourseFileCannotFillTheMemory(t *testing.T) {
	path := filepath.Join(t.TempDir(), "course.yaml")
	require.NoError(t, os.WriteFile(path, []byte("version: 1\n"+strings.Repeat("#", maxFileSize)), 0o600))
	_, err := Read(path, "")
	require.ErrorContains(t, err, "too large for a course file")

	aliases := "version: 1\nforbid: &many [" + strings.Repeat("a,", 2000) + "]\nboards: [" + strings.Repeat("*many,", 2000) + "]"
	_, err = Parse(path, aliases)
	assert.ErrorContains(t, err, "excessive aliasing")
}

func FuzzParse(f *testing.F) {
	data, err := os.ReadFile("testdata/v1.yaml")
	require.NoError(f, err)
	f.Add(string(data))
	f.Fuzz(func(t *testing.T, text string) {
		if c, err := Parse("c.yaml", text); err == nil {
			require.Len(t, c.Score(&Results{}, Marks{}).Rubric, len(c.Rubric))
			require.LessOrEqual(t, c.LatePenalty, 1.0)
		}
	})
}

func TestWithNoRubricWhatIsAskedForStillCounts(t *testing.T) {
	c, err := Parse("c.yaml", "version: 1\nrequire: [readme.txt]")
	require.NoError(t, err)
	assert.Equal(t, []Line{
		{Check: Files, Points: 5}, {Check: Compiles, Points: 5}, {Check: Legal, Points: 30},
		{Check: BeatsRandom, Points: 30}, {Check: Accuracy, Points: 30},
	}, c.Rubric)

	c, err = Parse("c.yaml", "version: 1")
	require.NoError(t, err)
	assert.Equal(t, Line{Check: Compiles, Points: 10}, c.Rubric[0])
}
