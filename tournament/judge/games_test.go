package judge_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nimarena/nimarena/internal/explain"
	"github.com/nimarena/nimarena/internal/testkit"
	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/tournament"
	"github.com/nimarena/nimarena/tournament/judge"
)

// A quirky player is perfect but for its quirks.
type quirky struct {
	quirks []string
	game   players.Game
	rng    *rand.Rand
	games  int
	moves  int   // since the last game ended
	left   []int // by its last move in this game
}

// quirks gives, for each, what it makes a player's answers depend on.
var quirks = map[string]judge.Dependence{
	"weak":                 "",
	"passes when lost":     "",
	"fails in game over":   "",
	"fails after a loss":   "",
	"fails to prepare":     "",
	"random when lost":     judge.Chance,
	"slips":                judge.Chance,
	"fails at the opening": judge.Chance,
	"keeps its moves":      judge.History,
	"expects fewer sticks": judge.History,
	"is lost out of order": judge.History,
	"tires":                judge.History,
}

func withQuirks(quirks ...string) func() *quirky {
	return func() *quirky { return &quirky{quirks: quirks} }
}

func (q *quirky) has(quirk string) bool { return slices.Contains(q.quirks, quirk) }

func (*quirky) Name() string { return "Quirky" }

func (q *quirky) Prepare(_ context.Context, game players.Game) error {
	q.game, q.rng, q.left = game, rand.New(rand.NewPCG(game.Seed, 1)), nil
	if q.has("fails to prepare") && q.rng.IntN(20) == 0 {
		return errors.New("not today")
	}
	return nil
}

func (q *quirky) GameOver(won bool, _ []int) {
	q.games++
	q.moves = 0
	if q.has("fails in game over") || q.has("fails after a loss") && !won {
		panic("oops")
	}
}

func (q *quirky) Move(state []int) []int {
	rules := q.game.Rules
	q.moves++
	outOfOrder := false
	for i, size := range q.left {
		outOfOrder = outOfOrder || state[i] > size
	}
	m, wins := rules.WinningMove(state)
	untouched := slices.Equal(state[:2], []int{1, 2}) || slices.Equal(state[2:], []int{3, 4, 5})
	switch {
	case q.has("has a book") && q.left == nil && !untouched:
		panic("not in the book")
	case q.has("keeps its moves") && q.moves > 100, q.has("expects fewer sticks") && outOfOrder,
		q.has("fails at the opening") && slices.Equal(state, []int{1, 2, 3, 4, 5}) && q.rng.IntN(10) == 0:
		panic("oops")
	case q.has("passes when lost") && !wins:
		return state
	case q.has("slips") && q.rng.IntN(20) == 0, q.has("random when lost") && !wins:
		moves := slices.Collect(rules.Moves(state))
		m = moves[q.rng.IntN(len(moves))]
	case !wins, q.has("weak"), q.has("tires") && q.games >= 20, q.has("is lost out of order") && outOfOrder:
		for m = range rules.Moves(state) {
			break
		}
	}
	q.left, _ = rules.Apply(state, m)
	return slices.Clone(q.left)
}

// play returns a player's result in a long match, and whether it let a win go.
func play(t *testing.T, cfg tournament.Config, construct func() *quirky, skill float64) (tournament.Standing, bool) {
	t.Helper()
	cfg.Workers = 1
	e, err := tournament.New(t.Context(), tournament.Setup{Config: cfg, Players: []tournament.Entrant{
		tournament.Enter(construct), {New: func() players.NimPlayer { return players.NewFallibleGenius(skill, 9) }},
	}})
	require.NoError(t, err)
	erred := false
	e.OnGame(func(g tournament.Game) error {
		state := slices.Clone(g.Start)
		for i, m := range g.Moves {
			if !erred && g.Players[i%2] == "Quirky" {
				_, erred = explain.Mistake(cfg.Rules, state, m)
			}
			state[m.Pile] -= m.Take
		}
		return nil
	})
	require.NoError(t, e.Run(t.Context()))
	return e.Result().Players[0], erred
}

