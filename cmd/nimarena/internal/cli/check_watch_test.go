package cli

import (
	"bufio"
	"context"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nimarena/nimarena/cmd/internal/command"
	"github.com/nimarena/nimarena/internal/testkit"
)

func TestWatchSaysWhatEachEditFixedAndBroke(t *testing.T) {
	testkit.NeedProgram(t, "python3")
	t.Setenv("NIMARENA_CACHE", t.TempDir())
	for _, flags := range []string{"--piles 3", "--course course.yaml"} {
		t.Chdir(t.TempDir())
		save := func(name, text string) { require.NoError(t, os.WriteFile(name, []byte(text), 0o600)) }
		save("course.yaml", "version: 1\nboards: [[3]]\n")
		save("bot.py", "def move(s): return [s[0] - 1]\n")

		ctx, stop := context.WithCancel(t.Context())
		printed, out := io.Pipe()
		status := make(chan int, 1)
		go func() {
			status <- command.Run(ctx, Nimarena, strings.Fields("check bot.py --watch "+flags), nil, out, out)
			assert.NoError(t, out.Close())
		}()
		lines := bufio.NewScanner(printed)
		next := func() (text string) {
			for lines.Scan() && !strings.HasPrefix(lines.Text(), "-----") {
				text += lines.Text() + "\n"
			}
			return text
		}

		assert.Contains(t, next(), "Fix this next. Smallest position with a mistake: 3")
		save("bot.py", "def move(s)\n")
		assert.Contains(t, next(), "SyntaxError")
		save("bot.py", "def move(s): return [1]\n")
		assert.Contains(t, next(), "Against the last check:\n  Fixed: 1 position; the smallest is 3\n"+
			"  Broke: 1 position; the smallest is 1\n")
		stop()
		next()
		assert.Equal(t, command.StatusInterrupted, <-status)
	}
}
