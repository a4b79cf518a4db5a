package external_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nimarena/nimarena/internal/testkit"
	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/players/external"
)

// The bot pins itself to one core, beside busy programs of the test's own.
func TestABusyMachineCausesNoTimeout(t *testing.T) {
	python := testkit.NeedProgram(t, "python3")
	if _, err := os.Stat("/proc/self/schedstat"); err != nil {
		t.Skip("this kernel does not tell how long a process waits")
	}
	const pin = "import os, time; os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})\n"
	const work = "def work(s):\n t = time.process_time()\n while time.process_time() - t < s: pass\n"
	for range 8 {
		neighbour := exec.CommandContext(t.Context(), python, "-c", pin+work+"work(10)")
		require.NoError(t, neighbour.Start())
		t.Cleanup(func() { _ = neighbour.Wait() })
	}
	for fault, timesOut := range map[string]bool{"work(0.15)": false, "work(0.6)": true, "time.sleep(5)": true} {
		source := pin + work + strings.Replace(faultyBots[".py"], "FAULT", fault, 1)
		f := trial(t, build(t, external.Options{}, external.Source{Path: save(t, "a.py", source)}), 300*time.Millisecond)
		assert.Equal(t, timesOut, f != nil, "%s: %+v", fault, f)
	}
}

func TestCapsInTheSandbox(t *testing.T) {
	testkit.NeedProgram(t, "bwrap")
	testkit.NeedProgram(t, "python3")
	if runtime.NumCPU() > 64 {
		t.Skip("the cap here is above the test's bounded loop")
	}
	for fault, want := range map[string]string{
		"[os.fork() or (time.sleep(20), os._exit(0)) for _ in range(200)]":                            "more than \\d+ processes",
		"m = mmap.mmap(-1, 200 << 20); [m.write(bytes(1 << 20)) for _ in range(200)]; kept.append(m)": "shared memory",
		"open('/dev/shm/x', 'wb').write(bytes(70 << 20))":                                             "(No space left|File too large)",
	} {
		source := "import mmap, os, time; kept = []\n" + strings.Replace(faultyBots[".py"], "FAULT", fault, 1)
		p := build(t, external.Options{Sandbox: true, Memory: 128 << 20}, external.Source{Path: save(t, "a.py", source)})
		f := trial(t, p, patience)
		require.NotNil(t, f, fault)
		assert.Regexp(t, "crash: .*"+want, string(f.Kind)+": "+f.Reason)
	}
}

func TestADamagedCacheIsBuiltAgain(t *testing.T) {
	t.Parallel()
	testkit.NeedProgram(t, "python3")
	options := external.Options{CacheDir: t.TempDir()}
	source := external.Source{Path: save(t, "a.py", "def move(s): return [0, s[1] - 1]")}
	build(t, options, source)
	files, err := filepath.Glob(options.CacheDir + "/v2-*/*.py")
	require.NoError(t, err)
	require.NotEmpty(t, files)
	for _, file := range files {
		require.NoError(t, os.WriteFile(file, []byte("damaged"), 0o600))
	}
	requireTakesOne(t, build(t, options, source), 0, 4)
}

func TestABotIsNotBlamedWhereNoBotWouldStart(t *testing.T) {
	t.Parallel()
	testkit.NeedProgram(t, "javac")
	path := save(t, "A.java", "public class A { public int[] move(int[] s) { return s; } }")
	_, err := newBuilder(t, external.Options{Memory: 1 << 10}).Build(t.Context(), external.Source{Path: path})
	require.ErrorIs(t, err, players.ErrMachine)
	assert.NotErrorAs(t, err, new(*external.BuildError))
}

func TestADeathIsNotBlamedOnTheNextPosition(t *testing.T) {
	bothWays(t, "sh", func(t *testing.T, options external.Options) {
		options.Run = "sh bot.sh"
		path := save(t, "bot.sh", `while read -r word id n; do case $word$n in
nim) echo name ;; position4) echo "move $id 4"; sleep 0.1; exit 1 ;; position5) exit 1 ;; position*) echo "move $id 0" ;;
esac; done`)
		p := build(t, options, external.Source{Path: path}).New()
		defer p.Close()
		assert.Equal(t, [][]int{{4}, {0}, nil}, [][]int{p.Move([]int{4}), p.Move([]int{1}), p.Move([]int{5})})
		assert.ErrorIs(t, p.Err(), players.ErrDied)
	})
}

func TestAToolThatTheSandboxHidesIsNamed(t *testing.T) {
	testkit.NeedProgram(t, "bwrap")
	bin := t.TempDir()
	require.NoError(t, os.WriteFile(bin+"/front", []byte("#!/bin/sh\nexec "+bin+"/back"), 0o700))
	require.NoError(t, os.WriteFile(bin+"/back", []byte("#!/bin/sh"), 0o700))
	options := external.Options{Sandbox: true, Build: bin + "/front", Run: "echo name"}
	source := external.Source{Path: save(t, "bot.txt", "")}
	_, err := newBuilder(t, options).Build(t.Context(), source)
	require.ErrorIs(t, err, players.ErrMachine)
	var option *external.OptionError
	require.ErrorAs(t, err, &option)
	assert.Equal(t, []string{"Include", bin}, []string{option.Option, option.Value})
	options.Include = []string{bin}
	build(t, options, source)
}
