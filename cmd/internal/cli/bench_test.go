package cli

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/nimarena/nimarena/internal/bench"
	"github.com/nimarena/nimarena/internal/needs"
)

// BenchmarkGradeClass grades 50 Java and 50 randomised Python bots, confined, with nothing cached.
func BenchmarkGradeClass(b *testing.B) {
	for _, program := range []string{"python3", "javac", "bwrap"} {
		needs.Program(b, program)
	}
	class := b.TempDir()
	for file, comment := range map[string]string{"Alice.java": "//", "bob.py": "#"} {
		source, err := os.ReadFile("../../../examples/bots/" + file)
		require.NoError(b, err)
		for i := range 50 {
			require.NoError(b, os.WriteFile(filepath.Join(class, fmt.Sprint(i, file)), fmt.Append(source, comment, i), 0o600))
		}
	}
	for b.Loop() {
		b.Setenv("NIMARENA_CACHE", b.TempDir())
		var out strings.Builder
		require.Zero(b, Run(b.Context(), "nimarena", []string{"grade", class, "--out", b.TempDir()}, nil, &out, io.Discard))
		require.Contains(b, out.String(), "100 built, 100 played legally")
	}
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
	released := bench.Release(b, "c9a6c94")
	program(b, released, want, "match", "random", "random", "--games", "1000000", "--record", file)()
	t := bench.Medians(b, program(b, released, want, "report", file), program(b, "nimarena", want, "report", file))
	b.ReportMetric(t[1], "s/report")
	b.ReportMetric(t[0]/t[1], "released/now")
}
