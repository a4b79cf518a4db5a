package cli

import (
	"path/filepath"
	"testing"
	"time"

	"github.com/spf13/cobra"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestNoTimeLimitPassesGradescopes(t *testing.T) {
	for given, want := range map[time.Duration]time.Duration{
		0: gradescopeCheckTime, time.Second: time.Second, time.Hour: gradescopeCheckTime,
	} {
		f := &checkFlags{judgeFlags: newJudgeFlags(&cobra.Command{}, "")}
		f.gradescope = filepath.Join(t.TempDir(), "results.json")
		f.limits.TimeLimit = given
		require.NoError(t, f.beginGradescope())
		assert.Equal(t, want, f.limits.TimeLimit)
	}
}
