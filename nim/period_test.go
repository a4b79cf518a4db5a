package nim_test

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nimarena/nimarena/nim"
)

// plainValues works out every pile's value from the definition, with no period.
func plainValues(takes []int, last int) []int {
	values := make([]int, last+1)
	for size := range values {
		reached := make([]bool, len(takes)+1)
		for _, take := range takes {
			if take <= size {
				reached[values[size-take]] = true
			}
		}
		values[size] = slices.Index(reached, false)
	}
	return values
}

func TestLargePilesUnderTakesFollowThePeriod(t *testing.T) {
	const last = 900_000
	for _, takes := range [][]int{{1, 3, 4}, {2, 4, 7}, {1, 8, 27, 64}, {100_000}, {3, 70_001}} {
		rules := nim.Rules{Normal: true, Takes: nim.NewTakeSet(takes...)}
		values := plainValues(takes, last)

		for size := 99_990; size <= last; size += 97 {
			require.Equal(t, values[size], rules.PileValue(size), "%d under %v", size, takes)

			move, wins := rules.WinningMove([]int{size})
			require.Equal(t, values[size] != 0, wins)
			require.True(t, !wins || values[size-move.Take] == 0)
		}
	}
}

func TestAHugePileUnderTakesGetsAnAnswer(t *testing.T) {
	// Under 1, 3 and 4, a pile is lost in misère play if it leaves 1 or 3 when divided by 7.
	rules := nim.Rules{Takes: nim.NewTakeSet(1, 3, 4)}
	for _, top := range []int{1_000_000_000, math.MaxInt} {
		for size := top; size > top-14; size-- {
			assert.Equal(t, size%7 != 1 && size%7 != 3, rules.MoverWins([]int{size}), size)
		}
	}

	assert.True(t, nim.Rules{Takes: nim.NewTakeSet(1, 3)}.Forced([]int{1_000_000_000}))
}

func TestAHugePileWithNoPeriodIsRefused(t *testing.T) {
	rules := nim.Rules{Takes: nim.Squares()}
	assert.PanicsWithError(t, "nim: a pile of 1000000000 sticks is too large: under these takes, "+
		"the theory is known only for piles of up to 4194304", func() { rules.MoverWins([]int{1e9}) })
}
