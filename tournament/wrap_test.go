package tournament_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nimarena/nimarena/internal/testkit"
	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/tournament"
	"github.com/nimarena/nimarena/tournament/nimtest"
)

type (
	embedding struct{ players.NimPlayer }
	holding   struct{ inner players.NimPlayer }
	wrapping  struct{ holding }
	polite    struct{ *players.Human }
	team      struct{ members []players.NimPlayer }
)

func (holding) Name() string                 { return "Holding" }
func (h holding) Move(s []int) []int         { return h.inner.Move(s) }
func (w wrapping) Unwrap() players.NimPlayer { return w.inner }

func (team) Name() string         { return "Team" }
func (t team) Move(s []int) []int { return t.members[0].Move(s) }

func playNormal(t *testing.T, p players.NimPlayer) *tournament.Result {
	construct := func() players.NimPlayer { return p }
	cfg := config{Rules: nim.Rules{Normal: true}, Workers: 1}
	r, _ := run(t, setup{Players: enter(construct, newRandom), Config: cfg})
	assert.Equal(t, p.Name(), r.Players[0].Name)
	return r
}

func TestWrappersKeepTheRules(t *testing.T) {
	for i, p := range []players.NimPlayer{
		embedding{newGenius()},
		&embedding{players.Renamed{Player: newGenius(), As: "A"}},
		wrapping{holding{newGenius()}},
		players.Renamed{Player: newGenius(), As: "A"},
		struct{ embedding }{embedding{newGenius()}},
		&struct{ *embedding }{&embedding{newGenius()}},
		struct {
			*embedding
			players.NimPlayer
		}{nil, newGenius()},
	} {
		r := playNormal(t, p)
		assert.Equal(t, 500, r.Players[0].First.Wins, "case %d", i)
		assert.Empty(t, r.Warnings, "case %d", i)
	}
}

func TestAPlayerThatHidesAnotherIsWarnedOf(t *testing.T) {
	for i, p := range []players.NimPlayer{
		holding{newGenius()},
		holding{embedding{newGenius()}},
		holding{players.Renamed{Player: newGenius()}},
		struct{ holding }{holding{newGenius()}},
		team{[]players.NimPlayer{newGenius()}},
	} {
		assert.Equal(t, []string{"rules-not-passed"}, warnings(playNormal(t, p)), "case %d", i)

		game, err := tournament.Play(t.Context(), tournament.GameConfig{Rules: nim.Rules{Normal: true}}, p, newRandom())
		require.NoError(t, err)
		assert.Contains(t, game.String(), "Warning (rules-not-passed)", "case %d", i)
	}
	assert.Empty(t, playNormal(t, players.Func("Own", takeOne)).Warnings)
}

// These players embed a Human, and note which of their own methods is called.
type (
	ownMove struct {
		*players.Human
		called *string
	}
	ownContext struct {
		*players.Human
		called *string
	}
	ownBoth               struct{ ownMove }
	ownMoveOverContext    struct{ ownContext }
	genericContext[T any] struct {
		*players.Human
		called *T
	}
)

func (p ownMove) Move(s []int) []int            { *p.called = "Move"; return takeOne(s) }
func (p ownMoveOverContext) Move(s []int) []int { *p.called = "outer Move"; return takeOne(s) }

func (p ownContext) MoveContext(_ context.Context, s []int) ([]int, error) {
	*p.called = "MoveContext"
	return takeOne(s), nil
}

func (p *ownBoth) MoveContext(_ context.Context, s []int) ([]int, error) {
	*p.called = "outer MoveContext"
	return takeOne(s), nil
}

func (p genericContext[T]) MoveContext(_ context.Context, s []int) ([]int, error) {
	*p.called = any("generic MoveContext").(T)
	return takeOne(s), nil
}

func TestTheUsersOwnMethodIsCalled(t *testing.T) {
	var called string
	human := players.NewHuman("Ann", strings.NewReader(""), io.Discard)
	for i, c := range []struct {
		player players.NimPlayer
		want   string
	}{
		{ownMove{human, &called}, "Move"},
		{&ownMove{human, &called}, "Move"},
		{struct{ ownMove }{ownMove{human, &called}}, "Move"},
		{ownContext{human, &called}, "MoveContext"},
		{&ownContext{human, &called}, "MoveContext"},
		{struct{ *ownContext }{&ownContext{human, &called}}, "MoveContext"},
		{players.Renamed{Player: ownContext{human, &called}, As: "Bo"}, "MoveContext"},
		{&ownBoth{ownMove{human, &called}}, "outer MoveContext"},
		{ownMoveOverContext{ownContext{human, &called}}, "outer Move"},
		{genericContext[string]{human, &called}, "generic MoveContext"},
	} {
		called = ""
		game := play(t, tournament.GameConfig{}, c.player, newGenius())
		assert.Equal(t, c.want, called, "case %d", i)
		assert.NotEqual(t, tournament.Nobody, game.Winner, "case %d", i)
	}
}

func TestAWrappedPersonCanQuit(t *testing.T) {
	human := func() *players.Human { return players.NewHuman("Ann", strings.NewReader("quit\n"), io.Discard) }
	for _, p := range []players.NimPlayer{polite{human()}, embedding{human()}, wrapping{holding{human()}}, players.Renamed{Player: human()}} {
		assert.Equal(t, tournament.Nobody, play(t, tournament.GameConfig{}, p, newGenius()).Winner, "%T", p)
	}
}

// A diarist notes what it is told.
type diarist struct {
	players.NimPlayer
	log *[]string
}

