package tournament_test

import (
	"context"
	"errors"
	"io"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nimarena/nimarena/internal/testkit"
	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/tournament"
	"github.com/nimarena/nimarena/tournament/nimtest"
)

func takeOne(state []int) []int { return players.NewTakeOne().Move(state) }

func play(t *testing.T, cfg tournament.GameConfig, first, second players.NimPlayer) tournament.Game {
	t.Helper()
	game, err := tournament.Play(t.Context(), cfg, first, second)
	require.NoError(t, err)
	return game
}

func TestTheLastStickDecides(t *testing.T) {
	for winner, normal := range []bool{true, false} {
		game := play(t, tournament.GameConfig{Piles: []int{0, 3}, Rules: nim.Rules{Normal: normal}}, players.NewTakeOne(), players.NewTakeOne())
		assert.Equal(t, winner, game.Winner)
		assert.Len(t, game.Moves, 3)
	}
}

type unready struct{ players.NimPlayer }

func (unready) Prepare(context.Context, players.Game) error { return errors.New("no\x1b[2J model") }

// override would be passed over if the referee used the embedded player's Pick.
type override struct{ *players.Genius }

func (override) Move(state []int) []int { return state }

type overrideHuman struct{ *players.Human }

func (overrideHuman) Move(state []int) []int { return state }

// limited takes all that it was told it may.
type limited struct{ take int }

func (*limited) Name() string                   { return "Limited" }
func (l *limited) SetRules(_ bool, maxTake int) { l.take = maxTake }
func (l *limited) Move(state []int) []int       { return []int{state[0] - l.take} }

func TestSetRulesIsDiscovered(t *testing.T) {
	game := play(t, tournament.GameConfig{Piles: []int{6}, Rules: nim.Rules{MaxTake: 3}}, &limited{}, &limited{})
	assert.Equal(t, []nim.Move{{Take: 3}, {Take: 3}}, game.Moves)
}

func TestForfeits(t *testing.T) {
	bot := func(move func([]int) []int) players.NimPlayer { return players.Func("Bot", move) }
	for _, c := range []struct {
		player players.NimPlayer
		kind   tournament.ForfeitKind
		answer []int
		reason string
	}{
		{nimtest.NewPasser(), tournament.Illegal, []int{1, 2}, "nothing taken"},
		{override{players.NewGenius()}, tournament.Illegal, []int{1, 2}, "nothing taken"},
		{overrideHuman{players.NewHuman("A", strings.NewReader(""), io.Discard)}, tournament.Illegal, []int{1, 2}, "nothing taken"},
		{bot(func([]int) []int { return nil }), tournament.Illegal, nil, "no answer"},
		{bot(func(s []int) []int { s[0] = 0; return takeOne(s) }), tournament.Illegal, []int{0, 1}, "two piles"},
		{bot(func(s []int) []int { return []int{slices.Max(s[:0])} }), tournament.Crash, nil, "empty list (game_test.go:"},
		{bot(func(s []int) []int { return s[:9] }), tournament.Crash, nil, "(game_test.go:"},
		{bot(func(s []int) []int { runtime.Goexit(); return s }), tournament.Crash, nil, "ended its goroutine"},
		{nimtest.NewSleeper(), tournament.Timeout, nil, "no answer within 200ms"},
	} {
		cfg := tournament.GameConfig{Piles: []int{2, 2}, MoveTime: time.Minute}
		if c.kind == tournament.Timeout {
			cfg.MoveTime = 200 * time.Millisecond
		}
		game := play(t, cfg, players.NewTakeOne(), c.player)
		require.NotNil(t, game.Forfeit, c.reason)
		assert.Equal(t, 0, game.Winner)
		assert.Equal(t, c.kind, game.Forfeit.Kind)
		assert.Equal(t, []int{1, 2}, game.Forfeit.State)
		assert.Equal(t, c.answer, game.Forfeit.Answer)
		assert.Contains(t, game.Forfeit.Reason, c.reason)
	}
	game := play(t, tournament.GameConfig{}, players.NewGenius(), unready{players.NewGenius()})
	assert.Equal(t, 0, game.Winner)
	assert.Equal(t, `no\x1b[2J model`, game.Forfeit.Reason)
}

func TestAPlayersSlicesAreItsOwn(t *testing.T) {
	var kept, copies [][]int
	hoarder := testkit.Always(players.Func("Hoarder", func(state []int) []int {
		assert.Equal(t, copies, kept, "the referee wrote to a slice that it gave away")
		next := takeOne(state)
		kept = append(kept, state[:cap(state)], next)
		copies = nil
		for _, old := range kept {
			if &old[0] != &next[0] {
				clear(old)
			}
			copies = append(copies, slices.Clone(old))
		}
		return next
	}))

	r, err := tournament.Match(t.Context(), tournament.Config{Games: 20, Workers: 1}, hoarder, players.NewTakeOne)
	require.NoError(t, err)
	assert.Equal(t, []tournament.LengthCount{{Moves: 15, Games: 20}}, r.Lengths.Counts)
}

type slowReader struct{ io.Reader }

func (r slowReader) Read(p []byte) (int, error) {
	time.Sleep(time.Minute)
	return r.Reader.Read(p)
}

func TestTheClock(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		sleeper := func(d time.Duration) players.NimPlayer {
			return players.Func("Slow", func(s []int) []int { time.Sleep(d); return takeOne(s) })
		}
		assert.Nil(t, play(t, tournament.GameConfig{}, sleeper(999*time.Millisecond), sleeper(999*time.Millisecond)).Forfeit)
		assert.NotNil(t, play(t, tournament.GameConfig{}, sleeper(1100*time.Millisecond), players.NewGenius()).Forfeit)
		assert.Nil(t, play(t, tournament.GameConfig{MoveTime: -1}, sleeper(time.Minute), players.NewGenius()).Forfeit)

		game := play(t, tournament.GameConfig{}, players.NewHuman("Ann", slowReader{strings.NewReader("5 1\nquit\n")}, io.Discard), players.NewGenius())
		assert.Equal(t, tournament.Nobody, game.Winner)
		assert.Len(t, game.Moves, 2)
		assert.Nil(t, game.Forfeit)
	})
}

func TestACallbacksPanicIsNotAPlayers(t *testing.T) {
	assert.PanicsWithValue(t, "mine", func() {
		play(t, tournament.GameConfig{OnMove: func(int, nim.Move, []int) { panic("mine") }}, players.NewGenius(), players.NewGenius())
	})
}
