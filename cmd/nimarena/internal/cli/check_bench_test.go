package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/nimarena/nimarena/internal/testkit"
)

// BenchmarkCheck times check and grade beside the last release that played no real games in them.
func BenchmarkCheck(b *testing.B) {
	testkit.NeedProgram(b, "python3")
	testkit.NeedProgram(b, "javac")
	released := testkit.BuildRelease(b, "112c769")
	compare := func(b *testing.B, old, now func()) {
		t := testkit.Medians(b, old, now)
		b.ReportMetric(t[1], "s/run")
		b.ReportMetric(t[1]/t[0], "now/released")
	}
	steady := filepath.Join(b.TempDir(), "steady.py")
	require.NoError(b, os.WriteFile(steady, []byte("def move(s):\n    s[s.index(max(s))] -= 1\n    return s\n"), 0o600))
	const bots = "../../../../examples/bots/"
	for name, args := range map[string][]string{
		"steady": {steady}, "dice": {bots + "bob.py"}, "java": {bots + "Alice.java"},
		"one-pile": append([]string{steady}, strings.Fields("--piles 21 --max-take 3")...),
		"million":  strings.Fields("genius --piles 9,9,9,9,9,9"),
	} {
		b.Run(name, func(b *testing.B) {
			args = append([]string{"check", "--seed", "1"}, args...)
			compare(b, program(b, released, "Accuracy", args...), program(b, "nimarena", "Accuracy", args...))
		})
	}
	b.Run("grade", func(b *testing.B) { compare(b, gradingWith(b, released, 10), gradingWith(b, "nimarena", 10)) })
}