func (d diarist) SetRules(bool, int)         { *d.log = append(*d.log, "new") }
func (d diarist) GameOver(won bool, s []int) { *d.log = append(*d.log, fmt.Sprint(won, s)) }

func TestGameOverComesBeforeTheNextGame(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var log []string
		bot := testkit.Always(players.Func("Bot", func(s []int) []int {
			if s[0] == 7 {
				<-t.Context().Done()
			}
			return takeOne(s)
		}))

		construct := func() players.NimPlayer { return diarist{bot(), &log} }
		run(t, setup{Players: enter(construct, newTakeOne), Config: config{Positions: [][]int{{7}, {2}}, Games: 4, Workers: 1}})
		assert.Equal(t, "new|false [7]|new|true [0]|new|true [0]|new|false [0]", strings.Join(log, "|"))
	})
	var log []string
	play(t, tournament.GameConfig{Piles: []int{2}}, diarist{newTakeOne(), &log}, nimtest.NewPasser())
	assert.Equal(t, []string{"new", "true [1]"}, log)
}

func TestAResultRoundTrips(t *testing.T) {
	for _, s := range []setup{
		{Players: enter(newGenius, newRandom), Config: config{Games: 7, SPRT: &tournament.SPRT{Elo1: 20}}},
		{Players: enter(nimtest.NewPasser, newTakeOne), Config: config{Games: 1}},
		{Players: enter(newGenius, newTakeOne, nimtest.NewPanicker), Config: config{Games: 5, Starts: tournament.FixedStarts}},
	} {
		want, _ := run(t, s)
		data, err := json.Marshal(want)
		require.NoError(t, err)
		var got tournament.Result
		require.NoError(t, json.Unmarshal(data, &got))
		assert.Equal(t, want, &got)
	}
	assert.Error(t, json.Unmarshal([]byte(`{"seed":1}`), new(tournament.Result)))
}

func TestAPartHasTheJSONThatItHasInAResult(t *testing.T) {
	for _, entrants := range [][]tournament.Entrant{enter(newGenius, nimtest.NewPasser), enter(newGenius, newRandom, nimtest.NewPasser)} {
		r, _ := run(t, setup{Players: entrants})
		whole, err := json.Marshal(r)
		require.NoError(t, err)
		for _, part := range []any{r.Players, r.Players[1], r.Matches, r.Matches[0].Players[0]} {
			data, err := json.Marshal(part)
			require.NoError(t, err)
			assert.Contains(t, string(whole), string(data))
		}
	}
}

func TestAStoredMatchWithoutMatchesIsRead(t *testing.T) {
	want, _ := run(t, setup{Players: enter(newGenius, newRandom)})
	data, err := json.Marshal(want)
	require.NoError(t, err)

	var got tournament.Result
	require.NoError(t, json.Unmarshal([]byte(strings.Replace(string(data), `"matches"`, `"other"`, 1)), &got))
	assert.Equal(t, want, &got)
}

func TestEveryStartGivesAFact(t *testing.T) {
	newMinimax := func() players.NimPlayer { return players.NewMinimax(0) }
	all, random := config{Starts: tournament.AllStarts}, config{Starts: tournament.RandomStarts, Games: 2000}
	once := config{Starts: tournament.RandomStarts, Games: 2 * 688}
	often := config{Starts: tournament.RandomStarts, Games: 3000}
	for _, c := range []struct {
		setup
		want string
	}{
		{setup{Players: enter(newGenius, newMinimax), Config: all}, "exactly as strong"},
		{setup{Players: enter(newGenius, newMinimax), Config: random}, "exactly as strong"},
		{setup{Players: enter(newGenius, newMinimax), Config: once}, "exactly as strong"},
		{setup{Players: enter(newGenius, newMinimax), Config: often}, "exactly as strong"},
		{setup{Players: enter(newGenius, nimtest.NewPasser), Config: random}, "That is exact"},
		{setup{Players: enter(newTakeOne, newGenius), Config: all}, "Genius is stronger than TakeOne. That is exact"},
		{setup{Players: enter(newRandom, newRandom), Config: all}, "can't tell"},
		{setup{Players: enter(newGenius, newMinimax), Config: config{Starts: tournament.RandomStarts}}, "can't tell"},
	} {
		r, _ := run(t, c.setup)
		assert.Contains(t, r.Verdict, c.want)
	}
}

// A moody player is a Genius, but for one game in five, in which it fails with err.
type moody struct {
	players.NimPlayer
	err error
}

func (m moody) Prepare(_ context.Context, game players.Game) error {
	if game.Seed%5 == 0 {
		return m.err
	}
	return nil
}

func TestNoFactIsClaimedOfAPlayerThatVaries(t *testing.T) {
	for name, construct := range map[string]func() players.NimPlayer{
		"slips":   func() players.NimPlayer { return players.NewFallibleGenius(0.9, 0) },
		"crashes": func() players.NimPlayer { return moody{newGenius(), io.EOF} },
		"dies":    func() players.NimPlayer { return moody{newGenius(), players.ErrDied} },
	} {
		for _, cfg := range []config{
			{Starts: tournament.AllStarts},
			{Starts: tournament.RandomStarts, Games: 2*688 + 2},
			{Starts: tournament.RandomStarts, Games: 3000},
		} {
			for cfg.Seed = range 4 {
				r, err := tournament.Match(t.Context(), cfg, construct, newGenius)
				require.NoError(t, err)
				assert.NotContains(t, r.Verdict, "exact", "%s in %+v", name, cfg)
			}
		}
	}
}
