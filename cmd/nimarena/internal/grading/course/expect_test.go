package course

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTypedLinesAreShownAndNeverMatched(t *testing.T) {
	l := Line{Run: "java Nim", Expect: []string{"Ann"}}
	p := Printed{Input: "Ann\n2\nn\n", Output: "Name: \nSticks: \nBye\n", Typed: []int{6, 15}}
	assert.Equal(t, `Command:
  java Nim
Expected, in this order:
  Ann    <- not found
Printed, with what was typed in [brackets]:
  Name: [Ann]
  Sticks: [2]
  Bye
Not typed, because the program did not ask for it:
  n`, l.judgeOutput(p).Why)

	p.Input = "Ann\n2\n\n"
	assert.NotContains(t, l.judgeOutput(p).Why, "Not typed", "an empty line is not worth showing")
}

func TestTestsNeedEvidenceThatTheyRan(t *testing.T) {
	for name, c := range map[string]struct {
		expect  []string
		printed Printed
		want    *float64
	}{
		"the student cannot exit": {nil, Printed{}, new(1.0)},
		"no sign of the tests":    {nil, Printed{MayExit: true, Output: "Thanks for playing"}, nil},
		"no test was found":       {nil, Printed{MayExit: true, Output: "Ran 0 tests in 0.0s\n\nOK"}, nil},
		"unittest's summary":      {nil, Printed{MayExit: true, Output: ".\nRan 1 test in 0.0s\n\nOK"}, new(1.0)},
		"pytest's summary":        {nil, Printed{MayExit: true, Output: `\x1b[32m3 passed\x1b[0m in 0.1s`}, new(1.0)},
		"the expected text":       {[]string{"all done"}, Printed{MayExit: true, Output: "All done."}, new(1.0)},
		"not the expected text":   {[]string{"all done"}, Printed{MayExit: true}, new(0.0)},
	} {
		l := Line{Run: "python3 t.py", With: []string{"tests"}, Expect: c.expect}
		assert.Equal(t, c.want, l.judgeOutput(c.printed).Share, name)
	}
}

func TestALineWithTestsIsHiddenUnlessTheCourseShowsIt(t *testing.T) {
	for keys, shown := range map[string]bool{"": true, "with: [t]": false, "with: [t], hidden: false": true} {
		c, err := Parse("c.yaml", "version: 1\nrubric: [{run: ./t, points: 5, "+keys+"}]")
		require.NoError(t, err)
		why := c.Rubric[0].judgeOutput(Printed{Output: "the answers", Failure: "was stopped"}).Why
		assert.Equal(t, shown, strings.Contains(why, "the answers"), keys)
	}
}

func TestARejectedSentenceFailsTheLine(t *testing.T) {
	c, err := Parse("c.yaml", "version: 1\nrubric: [{run: ./nim, points: 5, expect: Bo wins, reject: Ann wins}]")
	require.NoError(t, err)
	l := c.Rubric[0]
	assert.Equal(t, new(1.0), l.judgeOutput(Printed{Output: "Bo wins\n"}).Share)

	outcome := l.judgeOutput(Printed{Output: "Ann wins\nBo wins\n"})
	assert.Equal(t, new(0.0), outcome.Share)
	assert.Contains(t, outcome.Why, `Your program printed "Ann wins", which is wrong for this input.`)
}
