package tournament_test

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/tournament"
	"github.com/nimarena/nimarena/tournament/nimtest"
)

func mustRun(t *testing.T, cfg config, all ...players.NimPlayer) *tournament.Result {
	t.Helper()
	r, err := tournament.Run(t.Context(), cfg, all...)
	require.NoError(t, err)
	return r
}

// A pupil keeps plain counts, so the race detector notices any second goroutine.
type pupil struct {
	players.TakeOne
	calls  []string
	closed int
}

func (p *pupil) SetRules(bool, int)   { p.calls = append(p.calls, "new") }
func (p *pupil) GameOver(bool, []int) { p.calls = append(p.calls, "over") }
func (p *pupil) Close() error         { p.closed++; return nil }

func TestRunPlaysThePlayersThemselves(t *testing.T) {
	for opponents, games := range map[int]int{1: 1000, 20: 2000} {
		var p pupil
		all := []players.NimPlayer{&p}
		for range opponents {
			all = append(all, &pupil{})
		}

		r := mustRun(t, config{Workers: 4}, all...)
		assert.Equal(t, opponents == 1, r.Format == tournament.HeadToHead)
		assert.Equal(t, slices.Repeat([]string{"new", "over"}, games), p.calls)
		assert.Zero(t, p.closed)
	}
}

func TestAPlayerMayPlayItself(t *testing.T) {
	var p pupil
	r := mustRun(t, config{Games: 2}, &p, &p)
	assert.Equal(t, []string{"new", "new", "over", "over", "new", "new", "over", "over"}, p.calls)
	assert.Equal(t, "TakeOne vs TakeOne (2)", r.Title())
}

func TestRunRefusesBadPlayers(t *testing.T) {
	_, err := tournament.Run(t.Context(), config{}, newGenius())
	require.ErrorContains(t, err, "players, not 1")
	_, err = tournament.Run(t.Context(), config{}, newGenius(), nil)
	require.ErrorContains(t, err, "player 2 is nil")

	ended, cancel := context.WithCancel(t.Context())
	cancel()
	r, err := tournament.Run(ended, config{}, newGenius(), newGenius(), newGenius())
	require.ErrorIs(t, err, context.Canceled)
	assert.Contains(t, r.String(), "The run stopped after 0")
}

func TestRunNeverCallsAPlayerThatIsStillMoving(t *testing.T) {
	for pause, timeouts := range map[time.Duration]int{5 * time.Second: 1, time.Hour: 30} {
		synctest.Test(t, func(t *testing.T) {
			var moving, calls atomic.Int32
			slowOnce := players.Func("Slow", func(state []int) []int {
				assert.EqualValues(t, 1, moving.Add(1))
				defer moving.Add(-1)
				if calls.Add(1) == 1 {
					time.Sleep(pause)
				}
				return takeOne(state)
			})

			r := mustRun(t, config{Games: 30}, slowOnce, newGenius())
			assert.Equal(t, tournament.Forfeits{Timeout: timeouts}, r.Players[0].Forfeits)
			assert.Contains(t, r.String(), "Look for an endless loop.")
			time.Sleep(pause)
		})
	}
}

func TestASeedOfZeroIsDrawnAndReported(t *testing.T) {
	random := players.NewRandom(1)
	distinct := map[string]bool{}
	for range 100 {
		game := play(t, tournament.GameConfig{}, newTakeOne(), random)
		distinct[fmt.Sprint(game.Moves)] = true
		require.Equal(t, game, play(t, tournament.GameConfig{Seed: game.Seed}, newTakeOne(), random))
	}
	assert.Greater(t, len(distinct), 50)

	first, second := mustRun(t, config{}, newRandom(), newRandom()), mustRun(t, config{}, newRandom(), newRandom())
	assert.NotEqual(t, first.Seed, second.Seed)
	assert.Equal(t, first, mustRun(t, config{Seed: first.Seed}, newRandom(), newRandom()))

	matched, err := tournament.Match(t.Context(), config{}, newRandom, newRandom)
	require.NoError(t, err)
	assert.NotZero(t, matched.Seed)
	assert.Equal(t, matched, mustRun(t, config{Seed: matched.Seed}, newRandom(), newRandom()))

	given, _ := run(t, setup{Players: enter(newRandom, newRandom)})
	assert.Zero(t, given.Seed, "New takes a seed as it is")
	assert.Equal(t, given, mustRun(t, config{ZeroSeed: true}, newRandom(), newRandom()))
}

