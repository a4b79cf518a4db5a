package tournament_test

import (
	"errors"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/tournament"
)

// A saver runs a function as it is closed, and counts the moves that come after that.
type saver struct {
	stateless
	onClose   func() error
	closed    atomic.Bool
	lateMoves atomic.Int64
}

func (s *saver) Close() error {
	s.closed.Store(true)
	return s.onClose()
}

func (s *saver) Move(state []int) []int {
	if s.closed.Load() {
		s.lateMoves.Add(1)
	}
	return s.stateless.Move(state)
}

type stateless struct{ title string }

func (s stateless) Name() string         { return "Mine" + s.title }
func (stateless) Move(state []int) []int { return players.NewTakeOne().Move(state) }

func TestASharedPlayerIsRefusedWhereThatIsUnsafe(t *testing.T) {
	closer := &saver{onClose: func() error { return nil }}
	for name, c := range map[string]struct {
		shared  players.NimPlayer
		workers int
		refused bool
	}{
		"two workers": {players.NewMCTS(30, 1), 2, true},
		"renamed":     {players.Renamed{Player: players.NewRandom(1), As: "A"}, 2, true},
		"closed":      {closer, 1, true},
		"one worker":  {players.NewMCTS(30, 1), 1, false},
		"no state":    {&stateless{"!"}, 2, false},
	} {
		_, err := tournament.Match(t.Context(), tournament.Config{Games: 40, Workers: c.workers},
			func() players.NimPlayer { return c.shared }, newRandom)
		if c.refused {
			assert.ErrorContains(t, err, "the constructor returned the same player twice", name)
		} else {
			assert.NoError(t, err, name)
		}
	}
	assert.Zero(t, closer.lateMoves.Load())
}

func TestAFailedCloseIsOneWarning(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for cause, onClose := range map[string]func() error{
			"disk full":                    func() error { return errors.New("disk full") },
			"panic: oops (owning_test.go:": func() error { panic("oops") },
			"it did not finish within 10s": func() error { <-t.Context().Done(); return t.Context().Err() },
		} {
			r, err := tournament.Match(t.Context(), tournament.Config{Games: 100, Workers: 2},
				func() *saver { return &saver{onClose: onClose} }, newRandom)
			require.NoError(t, err)
			require.Len(t, r.Warnings, 1)
			assert.Equal(t, "close-failed", r.Warnings[0].Kind)
			assert.Contains(t, r.Warnings[0].Text, cause)
			assert.Zero(t, r.Players[0].Forfeits.Total())
		}
	})
}

type soreLoser struct{ stateless }

func (soreLoser) GameOver(bool, []int) { panic("oops") }

func TestAFailureInGameOverIsNamed(t *testing.T) {
	r, err := tournament.Match(t.Context(), tournament.Config{Games: 3, Workers: 1},
		func() soreLoser { return soreLoser{} }, newRandom)
	require.NoError(t, err)
	assert.Contains(t, r.Players[0].Examples[0].Reason, "in GameOver: panic: oops")
	assert.Contains(t, r.Warnings[0].Text, "in GameOver: panic: oops")
	assert.Contains(t, r.String(), "told the result of its previous")
}

func TestPlayWarnsOfAFailureInGameOver(t *testing.T) {
	game, err := tournament.Play(t.Context(), tournament.GameConfig{}, newRandom(), soreLoser{})
	require.NoError(t, err)
	assert.Nil(t, game.Forfeit, "the game itself was played out")
	require.Len(t, game.Warnings, 1)
	assert.Contains(t, game.Warnings[0].Text, "in GameOver: panic: oops (owning_test.go:")
	assert.Contains(t, game.String(), "Warning (close-failed)")
}

func TestAGameTellsTwoPlayersOfOneNameApart(t *testing.T) {
	game, err := tournament.Play(t.Context(), tournament.GameConfig{Piles: []int{1}}, newRandom(), newRandom())
	require.NoError(t, err)
	assert.Contains(t, game.String(), "Random (second) wins.")
}
