package browsertest

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nimarena/nimarena/cmd/internal/command"
	"github.com/nimarena/nimarena/cmd/internal/play"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/cli"
	"github.com/nimarena/nimarena/internal/testkit"
	"github.com/nimarena/nimarena/players"
)

// A playPage is a tab, and the command that serves it.
type playPage struct {
	*Tab
	address string
	stop    func()
}

// startPlay runs a program with --web until the test ends, and opens its page on a phone's screen.
func startPlay(t *testing.T, program command.Program, args ...string) *playPage {
	t.Helper()
	p := &playPage{Tab: newTab(t)}
	p.serve(program, args...)
	p.do(chromedp.EmulateViewport(360, 640), chromedp.Navigate(p.address))
	return p
}

func (p *playPage) serve(program command.Program, args ...string) {
	p.Helper()
	p.address, p.stop = serve(p.T, program, append(args, "--web")...)
}

// serve runs a command that serves a page, until it is stopped or the test ends.
func serve(t *testing.T, program command.Program, args ...string) (address string, stop func()) {
	t.Helper()
	ctx, interrupt := context.WithCancel(context.Background())
	out, stdout := io.Pipe()
	status := make(chan int, 1)
	go func() {
		status <- command.Run(ctx, program, args, nil, stdout, t.Output())
		_ = stdout.Close()
	}()
	stop = sync.OnceFunc(func() {
		interrupt()
		assert.Equal(t, 130, <-status)
	})
	t.Cleanup(stop)
	line, err := bufio.NewReader(out).ReadString('\n')
	require.NoError(t, err)
	return strings.Fields(line)[2], stop
}

// do takes steps, and waits until the page is the person's again.
func (p *playPage) do(steps ...chromedp.Action[chromedp.Void]) {
	p.Helper()
	p.Do(steps...)
	p.Await(`document.querySelector("main")?.ariaBusy === "false"`)
	assert.Equal(p, "true", p.Eval("document.documentElement.scrollWidth <= innerWidth"))
}

// click moves the mouse to an element and clicks, and waits as do does.
func (p *playPage) click(selector string) {
	p.Helper()
	p.Click(selector)
	p.do()
}

// take taps the last stick of a move with a finger, which chooses it, and then confirms.
func (p *playPage) take(row, count int) {
	p.Helper()
	p.Eval(fmt.Sprintf(`document.querySelectorAll(".row:nth-child(%d) .stick")[%d].click()`, row, count-1))
	assert.Equal(p, fmt.Sprint(count), p.Count(".chosen"))
	p.click("#take")
}

func (p *playPage) openDialog(button string) {
	p.Helper()
	p.Click(button)
	p.Await(`document.getElementById("setup").open`)
}

// choose starts a game from the dialog.
func (p *playPage) choose(fields map[string]string) {
	p.Helper()
	p.openDialog("#change")
	for id, value := range fields {
		p.Eval(fmt.Sprintf(`document.getElementById(%q).value = %q`, id, value))
	}
	p.Eval(`document.getElementById("form").dispatchEvent(new Event("change"))`)
	p.click("#start")
}

// writeBot writes a Python bot, and returns its path.
func writeBot(t *testing.T, dir, source string) string {
	t.Helper()
	testkit.NeedProgram(t, "python3|python")
	path := filepath.Join(dir, "bot.py")
	require.NoError(t, os.WriteFile(path, []byte(source), 0o600))
	return path
}

func TestWholeGames(t *testing.T) {
	t.Parallel()
	p := startPlay(t, cli.Nimarena, "play", "genius", "1", "2", "4")
	p.do(chromedp.Click("#why"))
	assert.Equal(t, "7 = 111", p.Text(".sum .binary"))
	p.take(3, 4)
	assert.Equal(t, "Genius takes 2 sticks from row 2.", p.Text("#latest"))
	p.do(chromedp.Navigate(p.address))
	assert.Equal(t, "1", p.Count(".stick"), "a reload keeps the game")
	p.take(1, 1)
	assert.Equal(t, "Genius wins!", p.Text("#turn"))
	assert.Equal(t, "You 0 : 1 Genius", p.Text("#score"))
	assert.Contains(t, p.Text("#coach"), "you missed a win by taking 4 from row 3")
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
	p.Click("#cancel")
	p.choose(map[string]string{"piles": "1000000000 3", "limit": "-2", "normal": "true"})
	p.do(chromedp.Click(".counter input"), chromedp.KeyEvent("400000000"+kb.Enter))
	assert.Equal(t, "You take 400,000,000 sticks from row 1.", p.Text("#moves li"))
}

