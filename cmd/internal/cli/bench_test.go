package cli

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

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
