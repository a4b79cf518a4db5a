package players_test

import (
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/players"
)

func TestHumanReadsAMove(t *testing.T) {
	for input, complaint := range map[string]string{
		"2 3\n":                      "",
		"2,3":                        "",
		"  2 ,  3 \r\n":              "",
		"\n2\r\n\n3\r\n":             "",
		"Take 3 sticks from row 2.":  "",
		"3 from 2":                   "",
		"take three from row 2\n2 3": "is not a move",
		"1\n2 3\n":                   "",
		"4 1\n2 3\n":                 "row 4 does not exist: choose 1 to 3",
		"0\n2\n3\n":                  "row 0 does not exist",
		"3\n2 3\n":                   "row 3 is empty",
		"2\n9\n2 3\n":                "cannot take 9 from row 2: take 1 to 3",
		"2 4\n2 3\n":                 "the limit is 3",
		"2 -1\n2 3\n":                "cannot take -1",
		"1 1 1\n2 3\n":               "is not a move",
		"\x1b[2J!\n2 3\n":            `"\x1b[2j!" is not a move`,
	} {
		var out strings.Builder
		h := prepare(t, players.NewHuman("Ann", strings.NewReader(input), &out), players.Game{Rules: nim.Rules{MaxTake: 3}})
		assert.Equal(t, []int{1, 2, 0}, h.Move([]int{1, 5, 0}), "%q", input)
		assert.Contains(t, out.String(), complaint)
	}
}

func TestHumanUnderTakes(t *testing.T) {
	var out strings.Builder
	h := players.NewHuman("Ann", strings.NewReader("what\n1\n2\n3\n2\n5\n2\n"), &out)
	h.SkipRow = true
	prepare(t, h, players.Game{Rules: nim.Rules{Takes: nim.NewTakeSet(2, 5)}})
	assert.Equal(t, []int{1, 1}, h.Move([]int{1, 6}))
	assert.Regexp(t, `(?s)such as 2 2,.*row 1 has too few sticks.*take 2 or 5`, out.String())
	assert.Equal(t, []int{4}, h.Move([]int{6}))
}

func TestHumanQuits(t *testing.T) {
	for _, input := range []string{"", "QUIT\n1 1\n", "1\n", "nonsense"} {
		_, err := players.NewHuman("Ann", strings.NewReader(input), io.Discard).MoveContext(t.Context(), []int{2})
		assert.ErrorIs(t, err, players.ErrQuit, "%q", input)
	}
}

func TestHumansShareAnInput(t *testing.T) {
	in := strings.NewReader("1 1\n1 2\n1 3\n")
	a, b := players.NewHuman("A", in, io.Discard), players.NewHuman("B", in, io.Discard)
	assert.Equal(t, []int{3}, a.Move(b.Move(a.Move([]int{9}))))
}

func FuzzHuman(f *testing.F) {
	f.Add("take 2 from row 2")
	f.Add("9\n2,\n1\n")
	f.Fuzz(func(t *testing.T, input string) {
		state := []int{0, 3, 1}
		if next := players.NewHuman("A", strings.NewReader(input), io.Discard).Move(state); next != nil {
			_, err := nim.Rules{}.Check(state, next)
			require.NoError(t, err)
		}
	})
}

func TestHumanShowsTheGame(t *testing.T) {
	var out strings.Builder
	h := players.NewHuman("Ann", strings.NewReader("2 1\n"), &out)
	prepare(t, h, players.Game{Start: []int{3, 1}})
	h.Move([]int{1, 1})
	h.GameOver(true, []int{0, 0})

	assert.Equal(t, `Ann starts a game of misère Nim (the last stick loses).
The opponent takes 2 from row 1.

Row 1: |
Row 2: |
Ann to move. Which row, and how many sticks? The opponent takes 1 from row 1.
Ann wins!

`, out.String())
}
