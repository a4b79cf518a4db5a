package cli

import (
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestNoTimeLimitPassesGradescopes(t *testing.T) {
	for given, want := range map[time.Duration]time.Duration{
		0: gradescopeCheckTime, time.Second: time.Second, time.Hour: gradescopeCheckTime,
	} {
		f := &checkFlags{}
		f.Gradescope = filepath.Join(t.TempDir(), "results.json")
		f.TimeLimit = given
		require.NoError(t, f.beginGradescope())
		assert.Equal(t, want, f.TimeLimit)
	}
}
