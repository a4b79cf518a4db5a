package testkit

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// CheckListing compares lines, sorted, with a golden file.
// With NIMARENA_UPDATE set, it rewrites the file instead.
func CheckListing(t *testing.T, path string, lines []string) {
	t.Helper()
	got := strings.Join(slices.Compact(slices.Sorted(slices.Values(lines))), "\n") + "\n"

	if os.Getenv("NIMARENA_UPDATE") != "" {
		require.NoError(t, os.WriteFile(path, []byte(got), 0o666))
		return
	}

	want, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.Equal(t, string(want), got,
		"%s is out of date. Run the test with NIMARENA_UPDATE=1, and put any break in CHANGELOG.md.", path)
}
