package coach_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nimarena/nimarena/cmd/internal/play/coach"
	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/players"
)

// listener is TakeOne, and notes what it hears.
type listener struct {
	players.TakeOne
	heard *[]string
}

func (l *listener) GameOver(won bool, _ []int) {
	*l.heard = append(*l.heard, map[bool]string{true: "won", false: "lost"}[won])
}

func (l *listener) Close() error {
	*l.heard = append(*l.heard, "closed")
	return nil
}

func TestUndoTakesBackMovesAndTheResult(t *testing.T) {
	var heard []string
	var series coach.Series
	g := series.Next(coach.Config{
		Start: []int{5}, Names: [2]string{"Bot", "You"}, Second: true,
		Computer: func() players.NimPlayer { return &listener{heard: &heard} },
	})
	require.NoError(t, g.Resume(t.Context()))
	assert.Zero(t, g.Undo(), "the computer's opening stays")
	require.ErrorContains(t, g.Move(nim.Move{Take: 5}), "4")

	require.NoError(t, g.Move(nim.Move{Take: 1}))
	assert.Equal(t, []int{2}, g.State())
	assert.Equal(t, 2, g.Undo())
	require.NoError(t, g.Resume(t.Context()))
	assert.Empty(t, heard, "an undo is no result")

	require.NoError(t, g.Move(nim.Move{Take: 4}))
	assert.Equal(t, []string{"Bot"}, series.Score().Winners)
	require.Error(t, g.Move(nim.Move{Take: 1}))
	assert.Equal(t, 1, g.Undo())
	assert.Empty(t, series.Score().Winners)

	require.NoError(t, g.Resume(t.Context()))
	require.NoError(t, g.Move(nim.Move{Take: 3}))
	series.Next(coach.Config{Start: []int{1}})
	assert.Equal(t, coach.Score{Winners: []string{"You"}, Rounds: []int{3}}, series.Score())
	assert.Equal(t, []string{"won", "closed", "lost", "closed"}, heard)
}
