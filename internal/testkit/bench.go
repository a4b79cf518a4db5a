package testkit

import (
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"
)

// Medians runs every variant once in each round of a benchmark, so that a busy
// machine slows them alike, and returns each one's median time in seconds.
func Medians(b *testing.B, variants ...func()) []float64 {
	times := make([][]float64, len(variants))
	for b.Loop() {
		for i, run := range variants {
			start := time.Now()
			run()
			times[i] = append(times[i], time.Since(start).Seconds())
		}
	}

	medians := make([]float64, len(variants))
	for i, t := range times {
		slices.Sort(t)
		medians[i] = (t[len(t)/2] + t[(len(t)-1)/2]) / 2
	}
	return medians
}

// BuildRelease builds the nimarena of an earlier commit, and returns its path. It
// skips the benchmark outside a clone that has that commit.
func BuildRelease(b *testing.B, commit string) string {
	b.Helper()
	dir := b.TempDir()
	unpack := exec.Command("sh", "-c", `git -C "$(git rev-parse --show-toplevel)" archive "$1" | tar -x -C "$2"`,
		"sh", commit, dir)
	out, err := unpack.CombinedOutput()
	if err != nil {
		b.Skipf("release %s is not to be had: %s", commit, out)
	}

	build := exec.Command("go", "build", "-o", "released", "./cmd/nimarena")
	build.Dir = dir
	out, err = build.CombinedOutput()
	if err != nil {
		b.Fatalf("%v\n%s", err, out)
	}
	return filepath.Join(dir, "released")
}
