package nim_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nimarena/nimarena/internal/testkit"
	"github.com/nimarena/nimarena/nim"
)

func TestCheckNamesEachIllegality(t *testing.T) {
	state := []int{0, 2, 0, 4, 3}
	rules := nim.Rules{MaxTake: 3}
	m, err := rules.Check(state, []int{0, 2, 0, 2, 3})
	require.NoError(t, err)
	assert.Equal(t, nim.Move{Pile: 3, Take: 2}, m)

	for want, next := range map[error][]int{
		nim.ErrNoAnswer:     nil,
		nim.ErrWrongLength:  {2, 4, 2},
		nim.ErrNothingTaken: {0, 2, 0, 4, 3},
		nim.ErrTwoPiles:     {0, 1, 0, 3, 3},
		nim.ErrPileGrew:     {1, 2, 0, 2, 3},
		nim.ErrNegativePile: {0, 2, 0, math.MinInt, 3},
		nim.ErrOverLimit:    {0, 2, 0, 0, 3},
	} {
		_, err := rules.Check(state, next)
		assert.ErrorIs(t, err, want)
	}
}

func TestCheckAcceptsExactlyTheLegalMoves(t *testing.T) {
	for _, rules := range append(testkit.Variants(), testkit.TakeVariants(0)...) {
		for state := range testkit.Box(2, 3, 3) {
			legal := testkit.NewSolver(rules).Next(state)
			var applied [][]int
			for m := range rules.Moves(state) {
				next, err := rules.Apply(state, m)
				require.NoError(t, err)
				applied = append(applied, next)
			}
			require.Equal(t, legal, applied)
			require.Equal(t, legal == nil, rules.Over(state))
			for next := range testkit.Box(3, 4, 4) {
				_, err := rules.Check(state, next)
				want := slices.ContainsFunc(legal, func(l []int) bool { return slices.Equal(l, next) })
				require.Equal(t, want, err == nil, "%v: %v to %v", rules, state, next)
			}
		}
	}
}

func TestTheoryAgreesWithBruteForce(t *testing.T) {
	for _, rules := range testkit.Variants() {
		solver := testkit.NewSolver(rules)
		assert.Equal(t, !rules.Normal, rules.MoverWins([]int{0, 0}))
		for state := range testkit.Box(2, 4, 6, 7, 11) {
			var want []nim.Move
			for _, next := range solver.Next(state) {
				if !solver.Wins(next) {
					m, _ := rules.Check(state, next)
					want = append(want, m)
				}
			}
			require.Equal(t, want, rules.WinningMoves(state), "%v on %v", rules, state)
			require.Equal(t, solver.Wins(state), rules.MoverWins(state), "%v on %v", rules, state)
		}
	}
}

func TestForcedMeansNoLineChangesTheWinner(t *testing.T) {
	for _, rules := range testkit.Variants() {
		solver := testkit.NewSolver(rules)
		for state := range testkit.Box(2, 3, 4) {
			// Somebody can go wrong somewhere exactly if two lines differ in their winner.
			canErr := false
			for within := range testkit.Box(state...) {
				canErr = canErr || solver.Wins(within) && slices.ContainsFunc(solver.Next(within), solver.Wins)
			}
			require.Equal(t, !canErr, rules.Forced(state), "%v on %v", rules, state)
		}
	}
}

func TestTheoryAtTheLargestInt(t *testing.T) {
	const top = math.MaxInt
	assert.Equal(t, []nim.Move{{Pile: 0, Take: top - 1}}, nim.Rules{MaxTake: top}.WinningMoves([]int{top}))
	assert.Equal(t, []nim.Move{{Pile: 0, Take: top - 1}}, nim.Rules{MaxTake: top - 1}.WinningMoves([]int{top}))
	for _, limit := range []int{nim.Half, 0, 1, 7, top / 2, top - 1, top} {
		for _, normal := range []bool{false, true} {
			rules := nim.Rules{Normal: normal, MaxTake: limit}
			for _, state := range [][]int{{top, top}, {top, top - 1, 5}, {top, top / 2, 1}} {
				moves := rules.WinningMoves(state)
				assert.Equal(t, rules.MoverWins(state), len(moves) > 0)
				for _, m := range moves {
					next, err := rules.Apply(state, m)
					require.NoError(t, err)
					assert.False(t, rules.MoverWins(next))
				}
			}
		}
	}
}

