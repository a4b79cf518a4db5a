package explain

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nimarena/nimarena/internal/testkit"
	"github.com/nimarena/nimarena/nim"
)

func TestWhyIsTrueEverywhere(t *testing.T) {
	advice := regexp.MustCompile(`So take \d+ from row \d+`)
	for _, rules := range append(testkit.Variants(), testkit.TakeVariants(5)...) {
		solver := testkit.NewSolver(rules)
		for state := range testkit.Box(3, 6, 7) {
			if rules.Over(state) {
				continue
			}
			why := strings.Join(strings.Fields(Why(rules, state)), " ")
			require.Equal(t, !rules.Normal && Endgame(rules, state), strings.Contains(why, "this is the endgame"))
			require.NotRegexp(t, `[02468] rows of (value 1|one stick),`, why)
			if !solver.Wins(state) {
				require.NotRegexp(t, advice, why)
				require.Regexp(t, `nim-sum (0 )?0+ Write|of (value 1|one stick), and so`, why)
				continue
			}
			var m nim.Move
			_, err := fmt.Sscanf(advice.FindString(why), "So take %d from row %d", &m.Take, &m.Pile)
			require.NoError(t, err, why)
			m.Pile--
			next, err := rules.Apply(state, m)
			require.NoError(t, err)
			require.False(t, solver.Wins(next), why)
			if regexp.MustCompile(`the nim-sum is 0\.$`).MatchString(why) {
				require.Zero(t, rules.NimSum(next), why)
			}
		}
	}
}

func TestWhyShowsEachSizeBesideItsValue(t *testing.T) {
	assert.Regexp(t, `row 2 +7 +3 +11\n +nim-sum +1 +01`, Why(nim.Rules{MaxTake: 3}, []int{6, 7}))
	why := Why(nim.Rules{Takes: nim.NewTakeSet(1, 3, 4)}, []int{8, 5})
	assert.Contains(t, why, "0 1 0 1 2 3 2 0 1...")
	assert.Regexp(t, `row 1 +8 +1\n +row 2 +5 +3\n`, why)
	assert.NotRegexp(t, `nim-sum +\d`, why, "in the endgame the sum would mislead")
}

func TestWhyNeedsNoValuesInPlainNim(t *testing.T) {
	assert.Regexp(t, `row 3 +5 +101\n +nim-sum +010`, Why(nim.Rules{}, []int{3, 4, 5}))
	for _, state := range [][]int{{3, 4, 5}, {2, 2}, {1, 1, 5}, {1}} {
		assert.NotContains(t, Why(nim.Rules{}, state), "value")
	}
}