func TestNoMatchContradictsACheck(t *testing.T) {
	var names []string
	for quirk := range quirks {
		names = append(names, quirk)
	}
	slices.Sort(names)
	rng := rand.New(rand.NewPCG(1, 2))
	variants := []nim.Rules{misere, normal, {MaxTake: 2}, {Takes: nim.NewTakeSet(1, 3, 4)}, {Takes: nim.NewTakeSet(2, 3)}}
	for seed := range uint64(40) {
		var chosen []string
		for _, i := range rng.Perm(len(names))[:rng.IntN(4)] {
			chosen = append(chosen, names[i])
		}
		rules := variants[rng.IntN(len(variants))]
		t.Run(fmt.Sprint(seed, chosen), func(t *testing.T) {
			t.Parallel()
			rng := rand.New(rand.NewPCG(seed, 3))
			r, err := judge.Check(t.Context(), judge.Config{Rules: rules, Seed: seed}, withQuirks(chosen...))
			require.NoError(t, err)
			var starts [][]int
			for range 3000 {
				start := []int{rng.IntN(2), rng.IntN(3), rng.IntN(4), rng.IntN(5), 2 + rng.IntN(4)}
				starts = append(starts, start)
			}
			long, erred := play(t, tournament.Config{Rules: rules, Games: 6000}, withQuirks(chosen...), 0)
			wide, erredWide := play(t, tournament.Config{Rules: rules, Games: 6000, Positions: starts}, withQuirks(chosen...), 0.5)

			forfeits := long.Forfeits.Total() + wide.Forfeits.Total()
			assert.Equal(t, forfeits > 0, r.FirstFault != nil, "%v", r)
			assert.Equal(t, forfeits > 0, r.Legal < r.Positions, "%v", r)
			assert.Equal(t, forfeits > 0 || erred || erredWide, !r.Flawless(), "%v", r)
			assert.InDelta(t, long.Overall.Value, r.VsRandom.WinRate, 0.05, "%v", r)
			assert.False(t, r.VsRandom.Exact && (r.BetweenGames || r.DependsOn != ""))
		})
	}
}

func TestEachQuirkIsNamed(t *testing.T) {
	t.Parallel()
	for quirk, dependence := range quirks {
		r, err := judge.Check(t.Context(), judge.Config{}, withQuirks(quirk))
		require.NoError(t, err)
		assert.Equal(t, dependence, r.DependsOn, quirk)
		assert.Equal(t, dependence == "", r.Deterministic, quirk)
		assert.Equal(t, dependence == judge.History, strings.Contains(r.String(), "depend on earlier moves"), quirk)
		assert.True(t, r.Exhaustive, quirk)

		var stored judge.Report
		data, err := json.Marshal(r)
		require.NoError(t, err)
		require.NoError(t, json.Unmarshal(data, &stored))
		assert.Equal(t, r.String(), stored.String())
	}
}

func TestOnlyRealGamesCountAgainstAPlayerWithHistory(t *testing.T) {
	t.Parallel()
	for _, quirk := range []string{"keeps its moves", "expects fewer sticks", "is lost out of order"} {
		for _, also := range []string{"", "random when lost"} {
			cfg := judge.Config{OnFault: func(f *tournament.Forfeit) { t.Errorf("%s: told of %v", quirk, f) }}
			r, err := judge.Check(t.Context(), cfg, withQuirks(quirk, also))
			require.NoError(t, err)
			assert.True(t, r.Flawless(), "%v", r)
			assert.Equal(t, []int{719, 611}, []int{r.Legal, r.Correct})
			assert.Equal(t, judge.Yes, r.VsRandom.Beats)
			gaveFaults := quirk != "is lost out of order"
			assert.Equal(t, gaveFaults, r.OutOfOrderFaults > 0, quirk)
			assert.Equal(t, gaveFaults, !strings.Contains(r.String(), "every move was legal"), quirk)
		}
	}
	r, err := judge.Check(t.Context(), judge.Config{}, withQuirks("tires"))
	require.NoError(t, err)
	assert.InDelta(t, 0.18, *r.AnswerAccuracy, 0.03, "that of taking one stick")
}

func TestChanceDoesNotHideHistory(t *testing.T) {
	t.Parallel()
	var accuracies []float64
	for _, also := range []string{"", "is lost out of order"} {
		r, err := judge.Check(t.Context(), judge.Config{}, withQuirks("slips", also))
		require.NoError(t, err)
		accuracies = append(accuracies, *r.AnswerAccuracy)
	}
	assert.InDelta(t, accuracies[0], accuracies[1], 0.02)
}