func TestHalf(t *testing.T) {
	for normal, want := range map[bool][]int{false: {1, 3, 7, 15, 31, 63}, true: {2, 5, 11, 23, 47, 95}} {
		rules := nim.Rules{Normal: normal, MaxTake: nim.Half}
		var lost []int
		for n := 1; n <= 100; n++ {
			if !rules.MoverWins([]int{n}) {
				lost = append(lost, n)
			}
		}
		assert.Equal(t, want, lost)
		solver := testkit.NewSolver(rules)
		for state := range testkit.Box(9, 16, 33) {
			require.Equal(t, solver.Wins(state), len(rules.WinningMoves(state)) > 0, "%v on %v", rules, state)
			for _, m := range rules.WinningMoves(state) {
				next, err := rules.Apply(state, m)
				require.True(t, err == nil && !solver.Wins(next), "%v on %v", rules, state)
			}
		}
	}
}

func TestBoard(t *testing.T) {
	b := nim.NewBoard(3)
	assert.EqualError(t, b.RemoveSticks(4, 1), "row 4 does not exist: choose 1 to 3")
	assert.ErrorIs(t, b.RemoveSticks(0, 1), nim.ErrNoSuchPile)
	assert.EqualError(t, b.RemoveSticks(1, 4), "cannot take 4 from row 1: take 1 to 3")
	assert.ErrorIs(t, b.RemoveSticks(1, 0), nim.ErrNothingTaken)
	assert.ErrorIs(t, b.RemoveSticks(1, -1), nim.ErrPileGrew)
	assert.Equal(t, []int{3, 3, 3}, b.State())
	for row := 1; row <= 3; row++ {
		assert.False(t, b.IsEmpty())
		require.NoError(t, b.RemoveSticks(row, 3))
	}
	assert.True(t, b.IsEmpty())
	assert.Equal(t, "Row 1: | |\nRow 2:\nRow 3: 1000 sticks", nim.NewBoardOf(2, -1, 1000).String())
}

func TestParsePiles(t *testing.T) {
	for _, text := range []string{"1 2 3", "1,2,3", "[1, 2, 3]", " (1;2;3) ", "1\t2\u00a03,"} {
		piles, err := nim.ParsePiles(text)
		require.NoError(t, err, text)
		assert.Equal(t, []int{1, 2, 3}, piles)
	}
	for text, want := range map[string]string{
		"":                           "no piles",
		"1 -2":                       "pile 2 is negative",
		"1 x":                        `pile 2, "x", is not a whole number`,
		"1.5":                        "not a whole number",
		"[1 2":                       "not a whole number",
		"0 0":                        "every pile is empty",
		"1,,2":                       "missing",
		"1,000":                      "thousands separator",
		"1000000001":                 "too large",
		"99999999999999999999":       "too large",
		strings.Repeat("1 ", 10_001): "too many",
	} {
		_, err := nim.ParsePiles(text)
		assert.ErrorContains(t, err, want)
	}
}

func FuzzParsePiles(f *testing.F) {
	f.Add("[1, 2, 3]")
	f.Add("0;7 -1")
	f.Fuzz(func(t *testing.T, text string) {
		piles, err := nim.ParsePiles(text)
		if err != nil {
			require.NotContains(t, err.Error(), "\n")
			return
		}
		again, err := nim.ParsePiles(nim.FormatPiles(piles))
		require.NoError(t, err)
		require.Equal(t, piles, again)
	})
}

func TestCheckCountsThePilesThatChanged(t *testing.T) {
	_, err := nim.Rules{}.Check([]int{1, 2, 3, 4}, []int{0, 0, 0, 4})

	require.ErrorIs(t, err, nim.ErrTwoPiles)
	assert.EqualError(t, err, "3 piles changed, but a move takes from one row only")
}
