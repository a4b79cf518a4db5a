package page_test

import (
	"context"
	"fmt"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nimarena/nimarena/cmd/internal/cli"
	"github.com/nimarena/nimarena/cmd/internal/cli/command"
	"github.com/nimarena/nimarena/internal/needs"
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

// A tab fails its test on any console message, and on any request but for a page itself.
type tab struct {
	*testing.T
	ctx context.Context
}

func newTab(t *testing.T) tab {
	t.Helper()
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(needs.Program(t, "chromium|chromium-browser|google-chrome")),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true), chromedp.WSURLReadTimeout(2*time.Minute))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox) // Chromium does not start as root otherwise
	}
	var mu sync.Mutex
	var problems []string
	listen := func(event any) {
		mu.Lock()
		defer mu.Unlock()
		switch e := event.(type) {
		case *runtime.EventConsoleAPICalled, *runtime.EventExceptionThrown:
			problems = append(problems, fmt.Sprintf("%T", e))
		case *log.EventEntryAdded:
			problems = append(problems, e.Entry.Text)
		case *network.EventRequestWillBeSent:
			if !strings.HasSuffix(e.Request.URL, "/page.html") && !strings.HasPrefix(e.Request.URL, "data:") {
				problems = append(problems, "request for "+e.Request.URL)
			}
		}
	}
	browser, stopBrowser := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, closeTab := chromedp.NewContext(browser, chromedp.WithListener(listen))
	t.Cleanup(func() {
		closeTab()
		stopBrowser()
		mu.Lock()
		defer mu.Unlock()
		assert.Empty(t, problems)
	})
	return tab{t, ctx}
}

func (t tab) do(steps ...chromedp.Action[chromedp.Void]) {
	t.Helper()
	require.NoError(t, chromedp.Do(t.ctx, steps...))
}

func (t tab) eval(expression string) string {
	t.Helper()
	value, err := chromedp.Run(t.ctx, chromedp.Evaluate[string]("String("+expression+")"))
	require.NoError(t, err)
	return value
}

// open shows a page at a phone's width, where it must not scroll sideways.
func (t tab) open(path string) {
	t.Helper()
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}
	t.do(chromedp.EmulateViewport(360, 800), chromedp.Navigate(address.String()))
	assert.Equal(t, "true", t.eval("document.documentElement.scrollWidth <= innerWidth"))
}

func (t tab) text(selector string) string {
	t.Helper()
	return t.eval(fmt.Sprintf("document.querySelector(%q).textContent", selector))
}

func (t tab) count(selector string) string {
	t.Helper()
	return t.eval(fmt.Sprintf("document.querySelectorAll(%q).length", selector))
}

func TestPagesInABrowser(t *testing.T) {
	t.Setenv("NIMARENA_CACHE", t.TempDir())
	b := newTab(t)

	// The first of the replays is TakeOne letting 3 go, and Genius winning.
	b.open(write(t, "match", hostile+"=take-one", "genius", "--piles", "3", "--games", "1"))
	assert.Equal(t, hostile+" vs Genius", b.text("h1"))
	assert.Equal(t, "3", b.count("#board i:not(.taken)"))
	b.do(chromedp.Click("#next"))
	assert.Equal(t, "1", b.count("#board .taken"))
	assert.Contains(t, b.text("#status"), hostile+" takes 1 from row 1.✗ Mistake: take 2 from row 1 would have won.")
	b.do(chromedp.KeyEvent(kb.ArrowRight + kb.ArrowRight + kb.ArrowRight))
	assert.Contains(t, b.text("#status"), "Genius wins")
	b.do(chromedp.KeyEvent(kb.ArrowLeft))
	assert.Contains(t, b.text("#status"), "2. Genius takes 1")

	b.open(write(t, "tournament", hostile+"="+mine, "genius:skill=0.9", "random", "--max-take", "2"))
	assert.Contains(t, b.text("option"), "Forfeit: ")
	assert.Contains(t, b.text("details"), "the limit is 2")
	assert.Equal(t, "6", b.count(".heat td[class]"))

	b.open(write(t, "check", hostile+"="+mine, "--max-take", "2"))
	assert.Equal(t, "3", b.count(".board"))
	b.open(write(t, "train", "--out", filepath.Join(t.TempDir(), "model.json")))
	assert.Contains(t, b.text(".verdict"), "100.0%")

	class := t.TempDir()
	source, err := os.ReadFile(mine)
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(filepath.Join(class, "=cmd().go"), source, 0o600))
	require.NoError(t, os.WriteFile(filepath.Join(class, "essay.txt"), nil, 0o600))
	b.open(write(t, "grade", class, "--out", filepath.Join(t.TempDir(), "out"), "--no-sandbox"))
	for _, first := range []string{"essay.txt", "=cmd().go"} {
		b.do(chromedp.Click("#grades thead th:nth-child(7) button"))
		assert.Equal(t, first, b.text("#grades tbody th"))
	}
	b.do(chromedp.Click("#grades tbody a"))
	assert.Contains(t, b.text("details[open]"), "Flawless")

	b.open(hundredPlayers(t))
	assert.Equal(t, "9900", b.count(".heat td[class]"))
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