func TestTwoPeopleAndADuplicatedTab(t *testing.T) {
	t.Parallel()
	p := startPlay(t, humanVsHuman())
	p.choose(map[string]string{"piles": "3", "name0": "<b>Ann", "name1": "Bo"})
	p.do(chromedp.KeyEvent(kb.ArrowDown + kb.ArrowRight + kb.Enter))
	assert.Equal(t, "<b>Ann takes 2 sticks from row 1.", p.Text("#latest"))

	// A window that a page opens starts with a copy of its storage.
	p.Eval(`document.getElementById("rules").onclick = () => { window.twin = window.open(location.href) }`)
	p.Do(chromedp.Click("#rules"))
	p.Await(`window.twin?.document.querySelectorAll(".stick").length === 9`)
	p.Eval(`window.twin.close()`)
	p.click("#take") // the keyboard's row is still chosen
	assert.Equal(t, "<b>Ann wins!", p.Text("#turn"))

	p.choose(map[string]string{"name0": "Annabel Featherstonehaugh", "second": "true"})
	assert.Equal(t, "Annabel Featherstonehaugh 0 : 0 Bo", p.Text("#score"), "another person gets no earlier wins")
	assert.Equal(t, "true", p.Eval(`[...document.getElementById("score").children].every(e => e.offsetHeight < 30)`))
}

func TestPointingNeverChangesTheChoice(t *testing.T) {
	t.Parallel()
	p := startPlay(t, cli.Nimarena, "play", "--level", "perfect")
	p.click("#hint")
	assert.True(t, p.Shows(".hint"))
	hinted := p.Text("#take")
	assert.Equal(t, "Take 1 from row 1", hinted)
	p.Point(".row:nth-child(5) .stick:nth-child(4)")
	assert.Equal(t, "4", p.Count(".pointed"))
	p.click("#why")
	assert.Equal(t, hinted, p.Text("#take"))
	assert.Contains(t, p.Text("#coach"), "Hint: ")
	p.Point("#turn")
	p.click("#take")
	assert.Equal(t, "You take 1 stick from row 1.", p.Text("#moves li"))

	p.choose(map[string]string{"piles": "100 3"})
	p.Click(".counter input")
	p.Do(chromedp.KeyEvent("40"))
	p.Point(".row:nth-child(2) .stick")
	p.click("#take")
	assert.Equal(t, "You take 40 sticks from row 1.", p.Text("#moves li"))
}

func TestTheKeyboard(t *testing.T) {
	t.Parallel()
	p := startPlay(t, humanVsHuman())
	p.choose(map[string]string{"piles": "21 5"})
	p.do(chromedp.KeyEvent(kb.ArrowDown + "12"))
	assert.Equal(t, "Take 12 from row 1", p.Text("#take"))
	p.do(chromedp.KeyEvent("3" + kb.Tab))
	assert.Equal(t, "Take 3 from row 1", p.Eval("document.activeElement.textContent"))
	p.do(chromedp.KeyEvent(kb.ArrowUp + kb.Enter))
	p.do(chromedp.KeyEvent(kb.Enter, func(key *input.DispatchKeyEventParams) { key.AutoRepeat = new(true) }))
	assert.Equal(t, "1", p.Count("#moves li"), "a held key moves once")
}

func TestAllowedTakes(t *testing.T) {
	t.Parallel()
	p := startPlay(t, cli.Nimarena, "play", "take-one", "1", "6", "--takes", "2,5")
	assert.Equal(t, "2", p.Count(".beyond"))
	assert.NotEqual(t, "1", p.Eval(`getComputedStyle(document.querySelector(".beyond")).opacity`))
	p.click("#why")
	assert.Equal(t, "6 → 1", p.Text(".row:nth-child(2) .binary"))
	assert.Contains(t, p.Text("#coach"), "this is the endgame")
	assert.Equal(t, "0", p.Count(".sum"), "the nim-sum does not decide a misère endgame")
	p.do(chromedp.KeyEvent(kb.ArrowDown + kb.ArrowRight))
	assert.Equal(t, "Take 5 from row 2", p.Text("#take"))
	p.do(chromedp.KeyEvent("3"))
	assert.Contains(t, p.Text("#not-allowed"), "Try 2 or 5.")
	p.do(chromedp.KeyEvent("5"))
	assert.Empty(t, p.Text("#not-allowed"))
	p.click(".row:nth-child(2) .stick:nth-child(3)")
	assert.Equal(t, "You take 5 sticks from row 2.", p.Text("#moves li"))
	assert.Equal(t, "No move is left under these rules. You made the last move.", p.Text("#latest"))

	p.choose(map[string]string{"piles": "1 1"})
	assert.Contains(t, p.Text("#refusal"), "has no move")
	p.Click("#cancel")
	p.choose(map[string]string{"piles": "100", "takes": "squares"})
	p.Click(".counter input")
	p.do(chromedp.KeyEvent("8"))
	assert.Equal(t, "You cannot take 8 from this row. Try 4 or 9.", p.Text("#not-allowed"))
	p.do(chromedp.KeyEvent(kb.Enter))
	assert.Equal(t, "0", p.Count("#moves li"))
	p.do(chromedp.KeyEvent("1" + kb.Enter))
	assert.Equal(t, "You take 81 sticks from row 1.", p.Text("#moves li"))
}

