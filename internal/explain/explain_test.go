package explain

import (
	"fmt"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nimarena/nimarena/internal/brute"
	"github.com/nimarena/nimarena/nim"
)

func TestWhyIsTrueEverywhere(t *testing.T) {
	advice := regexp.MustCompile(`So take \d+ from row \d+`)
	for _, rules := range brute.Variants() {
		solver := brute.New(rules)
		for state := range brute.Box(3, 6, 7) {
			why := Why(rules, state)
			require.NotRegexp(t, `[02468] rows of 1, an odd`, why)
			if !solver.Wins(state) {
				require.NotRegexp(t, advice, why)
				require.Regexp(t, `nim-sum +0 = 0+\n|an odd number, and so`, why)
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

func TestWhyShowsRemainders(t *testing.T) {
	why := Why(nim.Rules{MaxTake: 3}, []int{6, 7})
	assert.Contains(t, why, "dividing by 4: 2 3.")
	assert.Regexp(t, `row 2 +3 = 11\n +nim-sum +1 = 01`, why)
}
