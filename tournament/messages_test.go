package tournament_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/tournament"
)

func TestNegativeGamesAreRefusedPlainly(t *testing.T) {
	_, err := tournament.Run(t.Context(), tournament.Config{Games: -1}, players.NewRandom(1), players.NewGenius())
	assert.EqualError(t, err, "cannot play -1 games: give 1 or more")
}

func TestNoForfeitsPrintAsNone(t *testing.T) {
	assert.Equal(t, "none", tournament.Forfeits{}.String())
}