func TestAStopAndARestartAreToldAsSuch(t *testing.T) {
	t.Parallel()
	p := startPlay(t, cli.Nimarena, "play", "greedy")
	p.take(1, 1)
	p.stop()
	p.click("#undo")
	assert.Contains(t, p.Text("#problem"), "has stopped")
	assert.NotContains(t, p.Text("main"), "taken back")

	address, err := url.Parse(p.address)
	require.NoError(t, err)
	p.serve(cli.Nimarena, "play", "mcts:sims=5", "--port", address.Port())
	p.take(2, 1)
	assert.Contains(t, p.Text("#problem"), "started again")
	p.openDialog("#anew")
	assert.Contains(t, p.Text("#opponent :checked"), "MCTS:sims=5")
	p.click("#start")
	assert.Equal(t, "You 0 : 0 MCTS:sims=5", p.Text("#score"))
	assert.Empty(t, p.Text("#problem"))
}

func TestANewGameWhileABotMoves(t *testing.T) {
	t.Parallel()
	const slow = "import time\ndef move(state):\n    time.sleep(1)\n    return [state[0] - 1]\n"
	first, second := writeBot(t, t.TempDir(), slow), writeBot(t, t.TempDir(), slow)
	p := startPlay(t, cli.Nimarena, "play", first, second, "9", "--move-time", "1m")
	assert.NotEqual(t, "You 0 : 0 bot.py", p.Text("#score"), "two bots of one name are told apart")
	p.Click(".stick")
	p.openDialog("#change")
	assert.NotEqual(t, p.Text("#opponent option"), p.Text("#opponent option + option"))
	assert.Equal(t, "End it and start", p.Text("#start"))
	p.Click("#start")
	p.Await(`!document.getElementById("setup").open`)
	p.do()
	assert.Equal(t, "9", p.Count(".stick"))
}

func TestABotStaysUntilItIsEdited(t *testing.T) {
	t.Parallel()
	const counter = "moves = 0\ndef move(state):\n    global moves\n    moves += 1\n    return [state[0] - moves]\n"
	dir := t.TempDir()
	p := startPlay(t, cli.Nimarena, "play", writeBot(t, dir, counter), "9", "--second", "--move-time", "1m")
	p.take(1, 1)
	p.click("#undo")
	p.take(1, 8)
	require.NoError(t, os.WriteFile(filepath.Join(dir, "learned.json"), []byte("{}"), 0o600))
	p.click("#again")
	assert.Equal(t, "6", p.Count(".stick"), "it remembers its two moves, and saving its data is no edit")
	p.take(1, 6)

	writeBot(t, dir, "def move(state:\n")
	p.click("#again")
	assert.Contains(t, p.Text("#problem"), "SyntaxError")
	writeBot(t, dir, counter+"def game_over(won, state):\n    raise KeyError('oops')\n")
	p.click("#again")
	assert.Equal(t, "8", p.Count(".stick"), "the edited bot starts afresh")
	p.take(1, 8)
	p.click("#again")
	assert.Regexp(t, "forfeits.*game_over.*KeyError", p.Text("#latest"))
}

func TestABotsForfeitIsShown(t *testing.T) {
	t.Parallel()
	bot := writeBot(t, t.TempDir(), "def move(state):\n    print('<i>thinking\\n' * 50)\n    return 1 // 0\n")
	p := startPlay(t, humanVsMyPlayer(), "--player", bot, "--second", "--move-time", "1m")
	assert.Equal(t, "You win!", p.Text("#turn"))
	assert.Contains(t, p.Text("#latest"), "ZeroDivisionError")
	assert.Contains(t, p.Text("#coach pre"), "<i>thinking")
	assert.Equal(t, "true", p.Eval(`(e => e.scrollTop > 0 && e.scrollTop + e.clientHeight >= e.scrollHeight - 1)(
		document.querySelector("#coach pre"))`), "the traceback, at the end, is in view")
	assert.Contains(t, p.Text("#coach"), "before your first move")
}

func humanVsHuman() command.Program {
	game := play.NewGameForTwo("")
	game.Piles = []int{3, 3, 3}
	return game.Program(game.EachOther)
}

func humanVsMyPlayer() command.Program {
	game := play.NewGame("")
	game.AddPlayerFlags()
	return game.Program(func(ctx context.Context) error {
		return game.Against(ctx, func() players.NimPlayer { return players.NewMyPlayer() })
	})
}
