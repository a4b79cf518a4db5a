package tournament_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/nimarena/nimarena/internal/testkit"
	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/tournament"
	"github.com/nimarena/nimarena/tournament/nimtest"
)

type (
	config = tournament.Config
	setup  = tournament.Setup
)

func enter(constructors ...func() players.NimPlayer) (all []tournament.Entrant) {
	for _, c := range constructors {
		all = append(all, tournament.Enter(c))
	}
	return all
}

func newGenius() players.NimPlayer  { return players.NewGenius() }
func newTakeOne() players.NimPlayer { return players.NewTakeOne() }

func run(t require.TestingT, s setup) (*tournament.Result, []tournament.Game) {
	e, err := tournament.New(context.Background(), s)
	require.NoError(t, err)
	var games []tournament.Game
	e.OnGame(func(g tournament.Game) error { games = append(games, g); return nil })
	require.NoError(t, e.Run(context.Background()))
	return e.Result(), games
}

func warnings(r *tournament.Result) (kinds []string) {
	for _, w := range r.Warnings {
		kinds = append(kinds, w.Kind)
	}
	return kinds
}

func TestRandomAgainstRandom(t *testing.T) {
	r, err := tournament.Match(t.Context(), config{Games: 200_001, Seed: 1}, newRandom, newRandom)
	require.NoError(t, err)
	a, b := r.Players[0], r.Players[1]
	assert.Equal(t, "Random (2)", b.Name)
	assert.InDelta(t, 8.700, r.Lengths.Mean, 0.015)
	assert.InDelta(t, 0.5, float64(a.First.Wins+b.First.Wins)/200_001, 0.004)
	assert.Equal(t, []int{100_001, 100_000}, []int{a.First.Games, a.Second.Games})
	pairs := r.Matches[0].Pairs
	assert.Equal(t, 100_000, pairs[0]+pairs[1]+pairs[2])
	assert.InDelta(t, 50_000, pairs[1], 600, "the two games of a pair are independent")
	assert.Empty(t, r.Warnings)
}

func TestNoAllocationPerGame(t *testing.T) {
	allocs := testing.AllocsPerRun(1, func() {
		_, err := tournament.Match(t.Context(), config{Games: 200_000, Workers: 1, Starts: tournament.RandomStarts}, newRandom, newRandom)
		require.NoError(t, err)
	})
	// Each batch of games allocates a little, and a slow machine makes smaller batches.
	assert.Less(t, allocs/200_000, 0.5)
}

func TestWorkersChangeNothing(t *testing.T) {
	roster := []func() players.NimPlayer{newRandom, newGenius, newTakeOne, nimtest.NewPasser, nimtest.NewPanicker, func() players.NimPlayer { return players.NewMCTS(5, 0) }}
	draw := rapid.Custom(func(t *rapid.T) setup {
		return setup{
			Format:  rapid.SampledFrom([]tournament.Format{tournament.RoundRobin, tournament.Gauntlet}).Draw(t, "format"),
			Players: enter(rapid.SliceOfN(rapid.SampledFrom(roster), 2, 5).Draw(t, "players")...),
			Config: config{
				Rules:  nim.Rules{Normal: rapid.Bool().Draw(t, "normal"), MaxTake: rapid.IntRange(0, 3).Draw(t, "limit")},
				Piles:  rapid.SliceOfN(rapid.IntRange(1, 20), 1, 5).Draw(t, "piles"),
				Starts: rapid.SampledFrom([]tournament.Starts{tournament.FixedStarts, tournament.RandomStarts}).Draw(t, "starts"),
				Games:  rapid.IntRange(1, 41).Draw(t, "games"), Seed: rapid.Uint64().Draw(t, "seed"), MoveTime: time.Minute, Workers: 1,
			},
		}
	})
	for seed := range 40 {
		s := draw.Example(seed)
		want, wantGames := run(t, s)
		s.Workers = 2 + seed%6
		got, games := run(t, s)
		require.Equal(t, wantGames, games)
		require.Equal(t, want, got)
		_, err := json.Marshal(got)
		require.NoError(t, err, "a NaN or an infinity")
		s.Games += s.Games % 2
		for i, g := range games {
			require.Equal(t, games[i%s.Games&^1].Start, g.Start, "a pair, and every pairing, has the same starts")
			if i%s.Games%2 == 1 {
				require.Equal(t, games[i-1].Players, [2]string{g.Players[1], g.Players[0]})
			}
		}
	}
}

func TestStarts(t *testing.T) {
	_, games := run(t, setup{Players: enter(newGenius, newTakeOne), Config: config{Starts: tournament.AllStarts, Piles: []int{1, 2}}})
	require.Len(t, games, 4)
	assert.Equal(t, [][]int{{0, 2}, {1, 2}}, [][]int{games[0].Start, games[2].Start})

	_, games = run(t, setup{Players: enter(newGenius, newRandom), Config: config{Starts: tournament.RandomStarts, Piles: append(slices.Repeat([]int{1}, 20), 2)}})
	for _, g := range games {
		require.Equal(t, 2, g.Start[20])
	}

	r, games := run(t, setup{Players: enter(newRandom, newRandom), Config: config{Starts: tournament.AllStarts, Rules: nim.Rules{MaxTake: 1}}})
	assert.Equal(t, []string{"decided-starts"}, warnings(r))
	assert.Len(t, games, 2)

	r, _ = run(t, setup{Players: enter(newRandom, newRandom), Config: config{Games: 2, Positions: [][]int{{3}, {4, 4}}}})
	assert.Equal(t, []string{"unused-starts"}, warnings(r))
}

