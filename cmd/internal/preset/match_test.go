package preset

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/tournament"
)

func TestMoreThanHalfAgreesWithTheVerdict(t *testing.T) {
	matches := [][2]players.NimPlayer{
		{players.NewMyPlayer(), players.NewRandom(1)},
		{players.NewRandom(1), players.NewMyPlayer()},
		{players.NewMyPlayer(), players.NewFallibleGenius(0.9, 1)},
		{players.NewTakeOne(), players.NewRandom(1)},
		{players.NewMyPlayer(), players.NewTakeOne()},
		{players.NewMyPlayer(), players.NewGenius()},
	}

	for _, pair := range matches {
		for games := 1; games <= 100; games++ {
			cfg := tournament.Config{Games: games, Seed: uint64(games)}
			result, err := tournament.Run(t.Context(), cfg, pair[0], pair[1])
			require.NoError(t, err)

			name, answer := pair[0].Name(), moreThanHalf(result)
			both := result.Verdict + "\n" + answer
			assert.Equal(t, strings.HasPrefix(result.Verdict, name+" is stronger"), strings.HasPrefix(answer, name+" beats"), both)
			assert.Equal(t, strings.Contains(result.Verdict, "can't tell"), strings.Contains(answer, "can't tell"), both)
		}
	}
}
