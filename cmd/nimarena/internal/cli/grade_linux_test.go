package cli

import (
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nimarena/nimarena/internal/testkit"
)

func TestAnInterruptedGradingGoesOn(t *testing.T) {
	t.Parallel()
	testkit.NeedProgram(t, "python3")
	dir := t.TempDir()
	read := func(name string) string { data, _ := os.ReadFile(filepath.Join(dir, name)); return string(data) }
	write := func(name, text string) {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	}
	require.NoError(t, os.Mkdir(filepath.Join(dir, "class"), 0o700))
	const bot = "import os, time\ndef move(s):\n while %s and os.path.exists(%q): time.sleep(0.01)\n s[s.index(max(s))] -= 1\n return s"
	write("class/a.py", fmt.Sprintf(bot, "False", ""))
	write("class/b.py", fmt.Sprintf(bot, "True", filepath.Join(dir, "wait")))
	args := []string{"grade", "class", "--out", "out", "--no-sandbox", "--force", "--move-time", "1m", "--html", "class.html"}
	cmd, _ := process(t, dir, append(args, "--seed", "1")...)
	require.NoError(t, cmd.Run())
	first := read("out/run.json")

	write("wait", "")
	cmd, _ = process(t, dir, args...)
	require.NoError(t, cmd.Start())
	require.Eventually(t, func() bool { return strings.Contains(read("out/unfinished.jsonl"), "a.py") }, longWait, tick)
	require.NoError(t, cmd.Process.Signal(os.Interrupt))
	require.Error(t, cmd.Wait())
	assert.Equal(t, first, read("out/run.json"))
	assert.Contains(t, read("class.html"), "These results are partial")

	require.NoError(t, os.Remove(filepath.Join(dir, "wait")))
	var stderr strings.Builder
	cmd, _ = process(t, dir, args...)
	cmd.Stderr = &stderr
	require.NoError(t, cmd.Run())
	assert.Contains(t, stderr.String(), "1 of 2 submissions are graded already")
	assert.Contains(t, read("out/grades.csv"), "b.py,yes,yes")
	assert.NotContains(t, read("class.html"), "partial")
	assert.NoFileExists(t, filepath.Join(dir, "out", "unfinished.jsonl"))
}

func TestClosingTheTerminalOfMarkUpdatesTheGrades(t *testing.T) {
	if signal.Ignored(syscall.SIGHUP) {
		// The command would inherit that, as under nohup. A signal that is caught here has its default there.
		caught := make(chan os.Signal, 1)
		signal.Notify(caught, syscall.SIGHUP)
		defer signal.Stop(caught)
	}
	dir := t.TempDir()
	read := func(name string) string { data, _ := os.ReadFile(filepath.Join(dir, name)); return string(data) }
	write := func(name, text string) {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	}
	require.NoError(t, os.Mkdir(filepath.Join(dir, "class"), 0o700))
	write("class/ann.txt", "An essay.")
	write("course.yaml", "version: 1\nrubric: [{manual: Style, points: 20}]\n")
	cmd, _ := process(t, dir, strings.Fields("grade class --course course.yaml --out out --no-sandbox --html class.html")...)
	require.NoError(t, cmd.Run())

	cmd, _ = process(t, dir, "mark", "out")
	cmd.Stdout = nil
	stdout, err := cmd.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())
	_, err = stdout.Read(make([]byte, 1)) // The command prints its address once it is ready.
	require.NoError(t, err)

	write("out/marks.csv", "student,Style\nann.txt,17.25\n")
	require.NoError(t, cmd.Process.Signal(syscall.SIGHUP))
	require.Error(t, cmd.Wait())

	assert.Contains(t, read("out/grades.csv"), "graded,17.25")
	assert.Contains(t, read("class.html"), "17.25")
}
