package external_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/players/external"
	"github.com/nimarena/nimarena/tournament"
)

// patience is the move time where a timeout would be wrong.
const patience = 30 * time.Second

func TestFaultsCostOneGame(t *testing.T) {
	for behaviour, want := range map[string]string{
		"exits":                              "crash: the program ended before it answered (exit status 0)",
		"dies mid-line":                      "crash: the program ended before it answered (exit status 1)",
		"closes its output":                  "crash: it closed its output",
		"leaves a child":                     "crash: the program ended before it answered (exit status 4)",
		"says error N it broke BAD":          `crash: it broke \xff\x1b`,
		"ignores SIGTERM":                    "timeout: no answer within 1s",
		"answers late":                       "timeout",
		"floods stdout":                      "timeout",
		"floods stderr":                      "timeout",
		"endless line":                       "timeout",
		"says 1 2":                           "timeout",
		"overlong":                           "illegal: not a list of whole numbers: the answer is over",
		"says move N":                        "illegal: no answer",
		"says move N 1.0 2":                  "illegal: not a list of whole numbers: 1.0 2",
		"says move N null":                   "illegal: not a list of whole numbers: null",
		"says move N BAD":                    `illegal: not a list of whole numbers: \xff\x1b`,
		"says move N 2 99999999999999999999": "illegal: not a list of whole numbers in range",
		"says move N 1 1":                    "illegal: two piles changed",
	} {
		t.Run(behaviour, func(t *testing.T) {
			t.Parallel()
			source, moveTime := mockSource(t, behaviour), patience
			var log strings.Builder
			if source.Log = &log; strings.HasPrefix(want, "timeout") {
				moveTime = time.Second
			}
			p := build(t, external.Options{Memory: -1}, source)
			assert.Equal(t, `\x1b[31mMock`, p.Name())
			f := trial(t, p, moveTime)
			require.NotNil(t, f)
			assert.Contains(t, string(f.Kind)+": "+f.Reason, want)
			assert.Less(t, len(f.Output), 5000)
			assert.Less(t, log.Len(), 11<<20)
			if !strings.HasPrefix(behaviour, "floods") && behaviour != "endless line" {
				assert.Contains(t, f.Output, "about to misbehave")
				assert.Contains(t, log.String(), "about to misbehave")
			}
		})
	}
}

func TestHarmlessOddities(t *testing.T) {
	for _, behaviour := range []string{"answers twice", "starts slowly"} {
		t.Run(behaviour, func(t *testing.T) {
			t.Parallel()
			assert.Nil(t, trial(t, build(t, external.Options{Memory: -1}, mockSource(t, behaviour)), time.Second))
		})
	}
}

func TestABotThatNeverReadsIsRetired(t *testing.T) {
	t.Parallel()
	// The request is larger than a pipe, so even sending it blocks.
	cfg := tournament.Config{Piles: slices.Repeat([]int{1e9}, 10_000), Games: 100, MoveTime: 20 * time.Millisecond, Workers: 1}
	slow := func() players.NimPlayer { return untimed{players.NewTakeOne()} }
	r, err := tournament.Match(t.Context(), cfg, build(t, external.Options{Memory: -1}, mockSource(t, "never reads")).New, slow)
	require.NoError(t, err)
	assert.Equal(t, []int{100, 90}, []int{r.Players[0].Forfeits.Timeout, r.Players[0].Unplayed})
}

type untimed struct{ players.NimPlayer }

func (untimed) IsPerson() bool { return true }

func TestABotThatCannotStartIsNoPlayer(t *testing.T) {
	t.Parallel()
	_, err := newBuilder(t, external.Options{Memory: -1}).Build(t.Context(), mockSource(t, "exits at start"))
	require.ErrorAs(t, err, new(*external.BuildError))
	assert.Regexp(t, `does not start .*exit status 3.*\n +no licence`, err)

	b := newBuilder(t, external.Options{Memory: -1, StartTime: 100 * time.Millisecond})
	_, err = b.Build(t.Context(), mockSource(t, "sleeps"))
	assert.ErrorContains(t, err, `no answer to "nim 1" within 100ms`)
	assert.ErrorContains(t, err, "flush its output")
}

func TestAMissingToolchainIsNamed(t *testing.T) {
	t.Setenv("PATH", "")
	t.Setenv("JAVA_HOME", "")
	for file, want := range map[string]string{"a.py": "python3", "A.java": "javac", "a.js": "node", "a.go": "go is not"} {
		_, err := newBuilder(t, external.Options{}).Build(t.Context(), external.Source{Path: save(t, file, "")})
		require.ErrorIs(t, err, external.ErrNoToolchain)
		assert.ErrorContains(t, err, want)
	}
	_, err := external.NewBuilder(t.Context(), external.Options{Sandbox: true})
	assert.ErrorIs(t, err, external.ErrNoSandbox)
}
