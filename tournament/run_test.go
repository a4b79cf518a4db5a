package tournament_test

import (
	"context"
	"encoding/json"
	"errors"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nimarena/nimarena/internal/testkit"
	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/tournament"
	"github.com/nimarena/nimarena/tournament/nimtest"
)

// failing is a player whose move may return an error.
type failing struct {
	name string
	fail func(state []int) error
}

func (p failing) Name() string           { return p.name }
func (p failing) Move(s []int) []int     { return takeOne(s) }
func (p failing) New() players.NimPlayer { return p }

func (p failing) MoveContext(_ context.Context, s []int) ([]int, error) { return takeOne(s), p.fail(s) }

func TestEachObserverGetsEachGameOnce(t *testing.T) {
	for name, fail := range map[string]func() error{
		"error": func() error { return errors.New("full") },
		"panic": func() error { panic("mine") },
		"exit":  func() error { runtime.Goexit(); return nil },
	} {
		var c census
		construct := func() players.NimPlayer { c.add(1); return counted{newRandom(), &c} }
		e, err := tournament.New(t.Context(), setup{Players: enter(construct, newRandom), Config: config{Games: 50}})
		require.NoError(t, err)
		var seen [3][]int
		for i := range seen {
			e.OnGame(func(g tournament.Game) error {
				seen[i] = append(seen[i], g.Number)
				if i == 1 && g.Number == 7 {
					return fail()
				}
				return nil
			})
		}
		how := make(chan string, 1)
		go func() {
			ending := "exit"
			defer func() {
				if recover() == "mine" {
					ending = "panic"
				}
				how <- ending
			}()
			ending = map[bool]string{true: "error"}[e.Run(t.Context()) != nil]
		}()
		assert.Equal(t, name, <-how)
		assert.Zero(t, c.live, "the players are closed")
		require.NoError(t, e.Run(t.Context()))
		for _, numbers := range seen {
			assert.Len(t, numbers, 50, name)
			assert.Len(t, slices.Compact(numbers), 50, name)
		}
	}
}

// thinker takes a while over each move, and notes if that is interrupted.
type thinker struct {
	counted
	interrupted *atomic.Bool
}

func (p thinker) MoveContext(ctx context.Context, s []int) ([]int, error) {
	time.Sleep(10 * time.Millisecond)
	if ctx.Err() != nil {
		p.interrupted.Store(true)
	}
	return takeOne(s), nil
}

func TestAnEarlyStopLetsTheGamesUnderWayFinish(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var c census
		var interrupted atomic.Bool
		construct := func() players.NimPlayer { c.add(1); return thinker{counted{newRandom(), &c}, &interrupted} }
		e, err := tournament.New(t.Context(), setup{Players: enter(construct, newRandom), Config: config{Workers: 1}})
		require.NoError(t, err)
		e.OnGame(func(tournament.Game) error { time.Sleep(time.Millisecond); return errors.New("full") })
		require.EqualError(t, e.Run(t.Context()), "full")
		assert.False(t, interrupted.Load())
		assert.Zero(t, c.live)
	})
}

func TestAPlayerIsClosedBeforeACancelledRunReturns(t *testing.T) {
	for _, slowPart := range []string{"constructor", "move"} {
		synctest.Test(t, func(t *testing.T) {
			var c census
			think := func(part string) {
				if part == slowPart {
					time.Sleep(100 * time.Millisecond)
				}
			}
			construct := func() players.NimPlayer {
				c.add(1)
				think("constructor")
				return counted{players.Func("Slow", func(s []int) []int { think("move"); return takeOne(s) }), &c}
			}
			e, err := tournament.New(t.Context(), setup{Players: enter(construct, newRandom)})
			require.NoError(t, err)
			ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
			defer cancel()
			require.ErrorIs(t, e.Run(ctx), context.DeadlineExceeded)
			assert.Zero(t, c.live, slowPart)
		})
	}
}

func TestMatchCancelledDuringSetUp(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	r, err := tournament.Match(ctx, config{}, newRandom, newRandom)
	require.ErrorIs(t, err, context.Canceled)
	assert.Equal(t, []string{"incomplete"}, warnings(r))
}

func TestTheMachinesFailureIsNobodysForfeit(t *testing.T) {
	var moves atomic.Int32
	p := failing{"P", func([]int) error { return map[int32]error{100: players.ErrMachine}[moves.Add(1)] }}
	e, err := tournament.New(t.Context(), setup{Players: enter(p.New, newRandom)})
	require.NoError(t, err)
	require.ErrorIs(t, e.Run(t.Context()), players.ErrMachine)
	assert.False(t, e.Result().Complete)
	require.NoError(t, e.Run(t.Context()))
	assert.Zero(t, e.Result().Players[0].Forfeits.Total())
	assert.Equal(t, 1000, e.Result().Games)
}

func TestOnlyStrikesInARowRetire(t *testing.T) {
	for _, tenth := range []error{nil, players.ErrBadAnswer, players.ErrDied} {
		turns := 0 // on a pile of 2 it has one turn in each game
		p := failing{"P", func([]int) error {
			if turns++; turns%10 == 0 {
				return tenth
			}
			return players.ErrDied
		}}
		r, _ := run(t, setup{Players: enter(p.New, newTakeOne), Config: config{Games: 50, Piles: []int{2}, Workers: 1}})
		assert.Equal(t, errors.Is(tenth, players.ErrDied), r.Players[0].Retired, "%v", tenth)
	}
}

