package advice_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/advice"
	"github.com/nimarena/nimarena/internal/testkit"
	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/tournament/judge"
	"github.com/nimarena/nimarena/tournament/nimtest"
)

// stored checks a player on each board, and reads the reports back from JSON.
func stored(t *testing.T, construct func() players.NimPlayer, boards ...[]int) (reports []*judge.Report) {
	t.Helper()
	var fresh []*judge.Report
	for _, piles := range boards {
		r, err := judge.Check(t.Context(), judge.Config{Piles: piles}, construct)
		require.NoError(t, err)
		fresh = append(fresh, r)
	}
	data, err := json.Marshal(fresh)
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(data, &reports))
	for _, w := range []advice.Wording{{}, {Verbose: true}} {
		require.Equal(t, w.Text(fresh, nil), w.Text(reports, nil))
	}
	return reports
}

func TestOneThingToFixComesFirst(t *testing.T) {
	buggy := testkit.Always(players.Func("Buggy", func(state []int) []int {
		state[0]--
		return state
	}))

	reports := stored(t, buggy, []int{1, 2, 3, 4, 5}, []int{3, 3, 3}, []int{4, 5})
	text := advice.Wording{}.Text(reports, nil)
	assert.LessOrEqual(t, strings.Count(text, "\n"), 20, text)
	assert.Equal(t, 1, strings.Count(text, "which is illegal"))
	assert.Contains(t, text, "Diagnosis: empty-piles")
	assert.NotContains(t, text, "It played", "strategy can wait")
	assert.Contains(t, text, "On 3 3 3: legal in 48 of 63")

	text = advice.Wording{Verbose: true}.Text(reports, nil)
	assert.Equal(t, 3, strings.Count(text, "It played"))
}

func TestHintsHoldBack(t *testing.T) {
	reports := stored(t, nimtest.NewWrongEnding, []int{1, 2, 3, 4, 5})
	for hints, want := range map[advice.Hints][]bool{
		advice.NoHints: {false, false}, advice.PositionHints: {true, false}, advice.StrategyHints: {true, true},
		"": {true, true},
	} {
		for _, verbose := range []bool{false, true} {
			text := advice.Wording{Hints: hints, Verbose: verbose}.Text(reports, nil)
			method := strings.Contains(text, "odd number") || strings.Contains(text, "nim-sum")
			assert.Equal(t, want, []bool{strings.Contains(text, "0 0 0 0 2"), method}, text)
			assert.Regexp(t, `(?i)accuracy:? +73.8%`, text)
			assert.NotContains(t, text, "Flawless")
		}
	}
}

func TestAHiddenBoardStaysHidden(t *testing.T) {
	genius := players.NewGenius()
	tells := testkit.Always(players.Func("Tells", func(state []int) []int {
		if slices.Max(state) > 5 {
			panic(fmt.Sprint("secret ", state))
		}
		return genius.Move(state)
	}))

	public, hidden := stored(t, tells, []int{2, 3}), stored(t, tells, []int{7, 11})
	for _, hints := range []advice.Hints{advice.NoHints, advice.PositionHints, advice.StrategyHints} {
		text := advice.Wording{Hints: hints, Verbose: true}.Text(nil, hidden)
		assert.Contains(t, text, "It failed on another board, which is hidden. It crashes")
		assert.NotRegexp(t, `\d|secret`, text)
	}
	assert.NotRegexp(t, `Flawless|[Ee]very move was legal`, advice.Wording{}.Text(public, hidden))
	assert.Contains(t, advice.Wording{}.Text(public, public), "Flawless")
}
