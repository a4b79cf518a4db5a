package nim_test

import (
	"encoding/json"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nimarena/nimarena/internal/testkit"
	"github.com/nimarena/nimarena/nim"
)

func TestTakesHaveTheirKnownValues(t *testing.T) {
	for text, want := range map[string]struct{ values, lostNormal, lostMisere []int }{
		"1,3,4":   {[]int{0, 1, 0, 1, 2, 3, 2, 0, 1}, []int{2, 7, 9, 14, 16, 21}, []int{1, 3, 8, 10, 15, 17}},
		"2,3":     {[]int{0, 0, 1, 1, 2, 0, 0}, []int{1, 5, 6, 10, 11, 15}, []int{2, 3, 7, 8, 12, 13}},
		"2,4,7":   {[]int{0, 0, 1, 1, 2, 2, 0, 3, 1, 0, 2, 1}, []int{1, 6, 9, 12, 15, 18}, []int{2, 3, 8, 11, 14, 17}},
		"squares": {[]int{0, 1, 0, 1, 2, 0, 1, 0, 1, 2}, []int{2, 5, 7, 10, 12, 15, 17, 20, 22, 34}, []int{1, 3, 6, 8, 11, 13, 16, 18, 21, 23, 35}},
	} {
		takes, err := nim.ParseTakeSet(text)
		require.NoError(t, err)
		assert.Equal(t, text, takes.String())
		for size, value := range want.values {
			assert.Equal(t, value, nim.Rules{Takes: takes}.PileValue(size), "%d under %s", size, text)
		}
		for normal, lost := range map[bool][]int{true: want.lostNormal, false: want.lostMisere} {
			rules := nim.Rules{Normal: normal, Takes: takes}
			for size := 1; size <= slices.Max(lost); size++ {
				assert.Equal(t, !slices.Contains(lost, size), rules.MoverWins([]int{size}), "%d under %v", size, rules)
			}
		}
	}
}

func TestTakesTheoryAgreesWithBruteForce(t *testing.T) {
	for _, rules := range testkit.TakeVariants(25) {
		solver := testkit.NewSolver(rules)
		canErr := map[[3]int]bool{} // somewhere from here on; Box yields the positions ahead first
		for state := range testkit.Box(4, 7, 13) {
			var want []nim.Move
			errs := false
			for _, next := range solver.Next(state) {
				errs = errs || canErr[[3]int(next)] || solver.Wins(state) && solver.Wins(next)
				if !solver.Wins(next) {
					m, _ := rules.Check(state, next)
					want = append(want, m)
				}
			}
			canErr[[3]int(state)] = errs
			require.Equal(t, want, rules.WinningMoves(state), "%v on %v", rules, state)
			require.Equal(t, solver.Wins(state), rules.MoverWins(state), "%v on %v", rules, state)
			require.Equal(t, !errs, rules.Forced(state), "%v on %v", rules, state)
		}
	}
}

func TestEqualSetsAreEqual(t *testing.T) {
	given := []int{4, 1, 3, 3}
	rules := nim.Rules{Takes: nim.NewTakeSet(given...)}
	assert.Equal(t, []int{4, 1, 3, 3}, given)
	rules.Takes.For(nil)[0] = 2
	runtime.GC()
	assert.True(t, rules == nim.Rules{Takes: nim.NewTakeSet(1, 3, 4)})
	assert.False(t, rules == nim.Rules{Takes: nim.NewTakeSet(1, 3)})
	assert.True(t, nim.NewTakeSet().IsZero())
	assert.Equal(t, []int{1, 3, 4}, rules.Takes.For([]int{2}))
	assert.Equal(t, []int{1, 4, 9, 16}, nim.Squares().For([]int{3, 24}))
}

func TestConcurrentUseOfOneSet(t *testing.T) {
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			rules := nim.Rules{Takes: nim.NewTakeSet(1, 2, 3, 4, 5, 6)}
			for size := 0; size <= 100_000; size += 997 {
				assert.Equal(t, size%7, rules.PileValue(size))
			}
		})
	}
	group.Wait()
}

func TestTakesInJSON(t *testing.T) {
	for want, rules := range map[string]nim.Rules{
		`{"normal":false,"max_take":3}`:                {MaxTake: 3},
		`{"normal":true,"max_take":0,"takes":[1,3,4]}`: {Normal: true, Takes: nim.NewTakeSet(1, 3, 4)},
		`{"normal":false,"max_take":0,"takes":[1,4,9,`: {Takes: nim.Squares()},
	} {
		data, err := json.Marshal(rules)
		require.NoError(t, err)
		assert.True(t, strings.HasPrefix(string(data), want), "%s", data)
		var again nim.Rules
		require.NoError(t, json.Unmarshal(data, &again))
		assert.True(t, rules == again)
	}
	assert.ErrorContains(t, json.Unmarshal([]byte(`{"takes":[0]}`), new(nim.Rules)), "cannot take 0")
}

func TestTakesRefusals(t *testing.T) {
	rules := nim.Rules{Takes: nim.NewTakeSet(2, 5, 7)}
	state := []int{1, 3, 6}
	_, err := rules.Check(state, []int{1, 3, 3})
	assert.ErrorIs(t, err, nim.ErrNotAllowed)
	assert.EqualError(t, err, "cannot take 3 from row 3: take 2 or 5")
	assert.EqualError(t, rules.CheckMove(state, nim.Move{Pile: 1, Take: 5}), "cannot take 5 from row 2: you can only take 2")
	assert.ErrorContains(t, rules.CheckMove(state, nim.Move{Pile: 0, Take: 1}), "row 1 has too few sticks")

	assert.NoError(t, rules.ValidateStart([]int{100_000, 1}))
	assert.ErrorContains(t, rules.ValidateStart([]int{2, 100_001}), "pile 2 is too large")
	assert.ErrorContains(t, rules.ValidateStart([]int{1, 1}), "the start 1 1 has no move")
	assert.ErrorContains(t, nim.Rules{Takes: rules.Takes, MaxTake: 3}.Validate(), "both")
	bad := nim.Rules{Takes: nim.NewTakeSet(-1, 0, 1<<30)}
	assert.ErrorContains(t, bad.ValidateStart(state), "cannot take -1")
	assert.Empty(t, bad.WinningMoves(state))

	var many []int
	for n := range 1001 {
		many = append(many, n+1)
	}
	for text, want := range map[string]string{
		"":                    "no takes",
		"1,,3":                "missing",
		"cubes":               `"cubes" is not a number of sticks`,
		"1.5":                 "not a number of sticks",
		"0,1":                 "cannot take 0",
		"100001":              "from 1 to 100000",
		"1,000":               "thousands separator",
		nim.FormatPiles(many): "too many",
	} {
		_, err := nim.ParseTakeSet(text)
		assert.ErrorContains(t, err, want)
	}
}

func FuzzParseTakeSet(f *testing.F) {
	f.Add("[4, 1, 3]")
	f.Add("Squares")
	f.Add("0;7 -1")
	f.Fuzz(func(t *testing.T, text string) {
		takes, err := nim.ParseTakeSet(text)
		if err != nil {
			require.NotContains(t, err.Error(), "\n")
			return
		}
		require.NoError(t, nim.Rules{Takes: takes}.Validate())
		again, err := nim.ParseTakeSet(takes.String())
		require.NoError(t, err)
		require.True(t, takes == again)
	})
}
