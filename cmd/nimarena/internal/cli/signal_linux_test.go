package cli

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nimarena/nimarena/cmd/internal/command"
	"github.com/nimarena/nimarena/internal/testkit"
)

const (
	longWait = time.Minute
	tick     = 10 * time.Millisecond
)

func process(t *testing.T, dir string, args ...string) (*exec.Cmd, *strings.Builder) {
	t.Helper()
	var out strings.Builder
	cmd := exec.CommandContext(t.Context(), "nimarena", args...)
	cmd.Dir, cmd.Stdout, cmd.Env = dir, &out, append(os.Environ(), "TMPDIR="+dir, "NIMARENA_CACHE="+filepath.Join(dir, "cache"))
	return cmd, &out
}

func TestResumeAfterASignal(t *testing.T) {
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGKILL} {
		t.Run(signal.String(), func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			args := []string{"match", "mcts:sims=400", "random", "--games", "3000", "--move-time", "1m", "--record", "r.jsonl"}
			cmd, partial := process(t, dir, append(args, "--workers", "1")...)
			require.NoError(t, cmd.Start())
			require.Eventually(t, func() bool {
				info, err := os.Stat(filepath.Join(dir, "r.jsonl"))
				return err == nil && info.Size() > 2000
			}, longWait, time.Millisecond)
			require.NoError(t, cmd.Process.Signal(signal))
			require.Error(t, cmd.Wait())
			if signal == syscall.SIGINT {
				assert.Equal(t, command.StatusInterrupted, cmd.ProcessState.ExitCode())
				report, out := process(t, dir, "report", "r.jsonl")
				require.NoError(t, report.Run())
				assert.Contains(t, partial.String(), "results so far")
				assert.Equal(t, partial.String(), out.String())
			}

			cmd, resumed := process(t, dir, append(args, "--resume")...)
			require.NoError(t, cmd.Run())
			_, seed, _ := strings.Cut(resumed.String(), "Seed ")
			seed, _, _ = strings.Cut(seed, ".")
			cmd, unbroken := process(t, dir, append(args[:len(args)-2], "--seed", seed)...)
			require.NoError(t, cmd.Run())
			assert.Equal(t, unbroken.String(), resumed.String())
		})
	}
}

// running counts the processes that have marker in their command line.
func running(marker string) (n int) {
	files, _ := filepath.Glob("/proc/[0-9]*/cmdline")
	for _, file := range files {
		if line, _ := os.ReadFile(file); strings.Contains(string(line), marker) {
			n++
		}
	}
	return n
}

func TestNoBotOutlivesTheHarness(t *testing.T) {
	// One child stays in the bot's process group, and one leaves it.
	const bot = `
import signal, subprocess, sys, time
signal.signal(signal.SIGTERM, signal.SIG_IGN)
def move(s):
    for detach in False, True:
        subprocess.Popen([sys.executable, "-c", "import time; time.sleep(100)", "DIR/bot.py.child"], start_new_session=detach)
    time.sleep(100)`
	for name, signal := range map[string]syscall.Signal{"the end": 0, "Ctrl-C": syscall.SIGINT, "kill -9": syscall.SIGKILL} {
		for _, sandbox := range []string{"--sandbox=false", "--sandbox"} {
			t.Run(name+sandbox, func(t *testing.T) {
				t.Parallel()
				testkit.NeedProgram(t, "python3")
				if sandbox == "--sandbox" {
					testkit.NeedProgram(t, "bwrap")
				}
				dir, moveTime := t.TempDir(), "10m"
				if signal == 0 {
					moveTime = "3s"
				}
				require.NoError(t, os.WriteFile(filepath.Join(dir, "bot.py"), []byte(strings.ReplaceAll(bot, "DIR", dir)), 0o600))
				cmd, _ := process(t, dir, "match", "bot.py", "random", "--games", "1", "--move-time", moveTime, sandbox)
				require.NoError(t, cmd.Start())
				require.Eventually(t, func() bool { return running(dir+"/bot.py.child") == 2 }, longWait, tick)
				require.NoError(t, cmd.Process.Signal(signal))
				assert.Equal(t, signal == 0, cmd.Wait() == nil)
				require.Eventually(t, func() bool { return running(dir) == 0 }, 10*time.Second, tick)
				left, err := filepath.Glob(dir + "/*")
				require.NoError(t, err)
				assert.Equal(t, []string{dir + "/bot.py", dir + "/cache"}, left)
			})
		}
	}
}