func TestAPlayerThatAssumesTheStartIsToldSo(t *testing.T) {
	t.Parallel()
	r, err := judge.Check(t.Context(), judge.Config{}, withQuirks("has a book"))
	require.NoError(t, err)
	assert.Equal(t, []string{judge.AssumesStart}, kinds(r))
	r, err = judge.Check(t.Context(), judge.Config{}, withQuirks("has a book", "passes when lost"))
	require.NoError(t, err)
	assert.NotContains(t, kinds(r), judge.AssumesStart, "it forfeits in a match too")
}

func TestAFailureInGameOverIsReportedAsThat(t *testing.T) {
	r, err := judge.Check(t.Context(), judge.Config{}, withQuirks("fails after a loss"))
	require.NoError(t, err)
	assert.True(t, r.BetweenGames)
	assert.Equal(t, 611, r.Correct)
	assert.NotContains(t, r.String(), "legal in 718", "no position is to blame")
	mended := check(t, judge.Config{}, perfect)
	require.NoError(t, mended.CompareWith(r))
	assert.Equal(t, 1, mended.Against.Fixed)
	assert.Contains(t, r.String(), "A fault between two games, which forfeits the next:\n  It crashed: in GameOver: panic")
}

// A quitter's process dies wherever it cannot win.
type quitter struct{ players.NimPlayer }

func (quitter) MoveContext(_ context.Context, state []int) ([]int, error) {
	if !normal.MoverWins(state) {
		return nil, players.ErrDied
	}
	return strategy(normal, nil)(state), nil
}

func (quitter) Close() error { return errors.New("disk full") }

func TestDeathsWhereItIsLostCostNoAccuracy(t *testing.T) {
	r, err := judge.Check(t.Context(), judge.Config{Rules: normal}, func() quitter { return quitter{players.NewGenius()} })
	require.NoError(t, err)
	assert.Equal(t, r.WinningPositions, r.Correct)
	assert.Equal(t, []string{"no-move-when-losing"}, kinds(r))
	assert.Contains(t, r.Notes[0], "disk full")
}

func TestAHangIsToldAtOnceAndLeavesNoAccuracy(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		start := time.Now()
		var told []time.Duration
		cfg := judge.Config{OnFault: func(*tournament.Forfeit) { told = append(told, time.Since(start)) }}
		r := check(t, cfg, except(func(s []int) bool { return s[4] > 2 }, func([]int) []int { <-t.Context().Done(); return nil }))
		require.Len(t, told, 1)
		assert.Less(t, told[0], 2*time.Second)
		assert.Positive(t, r.UnaskedWinning)
		assert.Contains(t, r.String(), "Accuracy:  not measured")
	})
}

func TestARareIllegalAnswerIsNeverLost(t *testing.T) {
	t.Parallel()
	withFaults := 0
	for seed := range uint64(60) {
		rng := rand.New(rand.NewPCG(seed, 0))
		genius, illegal := players.NewGenius(), 0
		bot := testkit.Always(players.Func("Rare", func(state []int) []int {
			if rng.IntN(4000) == 0 {
				illegal++
				return state
			}
			return genius.Move(state)
		}))

		r, err := judge.Check(t.Context(), judge.Config{Seed: seed}, bot)
		require.NoError(t, err)
		require.Equal(t, illegal > 0, r.FirstFault != nil, "seed %d: %v", seed, r)
		require.Equal(t, illegal > 0, r.Legal < r.Positions, "seed %d", seed)
		withFaults += min(illegal, 1)
	}
	assert.Greater(t, withFaults, 20)
}

func TestADiagnosisSaysIfItIsAboutAnotherPosition(t *testing.T) {
	cfg := judge.Config{Piles: []int{21}, Rules: nim.Rules{Normal: true, MaxTake: 3}}
	for lowest, elsewhere := range map[int][]int{0: {10}, 1: nil} {
		r, err := judge.Check(t.Context(), cfg, testkit.Always(players.Func("Bot", func(state []int) []int {
			if state[0] >= 10 {
				return []int{state[0] - 5}
			}
			if lowest == 0 {
				return []int{state[0] - 3}
			}
			return []int{state[0] - 1}
		})))
		require.NoError(t, err)
		assert.Equal(t, judge.IgnoresMaxTake, r.Diagnoses[0].Kind)
		assert.Equal(t, elsewhere, r.Diagnoses[0].Elsewhere)
		assert.Equal(t, elsewhere != nil, strings.Contains(r.String(), "another problem, which shows in 10"))
	}
}
