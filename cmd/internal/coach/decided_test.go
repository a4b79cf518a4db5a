package coach_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/nimarena/nimarena/cmd/internal/coach"
	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/tournament"
)

func TestDecided(t *testing.T) {
	one := nim.Move{Take: 1}
	for _, c := range []struct {
		game tournament.Game
		move int
		why  string
	}{
		{tournament.Game{Start: []int{4}, Moves: []nim.Move{one, one, one, one}}, 2, "Move 2 decided the game: B missed"},
		{tournament.Game{Start: []int{2}, Moves: []nim.Move{one, one}}, 0, "already lost for B"},
		{tournament.Game{Start: []int{4}, Moves: []nim.Move{one}, Forfeit: &tournament.Forfeit{}}, 0, "forfeit decided"},
	} {
		c.game.Players = [2]string{"A", "B"}
		move, why := coach.Decided(nim.Rules{}, c.game)
		assert.Equal(t, c.move, move)
		assert.Contains(t, why, c.why)
	}
}