func TestRepeatsAreNoEvidence(t *testing.T) {
	for _, cfg := range []config{{}, {Positions: slices.Repeat([][]int{{3, 4, 5}}, 500)}, {SPRT: &tournament.SPRT{Elo1: 20}}} {
		r, _ := run(t, setup{Players: enter(newGenius, newTakeOne), Config: cfg})
		assert.Equal(t, [3]int{0, 0, 500}, r.Matches[0].Pairs)
		assert.Equal(t, []string{"repeated-games"}, warnings(r))
		assert.InDelta(t, 1, r.Matches[0].PValue, 0)
		assert.True(t, r.Exact)
		assert.Equal(t, "100.0%", r.Players[0].Overall.String())
		assert.Contains(t, r.Verdict, "Genius is stronger than TakeOne")
	}

	r, _ := run(t, setup{Players: enter(newGenius, newTakeOne), Config: config{Games: 4}})
	assert.Less(t, r.Players[0].Overall.Low, 0.5, "two replays do not show that nobody varies")
	assert.Contains(t, r.Verdict, "can't tell")

	r, _ = run(t, setup{Players: enter(newTakeOne, newGenius), Config: config{Starts: tournament.RandomStarts}})
	assert.Empty(t, r.Warnings)
	assert.Equal(t, "Genius is stronger than TakeOne.", r.Verdict)

	r, _ = run(t, setup{Format: tournament.RoundRobin, Players: enter(newTakeOne, newGenius), Config: config{Starts: tournament.FixedStarts}})
	assert.Equal(t, 2, r.Players[0].Rating.WorstRank)
}

func TestSPRTStopsAtTheBound(t *testing.T) {
	for want, pair := range map[string][]tournament.Entrant{"elo1": enter(newGenius, newRandom), "elo0": enter(newRandom, newGenius)} {
		cfg := config{SPRT: &tournament.SPRT{Elo0: 0, Elo1: 20}, Games: 1_000_000}
		r, _ := run(t, setup{Players: pair, Config: cfg})
		assert.Equal(t, want, r.SPRT.Decision)
		assert.True(t, r.Complete)
		cfg.Games = r.Games - 2
		r, _ = run(t, setup{Players: pair, Config: cfg})
		assert.Equal(t, "undecided", r.SPRT.Decision)
	}
}

func TestRetirement(t *testing.T) {
	for _, workers := range []int{1, 4} {
		synctest.Test(t, func(t *testing.T) {
			hang := testkit.Always(players.Func("Hang", func([]int) []int { <-t.Context().Done(); return nil }))
			r, games := run(t, setup{Players: enter(hang, nimtest.NewPanicker, newGenius), Config: config{Games: 30, Workers: workers, Starts: tournament.FixedStarts}})
			// Against Panicker it has a turn only in the games that it starts.
			assert.False(t, games[18].Forfeit.Unplayed)
			assert.True(t, games[19].Forfeit.Unplayed)
			for _, p := range r.Players {
				assert.Equal(t, p.Name == "Hang", p.Retired, p.Name)
				if p.Retired {
					assert.Equal(t, []int{41, 51}, []int{p.Unplayed, p.Forfeits.Timeout})
				}
			}
			assert.Contains(t, warnings(r), "retired")
		})
	}
}

func TestInterruptAndGoOn(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	var moves atomic.Int32
	stuck := testkit.Always(players.Func("TakeOne", func(s []int) []int {
		if moves.Add(1) == 200 {
			cancel()
			<-t.Context().Done()
		}
		return takeOne(s)
	}))

	s := setup{Players: enter(stuck, newRandom), Config: config{MoveTime: -1}}
	e, err := tournament.New(ctx, s)
	require.NoError(t, err)
	require.ErrorIs(t, e.Run(ctx), context.Canceled)
	assert.Equal(t, []string{"incomplete"}, warnings(e.Result()))
	require.NoError(t, e.Run(t.Context()))
	want, _ := run(t, s)
	assert.Equal(t, want, e.Result())
}

func TestAbandonedGamesStayOut(t *testing.T) {
	in := strings.NewReader("1 1\n")
	r, _ := run(t, setup{Config: config{Games: 3, Piles: []int{2}}, Players: enter(func() players.NimPlayer { return players.NewHuman("Ann", in, io.Discard) }, newGenius)})
	assert.Equal(t, []int{1, 1}, []int{r.Games, r.Abandoned}, "a person who quits is not asked to play on")
	assert.Equal(t, [3]int{}, r.Matches[0].Pairs)
}

