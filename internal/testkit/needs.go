package testkit

import (
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"
)

// MissingProgram returns why a program cannot be used here, or "" if it can. The
// name may list alternatives, as in "chromium|google-chrome".
func MissingProgram(program string) string {
	path := find(program)
	switch {
	case path == "":
		return program + " is not on PATH"
	case program == "sh" && runtime.GOOS == "windows":
		return "shell scripts do not run on Windows"
	case program == "bwrap" && !bubblewrapWorks(path):
		return "bubblewrap does not work here"
	}
	return ""
}

func bubblewrapWorks(path string) bool {
	return exec.Command(path, "--unshare-all", "--ro-bind", "/", "/", "--proc", "/proc", "true").Run() == nil
}

// SkipsFail reports whether a missing program is a failure.
func SkipsFail() bool { return os.Getenv("NIMARENA_NO_SKIP") != "" }

// NeedProgram returns a program's path, or skips the test if the program is missing.
// With NIMARENA_NO_SKIP set, as it is in CI, the test fails instead.
func NeedProgram(t testing.TB, program string) string {
	t.Helper()
	why := MissingProgram(program)
	if why != "" && SkipsFail() {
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
