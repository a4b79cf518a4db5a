package cli

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/require"

	"github.com/nimarena/nimarena/cmd/internal/command"
	"github.com/nimarena/nimarena/internal/testkit"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"nimarena": func() { command.Main(Nimarena) }})
}

// buildPresets builds the presets as users do, and returns their folder.
func buildPresets(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	build := exec.Command("go", "build", "-o", dir, "../../../myplayer-vs-random",
		"../../../human-vs-myplayer", "../../../human-vs-genius", "../../../human-vs-random", "../../../human-vs-human")
	out, err := build.CombinedOutput()
	require.NoError(t, err, "%s", out)
	return dir
}

// TestTranscripts runs testdata/script. NIMARENA_UPDATE=1 rewrites the expected output there.
func TestTranscripts(t *testing.T) {
	goCache, err := exec.Command("go", "env", "GOCACHE").Output()
	require.NoError(t, err)
	examples, err := filepath.Abs("../../../../examples")
	require.NoError(t, err)
	self, err := exec.LookPath("nimarena")
	require.NoError(t, err)
	cache, presets := t.TempDir(), buildPresets(t)
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script", RequireExplicitExec: true, UpdateScripts: os.Getenv("NIMARENA_UPDATE") != "",
		Setup: func(env *testscript.Env) error {
			env.Setenv("PATH", presets+string(filepath.ListSeparator)+env.Getenv("PATH"))
			env.Vars = append(env.Vars, "NIMARENA_CACHE="+cache, "EXAMPLES="+examples, "GOCACHE="+strings.TrimSpace(string(goCache)),
				"BIN="+filepath.Dir(self), "HOME="+os.Getenv("HOME"), "GORACE=atexit_sleep_ms=0")
			return nil
		},
		// [has:PROGRAM] fails the test, where a skip must not pass.
		Condition: func(cond string) (bool, error) {
			program, ok := strings.CutPrefix(cond, "has:")
			if !ok {
				return false, fmt.Errorf("unknown condition %q", cond)
			}
			why := testkit.MissingProgram(program)
			if why != "" && testkit.SkipsFail() {
				return false, errors.New(why)
			}
			return why == "", nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			// status N PROGRAM ARGS... runs a program and requires its exit status.
			"status": func(ts *testscript.TestScript, _ bool, args []string) {
				var exit *exec.ExitError
				if err := ts.Exec(args[1], args[2:]...); !errors.As(err, &exit) || strconv.Itoa(exit.ExitCode()) != args[0] {
					ts.Fatalf("want exit status %s, got %v", args[0], err)
				}
			},
			// cut FILE N drops a file's last N bytes.
			"cut": func(ts *testscript.TestScript, _ bool, args []string) {
				n, err := strconv.Atoi(args[1])
				ts.Check(err)
				ts.Check(os.Truncate(ts.MkAbs(args[0]), int64(len(ts.ReadFile(args[0]))-n)))
			},
		},
	})
}
