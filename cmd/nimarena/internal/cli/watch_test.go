package cli

import (
	"context"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func writeWatched(t *testing.T, path, text string) {
	assert.NoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
	assert.NoError(t, os.WriteFile(path, []byte(text), 0o600))
}

// start watches work/bot.py, and returns a function that waits for a job to find a text in a file.
func startWatch(t *testing.T, then func(context.Context)) (await func(path, text string)) {
	t.Chdir(t.TempDir())
	writeWatched(t, "work/bot.py", "first")

	ctx, stop := context.WithCancel(t.Context())
	started, ended := make(chan struct{}), make(chan error)
	paths := func() watchedPaths { return watchedPaths{Inputs: []string{"work/bot.py", "other/course.yaml"}} }
	go func() {
		ended <- watchAndRun(ctx, paths, func(running context.Context) {
			select {
			case started <- struct{}{}:
				then(running)
			case <-ctx.Done():
			}
		})
	}()
	t.Cleanup(func() {
		stop()
		assert.ErrorIs(t, <-ended, context.Canceled)
	})

	await = func(path, text string) {
		for {
			select {
			case <-started:
			case <-time.After(time.Minute):
				t.Fatalf("no job ran after %s became %q", path, text)
			}
			if data, _ := os.ReadFile(path); string(data) == text {
				return
			}
		}
	}
	await("work/bot.py", "first")
	return await
}

func TestSavingASourceCancelsAJobThatHangs(t *testing.T) {
	await := startWatch(t, func(ctx context.Context) { <-ctx.Done() })

	writeWatched(t, "work/bot.py", "in place")
	await("work/bot.py", "in place")

	writeWatched(t, "work/.new", "replaced")
	require.NoError(t, os.Rename("work/.new", "work/bot.py"))
	await("work/bot.py", "replaced")
}

func TestEverythingThatAJobReadsIsFollowed(t *testing.T) {
	await := startWatch(t, func(context.Context) {})
	for _, path := range []string{"work/new/deep/helper.py", "work/readme.txt", "other/course.yaml"} {
		for _, text := range []string{"made", "edited"} {
			writeWatched(t, path, text)
			await(path, text)

			// A file that changes during two runs in a row would pass for the job's own.
			writeWatched(t, "work/bot.py", path+text)
			await("work/bot.py", path+text)
		}
	}

	require.NoError(t, os.RemoveAll("work"))
	await("work/bot.py", "")
	for _, text := range []string{"back", "edited"} {
		writeWatched(t, "work/bot.py", text)
		await("work/bot.py", text)
	}
}

func TestAJobsOwnWritesDoNotStartItForEver(t *testing.T) {
	t.Chdir(t.TempDir())
	writeWatched(t, "bot.py", "")

	ctx, stop := context.WithTimeout(t.Context(), 10*settleTime)
	defer stop()
	runs := 0
	err := watchAndRun(ctx, func() watchedPaths { return watchedPaths{Inputs: []string{"bot.py"}} }, func(context.Context) {
		runs++
		writeWatched(t, "moves.log", "x")
	})
	require.ErrorIs(t, err, context.DeadlineExceeded)
	assert.LessOrEqual(t, runs, 2)
}

func TestABuiltInHasNothingToWatch(t *testing.T) {
	paths := func() watchedPaths { return watchedPaths{Inputs: []string{"genius"}} }
	assert.ErrorIs(t, watchAndRun(t.Context(), paths, nil), errNothingToWatch)
}
