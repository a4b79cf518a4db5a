package ledger

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestALockFileThatNobodyHoldsBlocksNobody(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a file on Windows has no such mode")
	}
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, lockName), nil, 0)) // It is as closed as another user's.

	f, err := Open(dir)
	require.NoError(t, err)
	info, err := os.Stat(filepath.Join(dir, lockName))
	require.NoError(t, err)
	assert.EqualValues(t, 0o666, info.Mode().Perm(), "a colleague can use the file after a kill")

	require.NoError(t, f.Close())
	assert.NoFileExists(t, filepath.Join(dir, lockName))
}

func TestRemovingTheLockFileLetsNoSecondRunIn(t *testing.T) {
	dir := t.TempDir()
	f, err := Open(dir)
	require.NoError(t, err)
	defer f.Close()

	_ = os.Remove(filepath.Join(dir, lockName)) // Windows refuses, which is as good.
	_, err = Open(dir)
	assert.ErrorIs(t, err, ErrBusy)
}

func TestTwoRunsNeverHoldAFolderTogether(t *testing.T) {
	dir := t.TempDir()
	var holders, turns atomic.Int64
	var runs sync.WaitGroup
	for range 8 {
		runs.Go(func() {
			for range 200 {
				f, err := Open(dir)
				if err != nil {
					// Windows also refuses to open a file that is being removed.
					assert.True(t, errors.Is(err, ErrBusy) || runtime.GOOS == "windows", err)
					continue
				}

				turns.Add(1)
				assert.EqualValues(t, 1, holders.Add(1))
				runtime.Gosched()
				holders.Add(-1)
				assert.NoError(t, f.Close())
			}
		})
	}
	runs.Wait()
	assert.Positive(t, turns.Load())
}