func TestALearnerPlaysAllItsGamesInOneInstance(t *testing.T) {
	for _, entrants := range []int{2, 20} {
		var mu sync.Mutex
		var made []*pupil
		newPupil := func() players.NimPlayer {
			mu.Lock()
			defer mu.Unlock()
			made = append(made, &pupil{})
			return made[len(made)-1]
		}

		run(t, setup{Players: slices.Repeat(enter(newPupil), entrants), Config: config{Games: 100}})
		played := slices.DeleteFunc(made, func(p *pupil) bool { return len(p.calls) == 0 })
		require.Len(t, played, entrants)
		for _, p := range played {
			assert.Len(t, p.calls, 2*100*(entrants-1))
			assert.Equal(t, 1, p.closed)
		}
	}
}

func TestATournamentRoundsOddGamesUp(t *testing.T) {
	r, _ := run(t, setup{Players: slices.Repeat(enter(newGenius), 30), Config: config{Games: 1, Seed: 1}})
	assert.Equal(t, 30*29, r.Games)
	assert.Contains(t, r.String(), "Each pairing plays 2 games, not 1")
	for _, p := range r.Players {
		assert.Zero(t, p.Rating.Elo)
	}

	assert.Equal(t, 3, mustRun(t, config{Games: 3}, newGenius(), newRandom()).Games, "a match is not rated")
}

func TestTheReportShowsForfeits(t *testing.T) {
	crasher := players.Func("Crasher", func(state []int) []int { return []int{state[99]} })
	for _, others := range [][]players.NimPlayer{{newRandom()}, {newRandom(), newGenius()}} {
		r := mustRun(t, config{Games: 10, Starts: tournament.FixedStarts}, append(others, crasher)...)
		assert.Contains(t, r.Verdict, "Forfeits by Crasher decided")
		assert.Regexp(t, `Game \d+, against Random: Given .*crashed: .*index out of range .*\(library_test.go:\d+\)`, r.String())
	}

	assert.Contains(t, mustRun(t, config{}, nimtest.NewPasser(), newGenius()).Verdict, "decided 1,000 of the 1,000 games")
}

func TestPlayersThatNeverVaryGetAFact(t *testing.T) {
	for want, r := range map[string]*tournament.Result{
		"Genius is stronger than TakeOne from 1 2 3 4 5": mustRun(t, config{}, newTakeOne(), newGenius()),
		"Genius and Minimax moves first wins":            mustRun(t, config{}, newGenius(), &players.Minimax{}),
		"Genius and Minimax moves second wins":           mustRun(t, config{Piles: []int{2, 2}}, newGenius(), &players.Minimax{}),
	} {
		assert.Contains(t, r.Verdict, want)
		assert.Contains(t, r.String(), "--starts random")
		assert.NotRegexp(t, `\(\d|95%`, r.String(), "a fact has no interval")
	}
}

func TestOnlyTheVerboseReportHasStatistics(t *testing.T) {
	r := mustRun(t, config{Seed: 1}, newTakeOne(), newRandom())
	for _, figure := range []string{"sign test", "Pairs with seats swapped", "Elo"} {
		assert.NotContains(t, fmt.Sprint(r), figure)
		assert.Contains(t, r.Verbose(), figure)
	}

	assert.Equal(t, fmt.Sprint(r), fmt.Sprint(*r))
	assert.NotEmpty(t, tournament.Result{}.String())
}
