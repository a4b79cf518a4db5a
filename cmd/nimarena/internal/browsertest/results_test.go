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

	"github.com/nimarena/nimarena/cmd/internal/command"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/cli"
)

const (
	hostile = `</script><script>console.error(1)</script><b>x`
	mine    = "../../../../examples/bots/mine.go" // it forfeits under a take limit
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
	assert.Regexp(t, `100.0%.*between games [\d,]+ and [\d,]+\.$`, b.Text(".verdict"))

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
	b.Point("#grades tbody td:last-child")
	assert.Equal(t, "true", b.Eval(`document.querySelector("#grades tbody .name").getBoundingClientRect().right <=
		document.querySelector("#grades tbody td:last-child").getBoundingClientRect().left`), "the name covers the remarks")
	b.Do(chromedp.Click("#grades tbody a"))
	assert.Contains(t, b.Text("details[open]"), "Flawless")

	b.Open(hundredPlayers(t))
	assert.Equal(t, "9900", b.Count(".heat td[class]"))
}

func TestAnEventsPage(t *testing.T) {
	t.Parallel()
	b := newTab(t)
	path := write(t, "tournament", "mcts:sims=5", "mcts:sims=50", "myplayer", "random", "--games", "1000", "--starts", "fixed")
	b.Open(path)
	assert.Equal(t, "true", b.Eval(`[...document.querySelectorAll(".name")].every(e => e.scrollWidth <= e.clientWidth)`))
	assert.Equal(t, "MyPlayer", b.Text(".heat thead span"))
	assert.NotEqual(t, "0", b.Eval(`document.querySelector(".interval").offsetWidth`))
	assert.Contains(t, b.Eval(`getComputedStyle(document.querySelector(".scroll"), "::before").content`), "more columns")
	b.Do(chromedp.Click(".standings thead th:nth-child(3) button"))
	assert.Equal(t, "Random", b.Text(".standings tbody th"))
	assert.Regexp(t, `^\d+\d+–\d+$|^>99`, b.Text(".heat td[class]"))

	b.Do(chromedp.Click(".heat td[class]"), chromedp.KeyEvent(kb.ArrowRight))
	assert.Contains(t, b.Text("#status"), "1. ")
	b.Do(chromedp.Click("#last"))
	assert.Regexp(t, "decided the game|already lost", b.Text("#status"))
	b.Click("#play")
	assert.Equal(t, "Pause", b.Text("#play"))
	b.Await(`document.getElementById("game").selectedIndex === 1 && document.querySelectorAll("#board .taken").length > 0`)

	// A browser restores the chooser with no change event.
	b.Click("#play")
	assert.Equal(t, "Play all", b.Text("#play"))
	b.Eval(`(document.getElementById("game").selectedIndex = 2, dispatchEvent(new Event("pageshow")))`)
	assert.Contains(t, b.Text("#status"), "The start")
}

func TestAPageHasOnlyWhatItCanFill(t *testing.T) {
	t.Parallel()
	b := newTab(t)
	for _, args := range [][]string{
		{"tournament", "random", "genius", "greedy", "--top", "1"},
		{"tournament", "--gauntlet", "random", "genius", "myplayer", "--top", "2"},
	} {
		b.Open(write(t, args...))
		assert.NotRegexp(t, "too large|Crosstable|Random", b.Text("main"))
	}
	b.Open(write(t, "match", "take-one", "take-one", "--piles", "200", "--games", "2"))
	assert.Contains(t, b.Text("main"), "too large to replay")

	b.Open(write(t, "match", "random", "genius", "--aliases", "--games", "10", "--piles", "20,21"))
	assert.Equal(t, "Genius won 10 of 10 games.", b.Text(".verdict"))
	assert.Equal(t, "0.0% to 27.8%", b.Text(".interval"))
	assert.True(t, b.Shows(".name"))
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

func TestAPageForAClassHasNoWordsOfTheBots(t *testing.T) {
	t.Parallel()
	b := newTab(t)
	thrower := writeBot(t, t.TempDir(), "def move(state):\n    raise ValueError('rude words')\n")
	answerer := writeBot(t, t.TempDir(), "def move(state):\n    return 'rude answer'\n")
	event := []string{"tournament", "a=" + thrower, "b=" + answerer, "random", "genius", "--games", "2"}

	b.Open(write(t, event...))
	assert.Contains(t, b.Text("html"), "rude words")
	assert.NotEqual(t, "0", b.Count("#moves li"), "the replay that is shown first has moves")

	for _, flag := range []string{"--top=4", "--aliases"} {
		b.Open(write(t, append(event, flag)...))
		assert.NotContains(t, b.Text("html"), "rude")
		assert.Contains(t, b.Text("main"), " forfeited ")
		assert.Equal(t, "0", b.Count("details"), "there is nothing to unfold")
	}
}

func TestAPositionStaysOnOneLine(t *testing.T) {
	t.Parallel()
	b := newTab(t)
	b.Open(write(t, "check", "take-one"))
	assert.Equal(t, "0 0 0 0 3", b.Text("h2 .position"))
	for width := int64(300); width <= 420; width += 20 {
		b.Do(chromedp.EmulateViewport(width, 800))
		assert.Equal(t, "true", b.Eval(`[...document.querySelectorAll(".position")].every(position => {
			const text = document.createRange();
			text.selectNodeContents(position);
			return text.getClientRects().length === 1;
		})`), width)
	}
}

func TestALongRowStaysOnOneLine(t *testing.T) {
	t.Parallel()
	b := newTab(t)
	bot := writeBot(t, t.TempDir(), "def move(state):\n    return [state[0] - 1] if state[0] < 30 else state\n")

	for _, args := range [][]string{
		{"match", "random", "genius", "--piles", "3,14,30", "--games", "2"},
		{"check", bot, "--piles", "30"},
	} {
		b.Open(write(t, args...))
		b.Do(chromedp.EmulateViewport(320, 800))

		assert.Equal(t, "true", b.Eval(`[...document.querySelectorAll(".row")].every(row =>
			new Set([...row.querySelectorAll("i")].map(stick => stick.offsetTop)).size <= 1)`), args)
		assert.Equal(t, "30", b.Eval(`Math.max(...[...document.querySelectorAll(".row")].map(row =>
			row.querySelectorAll("i").length))`), args)
		assert.Equal(t, "320", b.Eval(`document.documentElement.scrollWidth`), args)
	}
}
