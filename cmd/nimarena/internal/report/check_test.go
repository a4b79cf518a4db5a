package report_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/advice"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/report"
	"github.com/nimarena/nimarena/internal/testkit"
	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/tournament/judge"
)

func TestACheckPageObeysHintsAndHiddenBoards(t *testing.T) {
	bot := testkit.Always(players.Func("Bot", func(state []int) []int {
		if slices.Max(state) > 5 {
			panic("secret")
		}
		return players.NewTakeOne().Move(state)
	}))

	check := func(piles ...int) []*judge.Report {
		r, err := judge.Check(t.Context(), judge.Config{Piles: piles}, bot)
		require.NoError(t, err)
		return []*judge.Report{r}
	}
	c := report.Checked{Name: "Bot", Public: check(1, 2, 3, 4, 5), Hidden: check(7, 11)}
	for hints, want := range map[advice.Hints][]bool{
		advice.NoHints: {false, false}, advice.PositionHints: {true, false}, advice.StrategyHints: {true, true},
	} {
		c.Hints = hints
		var b strings.Builder
		require.NoError(t, report.Check(c).Write(&b))
		_, body, _ := strings.Cut(b.String(), "<body")
		assert.Equal(t, want, []bool{strings.Contains(body, "0 0 0 0 3"), strings.Contains(body, "odd number")}, hints)
		assert.Contains(t, body, "It failed on another board")
		assert.NotRegexp(t, "secret|7 11|0 6", body)
	}
}

func TestACheckPageSaysThatABotIsRandom(t *testing.T) {
	random, err := players.Parse("random")
	require.NoError(t, err)
	r, err := judge.Check(t.Context(), judge.Config{Piles: []int{2, 3}, Seed: 1}, random)
	require.NoError(t, err)

	var page strings.Builder
	require.NoError(t, report.Check(report.Checked{Name: "Random", Public: []*judge.Report{r}}).Write(&page))
	assert.Contains(t, page.String(), "It is random: it made different moves in the same position.")
}
