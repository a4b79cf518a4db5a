package tournament_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nimarena/nimarena/internal/testkit"
	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/tournament"
)

func TestAGameEndsWhenNoTakeFits(t *testing.T) {
	for _, rules := range testkit.TakeVariants(10) {
		solver := testkit.NewSolver(rules)
		cfg := tournament.Config{Rules: rules, Piles: []int{4, 9, 13}, Starts: tournament.RandomStarts, Games: 40}
		e, err := tournament.New(t.Context(), tournament.Setup{Config: cfg,
			Players: []tournament.Entrant{{New: newRandom}, {New: newRandom}}})
		require.NoError(t, err)
		e.OnGame(func(g tournament.Game) error {
			state := slices.Clone(g.Start)
			for _, m := range g.Moves {
				state[m.Pile] -= m.Take
			}
			assert.Nil(t, g.Forfeit)
			assert.NotEmpty(t, g.Moves)
			assert.Empty(t, solver.Next(state), "%v", rules)
			lastMover := (len(g.Moves) - 1) % 2
			assert.Equal(t, rules.Normal, g.Winner == lastMover)
			return nil
		})
		require.NoError(t, e.Run(t.Context()))
	}
}

// told takes one stick, whatever it has been told.
type told struct {
	limit int
	takes []int
}

func (*told) Name() string                   { return "Told" }
func (p *told) SetRules(_ bool, maxTake int) { p.limit = maxTake }
func (p *told) SetTakes(takes []int)         { p.takes = takes }
func (*told) Move(state []int) []int         { return []int{state[0] - 1} }

func TestAPlayerIsToldTheTakesAndHeldToThem(t *testing.T) {
	p := &told{}
	cfg := tournament.GameConfig{Rules: nim.Rules{Takes: nim.NewTakeSet(5, 2)}, Piles: []int{9}}
	g, err := tournament.Play(t.Context(), cfg, p, players.NewGenius())
	require.NoError(t, err)
	assert.Equal(t, &told{5, []int{2, 5}}, p)
	assert.Equal(t, tournament.Illegal, g.Forfeit.Kind)

	cfg.Piles = []int{1, 1}
	_, err = tournament.Play(t.Context(), cfg, p, players.NewGenius())
	assert.ErrorContains(t, err, "has no move")
	_, err = tournament.Match(t.Context(), tournament.Config{Rules: cfg.Rules, Positions: [][]int{{4}, {1}}}, newRandom, newRandom)
	assert.ErrorContains(t, err, "start 2: the start 1 has no move")
}
