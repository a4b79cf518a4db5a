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
