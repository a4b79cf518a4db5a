// Package needs lets a test skip when another program is missing. With
// NIMARENA_NO_SKIP set, as it is in CI, the test fails instead.
package needs

import (
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"
)

// Missing returns why a program cannot be used here, or "" if it can. The
// name may list alternatives, as in "chromium|google-chrome".
func Missing(program string) string {
	path := find(program)
	switch {
	case path == "":
		return program + " is not on PATH"
	case program == "sh" && runtime.GOOS == "windows":
		return "shell scripts do not run on Windows"
	case program == "bwrap" && exec.Command(path, "--unshare-all", "--ro-bind", "/", "/", "--proc", "/proc",
		"true").Run() != nil:
		return "bubblewrap does not work here"
	}
	return ""
}

// Strict reports whether a missing program is a failure.
func Strict() bool { return os.Getenv("NIMARENA_NO_SKIP") != "" }

// Program returns a program's path, or ends the test.
func Program(t testing.TB, program string) string {
	t.Helper()
	why := Missing(program)
	if why != "" && Strict() {
		t.Fatal(why)
	} else if why != "" {
		t.Skip(why)
	}
	return find(program)
}

func find(program string) string {
	for name := range strings.SplitSeq(program, "|") {
		path, err := exec.LookPath(name)
		if err == nil {
			return path
		}
	}
	return ""
}
