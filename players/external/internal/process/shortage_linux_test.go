package process

import (
	"os"
	"os/exec"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// lastFile lowers the limit on open files, and returns the highest file that it allows.
func lastFile(t *testing.T) *os.File {
	const limit = 100
	null, err := os.Open(os.DevNull)
	require.NoError(t, err)
	defer null.Close()
	require.NoError(t, syscall.Dup3(int(null.Fd()), limit-1, syscall.O_CLOEXEC))
	last := os.NewFile(limit-1, "last")

	var usual syscall.Rlimit
	require.NoError(t, syscall.Getrlimit(syscall.RLIMIT_NOFILE, &usual))
	require.NoError(t, syscall.Setrlimit(syscall.RLIMIT_NOFILE, &syscall.Rlimit{Cur: limit, Max: usual.Max}))
	t.Cleanup(func() {
		assert.NoError(t, syscall.Setrlimit(syscall.RLIMIT_NOFILE, &usual))
		assert.NoError(t, last.Close())
	})
	return last
}

func TestHandingOnTheLastFileIsAShortageOfFiles(t *testing.T) {
	last := lastFile(t)
	_, err := Retry(func() ([]byte, error) {
		cmd := exec.Command("/bin/sh", "-c", ":")
		cmd.Stdin = last
		return cmd.Output()
	})
	require.ErrorIs(t, err, ErrShortage)
	assert.EqualError(t, err, "cannot start a process: too many open files")
}

func TestAShortageThatPassesIsNoError(t *testing.T) {
	inputs := []*os.File{lastFile(t), os.Stdin}
	out, err := Retry(func() ([]byte, error) {
		cmd := exec.Command("/bin/sh", "-c", "echo ran")
		cmd.Stdin = inputs[0]
		inputs = inputs[1:]
		return cmd.Output()
	})
	require.NoError(t, err)
	assert.Equal(t, "ran\n", string(out))
	assert.Empty(t, inputs)
}

func TestAProgramThatFailsRunsOnce(t *testing.T) {
	runs := 0
	_, err := Retry(func() ([]byte, error) {
		runs++
		return exec.Command("/bin/sh", "-c", "exit 3").Output()
	})
	require.EqualError(t, err, "exit status 3")
	assert.Equal(t, 1, runs)
}
