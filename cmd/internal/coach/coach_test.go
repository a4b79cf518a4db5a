package coach_test

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nimarena/nimarena/cmd/internal/coach"
	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/tournament"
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
	return errors.New("disk full")
}

func TestUndoTakesBackMovesAndTheResult(t *testing.T) {
	var heard []string
	var series coach.Series
	var warning error
	bot := tournament.Entrant{Name: "Bot", ID: "1", New: func() players.NimPlayer { return &listener{heard: &heard} }}
	cfg := coach.Config{Start: []int{5}, Names: [2]string{"Bot", "You"}, Second: true, Computer: bot}
	cfg.Warn = func(err error) { warning = err }
	g := series.Next(cfg)
	require.NoError(t, g.Resume(t.Context()))
	assert.Zero(t, g.Undo(), "the computer's opening stays")
	require.ErrorContains(t, g.Move(nim.Move{Take: 5}), "4")

	require.NoError(t, g.Move(nim.Move{Take: 1}))
	assert.Equal(t, []int{2}, g.State())
	assert.Equal(t, 2, g.Undo())
	require.NoError(t, g.Resume(t.Context()))
	assert.Empty(t, heard, "an undo is no result")

	require.NoError(t, g.Move(nim.Move{Take: 4}))
	assert.Equal(t, [2]int{0, 1}, series.Score().Wins)
	require.Error(t, g.Move(nim.Move{Take: 1}))
	assert.Equal(t, 1, g.Undo())
	assert.Zero(t, series.Score().Wins)

	require.NoError(t, g.Resume(t.Context()))
	require.NoError(t, g.Move(nim.Move{Take: 3}))
	series.Next(cfg)
	assert.Equal(t, coach.Score{Wins: [2]int{1, 0}, Rounds: []int{3}}, series.Score())
	assert.Equal(t, []string{"won", "lost"}, heard, "the same bot plays on")

	cfg.Computer.ID = "edited"
	series.Next(cfg)
	assert.Equal(t, []string{"won", "lost", "closed"}, heard)
	assert.EqualError(t, warning, "Bot failed while shutting down: disk full")
}

func TestAReviewPraisesOnlyMovesThatWereMade(t *testing.T) {
	var series coach.Series
	defer series.Close()
	bot := tournament.Entrant{New: func() players.NimPlayer { return players.NewTakeOne() }}
	g := series.Next(coach.Config{Start: []int{1}, Second: true, Computer: bot})
	require.NoError(t, g.Resume(t.Context()))
	assert.Equal(t, []string{"  The game ended before your first move."}, g.Review()[1:])
}
