package watch

import (
	"context"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEachWayToSaveRunsTheJobAgain(t *testing.T) {
	t.Chdir(t.TempDir())
	write := func(path, text string) { require.NoError(t, os.WriteFile(path, []byte(text), 0o600)) }
	require.NoError(t, os.MkdirAll("work/lib", 0o700))
	write("work/lib/bot.py", "first")

	ctx, stop := context.WithCancel(t.Context())
	seen, ended := make(chan string), make(chan error)
	go func() {
		ended <- Run(ctx, []string{"work"}, func(ctx context.Context) {
			text, _ := os.ReadFile("work/lib/bot.py")
			seen <- string(text)
			<-ctx.Done() // as a bot that hangs
		})
	}()
	assert.Equal(t, "first", <-seen)
	write("work/lib/bot.py", "in place")
	assert.Equal(t, "in place", <-seen)
	write("work/lib/.new", "replaced")
	require.NoError(t, os.Rename("work/lib/.new", "work/lib/bot.py"))
	assert.Equal(t, "replaced", <-seen)
	stop()
	assert.ErrorIs(t, <-ended, context.Canceled)
}

func TestOnlySourcesCount(t *testing.T) {
	w := watcher{words: []string{"ruby", "bot.rb"}}
	for name, want := range map[string]bool{
		"helper.rb": true, "Helper.java": true, "model.json": false, "check.html": false, ".#bot.rb": false,
		"bot.rb~": false, "4913": false,
	} {
		assert.Equal(t, want, w.isSource(filepath.Join(t.TempDir(), name)), name)
	}
}

func TestABuiltInHasNothingToWatch(t *testing.T) {
	assert.ErrorIs(t, Run(t.Context(), []string{"genius"}, nil), ErrNothing)
}
