package cli

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nimarena/nimarena/internal/testkit"
	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/tournament/judge"
)

func TestAccuracyIsThatOfAFullCheck(t *testing.T) {
	piles := []int{9, 0, 4, 9, 2}
	for _, rules := range testkit.Variants() {
		trainer, err := players.NewTrainer(rules, piles, 1)
		require.NoError(t, err)
		trainer.Train(30)
		model := trainer.Model()
		want, err := judge.Check(t.Context(), judge.Config{Rules: rules, Piles: piles}, func() *players.Learner { return players.NewLearner(model) })
		require.NoError(t, err)
		board := newTrainingBoard(rules, piles)
		share, correct := board.Accuracy(model)
		assert.Equal(t, []float64{*want.Accuracy, float64(want.Correct), float64(want.WinningPositions)}, []float64{share, correct, board.Winning})
	}
}

func TestABoardOfTheMostPiles(t *testing.T) {
	board := newTrainingBoard(nim.Rules{Normal: true}, slices.Repeat([]int{1}, 500))
	assert.InEpsilon(t, math.Pow(2, 499), board.Winning, 1e-9) // those with an odd number of sticks
}
