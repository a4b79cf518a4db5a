package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/nimarena/nimarena/internal/testkit"
)

// BenchmarkFirstRun compares a first "go run", with an empty build cache, with a hello-world's.
func BenchmarkFirstRun(b *testing.B) {
	hello := filepath.Join(b.TempDir(), "hello.go")
	require.NoError(b, os.WriteFile(hello, []byte(`package main; import "fmt"; func main() { fmt.Println("hello") }`), 0o600))
	firstRun := func(program string) func() {
		return func() {
			cmd := exec.Command("go", "run", program)
			cmd.Env = append(os.Environ(), "GOCACHE="+b.TempDir())
			out, err := cmd.CombinedOutput()
			require.NoError(b, err, "%s", out)
		}
	}
	t := testkit.Medians(b, firstRun(hello), firstRun("."))
	b.ReportMetric(t[1], "s/run")
	b.ReportMetric(t[1]/t[0], "preset/hello")
}