// A census counts the players that are open.
type census struct {
	sync.Mutex
	live, peak, made int
}

type counted struct {
	players.NimPlayer
	*census
}

func (c *census) add(n int) {
	c.Lock()
	defer c.Unlock()
	c.live += n
	c.peak, c.made = max(c.peak, c.live), c.made+max(n, 0)
}

func (c counted) Close() error { c.add(-1); return nil }

func TestFewPlayersAreAliveAndFewRestart(t *testing.T) {
	var c census
	construct := func() players.NimPlayer { c.add(1); return counted{newRandom(), &c} }
	r, _ := run(t, setup{Players: enter(slices.Repeat([]func() players.NimPlayer{construct}, 100)...), Config: config{Games: 2, Workers: 64, MaxLive: 28}})
	met := map[string]bool{}
	for _, m := range r.Matches {
		met[m.Players[0].Name+"|"+m.Players[1].Name] = true
	}
	assert.Len(t, met, 4950)
	assert.Zero(t, c.live)
	assert.LessOrEqual(t, c.peak, 28)
	assert.Less(t, c.made, 750)
}

func TestBadSetups(t *testing.T) {
	two := enter(newGenius, newGenius)
	for want, s := range map[string]setup{
		"needs 2 to":       {Players: two[:1]},
		"negative":         {Players: two, Config: config{Rules: nim.Rules{MaxTake: -1}}},
		"cannot play -1":   {Players: two, Config: config{Games: -1}},
		"bad SPRT":         {Players: two, Config: config{SPRT: &tournament.SPRT{Elo1: math.NaN()}}},
		"too many to play": {Players: two, Config: config{Starts: tournament.AllStarts, Piles: []int{1e9, 1e9, 1e9}}},
		"start 2":          {Players: two, Config: config{Positions: [][]int{{1}, {0}}}},
		"is nil":           {Players: enter(newGenius, func() players.NimPlayer { return nil })},
		"panic: no":        {Players: enter(newGenius, func() players.NimPlayer { panic("no") })},
	} {
		_, err := tournament.New(t.Context(), s)
		assert.ErrorContains(t, err, want)
	}
}

func TestReadStarts(t *testing.T) {
	for _, text := range []string{
		"1 2 3\n4 5", "\ufeff1,2,3\r\n,,\r\n4,5,\r\n", "[1, 2, 3], # nice\r[4,5]\r", "\"1\";\"2\";\"3\"\n\"4\";\"5\";\"\"", "1\t2\t3\n\t\t\n4\t5\t\n", "\t1 2 3\t\t# indented\n\t4,\t5",
		"Starts for week 3\npile 1,pile 2,pile 3\n1.0,2.0,3.0\n4.0,5.0", "a,b,c\n\"[1, 2, 3]\"\n(4 5)", "sep=;\n2026-01-05 openings\n1;2;3\n4;5",
		"\xff\xfe1\x00 \x002\x00 \x003\x00\n\x004\x00 \x005\x00",
	} {
		got, _, err := tournament.ReadStarts(strings.NewReader(text))
		require.NoError(t, err, text)
		assert.Equal(t, [][]int{{1, 2, 3}, {4, 5}}, got, text)
	}
	for text, line := range map[string]int{
		"1 2 x\n1 2": 1, "l 2 3\n1 2": 1, "n/a,2,3\n1 2": 1, "1 2\nwords\n": 2, "a,b\n\n1,-2": 3, "0 0": 1, "1,#N/A,3": 1, "1 2\n#DIV/0!,2": 2, "1,,3": 1, "1\t\t3\t4": 1, "1.5 2": 1, "1.000 2": 1,
	} {
		_, _, err := tournament.ReadStarts(strings.NewReader(text))
		assert.ErrorContains(t, err, fmt.Sprintf("line %d:", line), text)
	}
	_, headings, err := tournament.ReadStarts(strings.NewReader("# comment\nOpenings\n1 2"))
	require.NoError(t, err)
	assert.Equal(t, []string{`line 2, "Openings"`}, headings)
}

func TestAnEmptyCellDropsNoPile(t *testing.T) {
	for _, line := range []string{
		",2,3", ";2;3", `"","2","3"`, " ,2", ",,3,", "[,2,3]", "1,,3", "1;\u00a0;3", "\t2\t3", "\t\t3", "1\t\t3", "1\t \t3",
	} {
		_, _, err := tournament.ReadStarts(strings.NewReader(",b,c\n1,2,3\n" + line))
		assert.ErrorContains(t, err, "line 3: a cell before a number is empty", line)
	}
}

func FuzzReadStarts(f *testing.F) {
	f.Add("title\n\"1\",2.0\t3 # x\r\n[4;5]")
	f.Fuzz(func(t *testing.T, text string) {
		positions, _, err := tournament.ReadStarts(strings.NewReader(text))
		require.Equal(t, err == nil, len(positions) > 0)
		for _, p := range positions {
			require.NoError(t, nim.ValidatePiles(p))
		}
	})
}