func TestEqualPlayersRateAlikeBesideARetiredOne(t *testing.T) {
	flaky := failing{"Flaky", func(s []int) error { return map[int]error{0: players.ErrDied}[s[4]] }}
	all := enter(flaky.New, newGenius, func() players.NimPlayer { return players.NewGreedy() }, newGenius)
	all[1].Name, all[3].Name = "A", "B"
	var first map[string]float64
	for range all {
		all = append(all[1:], all[0])
		r, _ := run(t, setup{Players: all, Config: config{Starts: tournament.FixedStarts}})
		require.Contains(t, warnings(r), "retired")
		elo := map[string]float64{}
		for _, p := range r.Players {
			elo[p.Name] = p.Rating.Elo
		}
		assert.InDelta(t, elo["A"], elo["B"], 0.01)
		if first == nil {
			first = elo
		}
		assert.InDeltaMapValues(t, first, elo, 0.01)
	}
}

func TestARetiredPlayersWinsDoNotRate(t *testing.T) {
	turns := 0
	tires := failing{"Tires", func([]int) error { turns++; return map[bool]error{true: players.ErrDied}[turns > 300] }}
	r, _ := run(t, setup{Players: enter(tires.New, newTakeOne, newTakeOne), Config: config{Starts: tournament.FixedStarts, Workers: 1}})
	require.True(t, r.Players[2].Retired && r.Players[2].Overall.Wins > 0)
	assert.InDelta(t, r.Players[0].Rating.Elo, r.Players[1].Rating.Elo, 0.01)
}

func TestWorkersWaitForAGameThatIsStuck(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var moves atomic.Int64
		release := make(chan struct{})
		p := testkit.Always(players.Func("P", func(s []int) []int {
			if moves.Add(1) == 1 {
				<-release
			}
			return takeOne(s)
		}))

		const games = 300_000
		go func() {
			synctest.Wait()
			assert.Less(t, moves.Load(), int64(games/2))
			close(release)
		}()
		r, err := tournament.Match(t.Context(), config{Games: games, Piles: []int{2}, Workers: 2, MoveTime: -1}, p, newTakeOne)
		require.NoError(t, err)
		assert.Equal(t, games, r.Games)
	})
}

type person struct{ players.NimPlayer }

func (person) IsPerson() bool { return true }

func TestAPersonHasOneWorker(t *testing.T) {
	var made atomic.Int32
	construct := func() players.NimPlayer { made.Add(1); return person{newRandom()} }
	run(t, setup{Players: enter(construct, newRandom), Config: config{Games: 50_000, Workers: 8}})
	assert.EqualValues(t, 2, made.Load(), "once for the name, and once to play")
}

func TestSummaryAndWriteJSONAgreeWithResult(t *testing.T) {
	for _, format := range []tournament.Format{tournament.RoundRobin, tournament.Gauntlet} {
		e, err := tournament.New(t.Context(), setup{Format: format, Players: enter(newRandom, newTakeOne, newGenius, nimtest.NewPasser)})
		require.NoError(t, err)
		require.NoError(t, e.Run(t.Context()))
		want, err := json.MarshalIndent(e.Result(), "", "  ")
		require.NoError(t, err)
		var got strings.Builder
		require.NoError(t, e.WriteJSON(&got))
		assert.Equal(t, string(want)+"\n", got.String())
		assert.Len(t, e.Summary(1).Matches, 3)
		assert.Equal(t, e.Result().Players, e.Summary(1).Players)
	}
}

type zeros struct{}

func (zeros) Read(p []byte) (int, error) { clear(p); return len(p), nil }

func TestEndlessInputsAreRefused(t *testing.T) {
	_, _, err := tournament.ReadStarts(zeros{})
	require.ErrorContains(t, err, "over 16 MB")
	_, err = tournament.Play(t.Context(), tournament.GameConfig{Piles: []int{6e6}}, newTakeOne(), newTakeOne())
	require.ErrorContains(t, err, "the most that can be recorded")
}

func TestAnAbandonedGameSpoilsItsPair(t *testing.T) {
	turns := 0 // one in each game
	p := failing{"P", func([]int) error { turns++; return map[int]error{3: players.ErrQuit, 5: errors.New("no")}[turns] }}
	r, _ := run(t, setup{Players: enter(p.New, newTakeOne), Config: config{Games: 5, Piles: []int{2}, Workers: 1}})
	assert.Equal(t, [3]int{0, 1, 0}, r.Matches[0].Pairs)
	assert.Equal(t, tournament.Forfeits{Crash: 1}, r.Players[0].Forfeits)
}

func TestAGameWithNoTurnKeepsTheStrikes(t *testing.T) {
	dies := failing{"Dies", func([]int) error { return players.ErrDied }}
	r, _ := run(t, setup{Players: enter(dies.New, newTakeOne), Config: config{Games: 30, Piles: []int{1}}})
	assert.True(t, r.Players[0].Retired)
}
