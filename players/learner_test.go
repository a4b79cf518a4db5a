package players_test

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nimarena/nimarena/internal/testkit"
	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/players"
)

func mistakes(model *players.Model) int {
	n := 0
	solver, p := testkit.NewSolver(model.Rules()), players.NewLearner(model)
	for state := range testkit.Box(model.Piles()...) {
		if !model.Rules().Over(state) && solver.Wins(state) && solver.Wins(p.Move(state)) {
			n++
		}
	}
	return n
}

func TestLearnerIsPerfectAfter2000Games(t *testing.T) {
	for _, rules := range []nim.Rules{{}, {Normal: true}, {MaxTake: 3}, {Normal: true, MaxTake: 2}} {
		for seed := range uint64(10) {
			trainer, err := players.NewTrainer(rules, []int{1, 3, 5, 7}, seed)
			require.NoError(t, err)
			untrained := trainer.Model()
			trainer.Train(2000)
			assert.Zero(t, mistakes(trainer.Model()), "%v, seed %d", rules, seed)
			assert.Greater(t, mistakes(untrained), 100)
		}
	}
}

func TestLearnerRefusals(t *testing.T) {
	_, err := players.NewTrainer(nim.Rules{}, []int{50, 50, 50, 50}, 1)
	assert.ErrorContains(t, err, "too large")
	assert.ErrorContains(t, players.NewLearner(nil).Prepare(t.Context(), players.Game{Start: []int{1e9}}), "too large")
	p := builtin(t, "learner:model=testdata/model-v1.json").(players.Preparer)
	assert.ErrorContains(t, p.Prepare(t.Context(), players.Game{Rules: nim.Rules{Normal: true}}), "trained for misère")
}

func TestModelVersion1(t *testing.T) {
	data, err := os.ReadFile("testdata/model-v1.json")
	require.NoError(t, err)
	sample := string(data)
	for _, text := range []string{sample, "\ufeff" + strings.ReplaceAll(sample, ",", ",\r\n  ")} {
		model, err := players.ReadModel(strings.NewReader(text))
		require.NoError(t, err)
		assert.Zero(t, mistakes(model))
		var again strings.Builder
		_, err = model.WriteTo(&again)
		require.NoError(t, err)
		assert.Equal(t, strings.Replace(sample, `"version":1`, `"version":2`, 1), again.String())
	}
	for text, want := range map[string]string{
		sample[:len(sample)/2]: "damaged",
		"{}":                   "not a model",
		strings.Replace(sample, "[2,2]", "[2,1]", 1):             "checksum",
		strings.Replace(sample, `"version":1`, `"version":3`, 1): "version 3",
	} {
		_, err := players.ReadModel(strings.NewReader(text))
		assert.ErrorContains(t, err, want)
	}
}

func TestModelVersion2HasTakes(t *testing.T) {
	sample, err := os.ReadFile("testdata/model-v2.json")
	require.NoError(t, err)
	model, err := players.ReadModel(bytes.NewReader(sample))
	require.NoError(t, err)
	assert.Equal(t, nim.Rules{Takes: nim.NewTakeSet(2, 3)}, model.Rules())
	assert.Zero(t, mistakes(model))
	var again strings.Builder
	_, err = model.WriteTo(&again)
	require.NoError(t, err)
	assert.Equal(t, string(sample), again.String())

	_, err = players.ReadModel(bytes.NewReader(bytes.Replace(sample, []byte(`"takes":[2,3]`), []byte(`"takes":[2]`), 1)))
	assert.ErrorContains(t, err, "checksum")
}

func FuzzReadModel(f *testing.F) {
	sample, err := os.ReadFile("testdata/model-v1.json")
	require.NoError(f, err)
	f.Add(sample)
	f.Fuzz(func(t *testing.T, data []byte) {
		if model, err := players.ReadModel(bytes.NewReader(data)); err == nil {
			state := model.Piles()
			_, err = model.Rules().Check(state, players.NewLearner(model).Move(state))
			require.NoError(t, err)
		}
	})
}
