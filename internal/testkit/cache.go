package testkit

import (
	"os"
	"testing"
)

// RunWithOwnCache runs a package's tests with a temporary build cache, which keeps them out of the user's.
// Call it from TestMain.
func RunWithOwnCache(m *testing.M) {
	cache, err := os.MkdirTemp("", "nimarena-cache")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(cache)

	_ = os.Setenv("NIMARENA_CACHE", cache) // The name is valid.
	m.Run()
}
