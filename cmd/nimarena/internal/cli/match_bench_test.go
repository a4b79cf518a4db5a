package cli

import (
	"strings"
	"testing"

	"github.com/nimarena/nimarena/internal/testkit"
)

// BenchmarkPlainNim times matches of plain Nim beside the last release that had no list of takes.
func BenchmarkPlainNim(b *testing.B) {
	const want = "3,000,000 games"
	released := testkit.BuildRelease(b, "112c769")
	for _, pair := range []string{"random random", "genius random", "myplayer random", "take-one greedy"} {
		b.Run(pair, func(b *testing.B) {
			args := strings.Fields("match " + pair + " --games 3000000 --workers 1 --seed 1")
			t := testkit.Medians(b, program(b, released, want, args...), program(b, "nimarena", want, args...))
			b.ReportMetric(t[1], "s/match")
			b.ReportMetric(t[1]/t[0], "now/released")
		})
	}
}
