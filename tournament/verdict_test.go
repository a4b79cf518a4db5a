package tournament_test

import (
	"context"
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/tournament"
)

// neverReady forfeits each game before the first move.
type neverReady struct{ players.TakeOne }

func (*neverReady) Prepare(context.Context, players.Game) error { return errors.New("no model file") }

func TestGamesWithNoMoveAreNotRepeats(t *testing.T) {
	cfg := tournament.Config{Games: 20, Seed: 1}
	result, err := tournament.Run(t.Context(), cfg, &neverReady{}, players.NewRandom(1))
	require.NoError(t, err)

	assert.Equal(t, 20, result.Players[0].Forfeits.Crash)
	assert.False(t, result.Exact)
	assert.Empty(t, result.Warnings)
	assert.NotContains(t, result.Verdict, "Neither player varies")
}

func TestVerdictSaysWhyWinningAShortMatchIsNotEnough(t *testing.T) {
	for games, want := range map[int]string{
		10: "These games can't tell whether Random or Genius is stronger. " +
			"Genius won every game, but in so short a match that could be luck: play more games.",
		12: "Genius is stronger than Random.",
	} {
		cfg := tournament.Config{Games: games, Seed: 1}
		result, err := tournament.Run(t.Context(), cfg, players.NewRandom(1), players.NewGenius())
		require.NoError(t, err)

		require.Equal(t, games, result.Players[1].Overall.Wins)
		assert.Equal(t, want, result.Verdict)
	}
}
