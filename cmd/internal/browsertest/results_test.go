package browsertest

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nimarena/nimarena/cmd/internal/cli"
	"github.com/nimarena/nimarena/cmd/internal/cli/command"
)

const (
	hostile = `</script><script>console.error(1)</script><b>x`
	mine    = "../../../examples/bots/mine.go" // it forfeits under a take limit
)

// write runs a command with --html, and returns the page's path.
func write(t *testing.T, args ...string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "page.html")
	var stderr strings.Builder
	command.Run(t.Context(), cli.Nimarena, append(args, "--html", path, "--seed", "1"), nil, io.Discard, &stderr)
	require.FileExists(t, path, stderr.String())
	return path
}

func TestPagesInABrowser(t *testing.T) {
	t.Parallel()
	b := newTab(t)

	// The first of the replays is TakeOne letting 3 go, and Genius winning.
	b.Open(write(t, "match", hostile+"=take-one", "genius", "--piles", "3", "--games", "1"))
	assert.Equal(t, hostile+" vs Genius", b.Text("h1"))
	assert.Equal(t, "3", b.Count("#board i:not(.taken)"))
	b.Do(chromedp.Click("#next"))
	assert.Equal(t, "1", b.Count("#board .taken"))
	assert.Contains(t, b.Text("#status"), hostile+" takes 1 from row 1.✗ Mistake: take 2 from row 1 would have won.")
	b.Do(chromedp.KeyEvent(kb.ArrowRight + kb.ArrowRight + kb.ArrowRight))
	assert.Contains(t, b.Text("#status"), "Genius wins")
	b.Do(chromedp.KeyEvent(kb.ArrowLeft))
	assert.Contains(t, b.Text("#status"), "2. Genius takes 1")

	b.Open(write(t, "tournament", hostile+"="+mine, "genius:skill=0.9", "random", "--max-take", "2"))
	assert.Contains(t, b.Text("option"), "Forfeit: ")
	assert.Contains(t, b.Text("details"), "the limit is 2")
	assert.Equal(t, "6", b.Count(".heat td[class]"))

	b.Open(write(t, "check", hostile+"="+mine, "--max-take", "2"))
	assert.Equal(t, "3", b.Count(".board"))
	b.Open(write(t, "train", "--out", filepath.Join(t.TempDir(), "model.json")))
	assert.Contains(t, b.Text(".verdict"), "100.0%")

	class := t.TempDir()
	source, err := os.ReadFile(mine)
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(filepath.Join(class, "=cmd().go"), source, 0o600))
	require.NoError(t, os.WriteFile(filepath.Join(class, "essay.txt"), nil, 0o600))
	b.Open(write(t, "grade", class, "--out", filepath.Join(t.TempDir(), "out"), "--no-sandbox"))
	for _, first := range []string{"essay.txt", "=cmd().go"} {
		b.Do(chromedp.Click("#grades thead th:nth-child(7) button"))
		assert.Equal(t, first, b.Text("#grades tbody th"))
	}
	b.Do(chromedp.Click("#grades tbody a"))
	assert.Contains(t, b.Text("details[open]"), "Flawless")

	b.Open(hundredPlayers(t))
	assert.Equal(t, "9900", b.Count(".heat td[class]"))
}

func TestAnEventsPage(t *testing.T) {
	b := newTab(t)
	path := write(t, "tournament", "mcts:sims=5", "mcts:sims=50", "myplayer", "random", "--games", "1000", "--starts", "fixed")
	b.Open(path)
	assert.Equal(t, "true", b.Eval(`[...document.querySelectorAll(".name")].every(e => e.scrollWidth <= e.clientWidth)`))
	b.Do(chromedp.Click(".standings thead th:nth-child(3) button"))
	assert.Equal(t, "Random", b.Text(".standings tbody th"))
	assert.Regexp(t, `^\d+\d+–\d+$|^>99`, b.Text(".heat td[class]"))

	b.Do(chromedp.Click(".heat td[class]"), chromedp.KeyEvent(kb.ArrowRight))
	assert.Contains(t, b.Text("#status"), "1. ")
	b.Do(chromedp.Click("#last"))
	assert.Regexp(t, "decided the game|already lost", b.Text("#status"))
	b.Do(chromedp.Click("#play"))
	b.Await(`document.getElementById("game").selectedIndex === 1 && document.querySelectorAll("#board .taken").length > 0`)

	// A browser restores the chooser with no change event.
	b.Do(chromedp.Click("#play"))
	b.Eval(`(document.getElementById("game").selectedIndex = 2, dispatchEvent(new Event("pageshow")))`)
	assert.Contains(t, b.Text("#status"), "The start")
}

func TestAPageForTheClassNamesNoStudent(t *testing.T) {
	t.Parallel()
	source, err := os.ReadFile(mine)
	require.NoError(t, err)
	class := t.TempDir()
	for file, name := range map[string]string{"quinnzoe_4711_1_bot.go": "Stick Wizard", "okaforuma_4712_2_bot.go": "Uma Okafor", "voigtida_4713_3_bot.go": `" + broken`} {
		require.NoError(t, os.WriteFile(filepath.Join(class, file), []byte(strings.Replace(string(source), `"Mine"`, `"`+name+`"`, 1)), 0o600))
	}
	read := func(flags ...string) string {
		data, err := os.ReadFile(write(t, append([]string{"tournament", class, "genius", "--max-take", "2"}, flags...)...))
		require.NoError(t, err)
		return string(data)
	}
	const students = `(?i)quinn|okafor|voigt|_471[123]`
	assert.Regexp(t, students, read())
	aliased := read("--aliases")
	assert.NotRegexp(t, students, aliased)
	assert.Regexp(t, `(?s)Stick Wizard.*Bot \d`, aliased)
	top := read("--top", "1")
	assert.NotRegexp(t, students, top)
	assert.Contains(t, top, "Tournament of 3 players: the top 1")
}

func hundredPlayers(t *testing.T) string {
	t.Helper()
	args := []string{"tournament", "--games", "10"}
	for i := range 100 {
		args = append(args, fmt.Sprintf("genius:skill=0.%02d", i))
	}
	return write(t, args...)
}

func TestAHundredPlayersStaySmall(t *testing.T) {
	info, err := os.Stat(hundredPlayers(t))
	require.NoError(t, err)
	t.Log(info.Size(), "bytes")
	assert.Less(t, info.Size(), int64(5e6))
}
