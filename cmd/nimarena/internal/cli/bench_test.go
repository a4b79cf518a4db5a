package cli

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/nimarena/nimarena/internal/testkit"
)

// writeClass saves that many bots, half in Java and half in Python that rolls dice.
func writeClass(b *testing.B, size int) string {
	for _, program := range []string{"python3", "javac", "bwrap"} {
		testkit.NeedProgram(b, program)
	}
	class := b.TempDir()
	for file, comment := range map[string]string{"Alice.java": "//", "bob.py": "#"} {
		source, err := os.ReadFile("../../../../examples/bots/" + file)
		require.NoError(b, err)
		for i := range size / 2 {
			require.NoError(b, os.WriteFile(filepath.Join(class, fmt.Sprint(i, file)), fmt.Append(source, comment, i), 0o600))
		}
	}
	return class
}

// gradingWith returns a function that grades a class, confined, with nothing cached.
func gradingWith(b *testing.B, path string, size int) func() {
	class := writeClass(b, size)
	want := fmt.Sprintf("%d built, %[1]d played legally", size)
	return func() { program(b, path, want, "grade", class, "--out", b.TempDir())() }
}

func BenchmarkGradeClass(b *testing.B) {
	t := testkit.Medians(b, gradingWith(b, testkit.BuildRelease(b, "c9a6c94"), 100), gradingWith(b, "nimarena", 100))
	b.ReportMetric(t[1], "s/class")
	b.ReportMetric(t[1]/t[0], "now/released")
}

func BenchmarkGradeThousand(b *testing.B) {
	t := testkit.Medians(b, gradingWith(b, "nimarena", 100), gradingWith(b, "nimarena", 1000))
	b.ReportMetric(t[1]/t[0], "thousand/hundred")
}

// program returns a function that runs a nimarena, and requires some text in its output.
func program(b *testing.B, path, want string, args ...string) func() {
	return func() {
		cmd := exec.Command(path, args...)
		cmd.Env = append(os.Environ(), "NIMARENA_CACHE="+b.TempDir())
		out, err := cmd.CombinedOutput()
		require.NoError(b, err, "%s", out)
		require.Contains(b, string(out), want)
	}
}

func BenchmarkReport(b *testing.B) {
	const want = "1,000,000 games"
	file := filepath.Join(b.TempDir(), "r.jsonl")
	released := testkit.BuildRelease(b, "c5a26b8") // It had a hand-written scanner.
	program(b, released, want, "match", "random", "random", "--games", "1000000", "--record", file)()
	t := testkit.Medians(b, program(b, released, want, "report", file), program(b, "nimarena", want, "report", file))
	b.ReportMetric(t[1], "s/report")
	b.ReportMetric(t[1]/t[0], "now/released")
}

func BenchmarkRescore(b *testing.B) {
	const want = "100 built, 100 played legally"
	out := b.TempDir()
	grade := program(b, "nimarena", want, "grade", writeClass(b, 100), "--out", out, "--force")
	grade()
	t := testkit.Medians(b, grade, program(b, "nimarena", want, "grade", "--rescore", "--out", out))
	b.ReportMetric(t[1], "s/rescore")
	b.ReportMetric(t[1]/t[0], "rescore/grade")
}
