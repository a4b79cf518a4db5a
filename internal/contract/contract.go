// Package contract holds tests to the listings of what is kept for good.
package contract

import (
	"os"
	"slices"
	"strings"
	"testing"
)

// Check fails the test unless lines are those of the listing. With
// NIMARENA_UPDATE set it adds new lines there; it never removes one, since
// that would break a user's program.
func Check(t *testing.T, listing string, lines []string) {
	t.Helper()
	data, err := os.ReadFile(listing)
	if err != nil {
		t.Fatal(err)
	}
	kept := strings.FieldsFunc(string(data), func(r rune) bool { return r == '\n' })
	for _, line := range kept {
		if !slices.Contains(lines, line) {
			t.Errorf("incompatible change: %s promises\n\t%s", listing, line)
		}
	}
	all := slices.Compact(slices.Sorted(slices.Values(slices.Concat(kept, lines))))
	if os.Getenv("NIMARENA_UPDATE") != "" {
		if err := os.WriteFile(listing, []byte(strings.Join(all, "\n")+"\n"), 0o666); err != nil {
			t.Fatal(err)
		}
		return
	}
	for _, line := range all {
		if !slices.Contains(kept, line) {
			t.Errorf("not in %s; to keep it for good, run with NIMARENA_UPDATE=1:\n\t%s", listing, line)
		}
	}
}
