package web_test

import (
	"bufio"
	"context"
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

	"github.com/nimarena/nimarena/cmd/internal/browsertest"
	"github.com/nimarena/nimarena/cmd/internal/cli"
	"github.com/nimarena/nimarena/cmd/internal/cli/command"
	"github.com/nimarena/nimarena/cmd/internal/cli/play"
	"github.com/nimarena/nimarena/internal/needs"
)

type page struct {
	browsertest.Tab
	address string
}

// start runs a program with --web until the test ends, and opens its page.
func start(t *testing.T, program command.Program, args ...string) page {
	t.Helper()
	p := page{Tab: browsertest.New(t)}
	ctx, interrupt := context.WithCancel(context.Background())
	out, stdout := io.Pipe()
	status := make(chan int, 1)
	go func() {
		status <- command.Run(ctx, program, append(args, "--web"), nil, stdout, t.Output())
		_ = stdout.Close()
	}()
	t.Cleanup(func() {
		interrupt()
		assert.Equal(t, 130, <-status)
	})
	line, err := bufio.NewReader(out).ReadString('\n')
	require.NoError(t, err)
	p.address = strings.TrimSpace(strings.TrimPrefix(line, "Play at "))
	p.do(chromedp.EmulateViewport(390, 800), chromedp.Navigate(p.address))
	return p
}

// do takes steps, and waits until the page is the person's again.
func (p page) do(steps ...chromedp.Action[chromedp.Void]) {
	p.Helper()
	p.Do(steps...)
	p.Await(`document.querySelector("main")?.ariaBusy === "false"`)
	assert.Equal(p, "true", p.Eval("document.documentElement.scrollWidth <= innerWidth"))
}

// take taps the last stick of a move, which previews it, and then confirms.
func (p page) take(row, count int) {
	p.Helper()
	p.Eval(fmt.Sprintf(`document.querySelectorAll(".row:nth-child(%d) .stick")[%d].click()`, row, count-1))
	assert.Equal(p, fmt.Sprint(count), p.Count(".chosen"))
	p.do(chromedp.Click("#take"))
}

func (p page) choose(fields map[string]string) {
	p.Helper()
	p.Do(chromedp.Click("#change"))
	for id, value := range fields {
		p.Eval(fmt.Sprintf(`document.getElementById(%q).value = %q`, id, value))
	}
	p.do(chromedp.Click("#start"))
}

func TestWholeGames(t *testing.T) {
	p := start(t, cli.Nimarena, "play", "genius", "1", "2", "4")
	p.do(chromedp.Click("#why"))
	assert.Equal(t, "7 = 111", p.Text(".sum .binary"))
	p.take(3, 4)
	assert.Equal(t, "Genius takes 2 sticks from row 2.", p.Text("#latest"))
	p.do(chromedp.Navigate(p.address))
	assert.Equal(t, "1", p.Count(".stick"), "a reload keeps the game")
	p.take(1, 1)
	assert.Equal(t, "Genius wins!", p.Text("#turn"))
	assert.Equal(t, "You 0 : 1 Genius", p.Text("#score"))
	assert.Contains(t, p.Text("#coach"), "you let a won game go by taking 4 from row 3")
	assert.Contains(t, p.Text(".decided"), "take 1 from row 3 would have won")

	p.do(chromedp.Click("#undo"))
	p.do(chromedp.KeyEvent("u"))
	assert.Equal(t, "7", p.Count(".stick"))
	for p.Text("#turn") == "Your move" {
		p.do(chromedp.KeyEvent("h" + kb.Enter))
	}
	assert.Equal(t, "You 1 : 0 Genius", p.Text("#score"))

	p.choose(map[string]string{"piles": "3 x"})
	assert.Contains(t, p.Text("#refusal"), `"x"`)
	p.Do(chromedp.Click("#cancel"))
	p.choose(map[string]string{"piles": "1000000000 3", "limit": "-2", "normal": "true"})
	p.do(chromedp.Click(".counter input"), chromedp.KeyEvent("400000000"+kb.Enter))
	assert.Equal(t, "You take 400,000,000 sticks from row 1.", p.Text("#moves li"))
}

func TestTwoPeopleAndADuplicatedTab(t *testing.T) {
	p := start(t, play.HumanVsHuman)
	p.choose(map[string]string{"piles": "3", "name0": "<b>Ann", "name1": "Bo"})
	p.do(chromedp.KeyEvent(kb.ArrowDown + kb.ArrowRight + kb.Enter))
	assert.Equal(t, "<b>Ann takes 2 sticks from row 1.", p.Text("#latest"))

	// A window that a page opens starts with a copy of its storage.
	p.Eval(`document.getElementById("rules").onclick = () => { window.twin = window.open(location.href) }`)
	p.Do(chromedp.Click("#rules"))
	p.Await(`window.twin?.document.querySelectorAll(".stick").length === 9`)
	p.Eval(`window.twin.close()`)
	p.take(1, 1)
	assert.Equal(t, "<b>Ann wins!", p.Text("#turn"))
}

func TestABotsForfeitIsShown(t *testing.T) {
	t.Setenv("NIMARENA_CACHE", t.TempDir())
	bot := filepath.Join(t.TempDir(), "bot.py")
	needs.Program(t, "python3|python")
	require.NoError(t, os.WriteFile(bot, []byte("def move(state):\n    print('<i>thinking')\n    return 1 // 0\n"), 0o600))
	p := start(t, play.HumanVs("myplayer"), "--player", bot, "--second")
	assert.Equal(t, "You win!", p.Text("#turn"))
	assert.Contains(t, p.Text("#latest"), "ZeroDivisionError")
	assert.Contains(t, p.Text("#coach pre"), "<i>thinking")
}
