// Package browsertest tests every page in Chromium. It has only tests, so no other build needs chromedp.
package browsertest

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nimarena/nimarena/internal/testkit"
)

// A Tab fails its test on any console message, and on any request but for a page itself or to loopback.
type Tab struct {
	*testing.T
	ctx   context.Context
	mouse [2]float64
}

var ownRequest = regexp.MustCompile(`/page\.html$|^data:|^http://127\.0\.0\.1:`)

func TestMain(m *testing.M) { testkit.RunWithOwnCache(m) }

// newTab starts a browser, or skips the test if there is none.
func newTab(t *testing.T) *Tab {
	t.Helper()
	program := testkit.NeedProgram(t, "chromium|chromium-browser|google-chrome")
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(program),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true),
		chromedp.WSURLReadTimeout(2*time.Minute))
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
			if !strings.Contains(e.Entry.Text, "ERR_CONNECTION_REFUSED") { // a test has stopped its server
				problems = append(problems, e.Entry.Text)
			}
		case *network.EventRequestWillBeSent:
			if !ownRequest.MatchString(e.Request.URL) {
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
	return &Tab{T: t, ctx: ctx}
}

// Do takes steps.
func (t *Tab) Do(steps ...chromedp.Action[chromedp.Void]) {
	t.Helper()
	require.NoError(t, chromedp.Do(t.ctx, steps...))
}

// Eval returns the value of an expression, as a string.
func (t *Tab) Eval(expression string) string {
	t.Helper()
	value, err := chromedp.Run(t.ctx, chromedp.Evaluate[string]("String("+expression+")"))
	require.NoError(t, err)
	return value
}

// Open shows a page at a phone's width, where it must not scroll sideways.
func (t *Tab) Open(path string) {
	t.Helper()
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}
	t.Do(chromedp.EmulateViewport(360, 800), chromedp.Navigate(address.String()))
	assert.Equal(t, "true", t.Eval("document.documentElement.scrollWidth <= innerWidth"))
}

// Text waits for an element that matches, and returns the text of the first.
func (t *Tab) Text(selector string) string {
	t.Helper()
	t.Await(fmt.Sprintf("document.querySelector(%q) !== null", selector))
	return t.Eval(fmt.Sprintf("document.querySelector(%q).textContent", selector))
}

// Count returns how many elements match.
func (t *Tab) Count(selector string) string {
	t.Helper()
	return t.Eval(fmt.Sprintf("document.querySelectorAll(%q).length", selector))
}

// Point moves the mouse in steps, as a hand does, to the middle of the first element that matches.
func (t *Tab) Point(selector string) {
	t.Helper()
	const steps = 15
	var to [2]float64
	middle := t.Eval(fmt.Sprintf(`(e => {
		e.scrollIntoView({block: "nearest"});
		const box = e.getBoundingClientRect();
		return (box.x + box.width/2) + " " + (box.y + box.height/2);
	})(document.querySelector(%q))`, selector))
	_, err := fmt.Sscan(middle, &to[0], &to[1])
	require.NoError(t, err)
	from := t.mouse
	for step := range steps {
		share := float64(step+1) / steps
		t.mouse = [2]float64{from[0] + share*(to[0]-from[0]), from[1] + share*(to[1]-from[1])}
		t.Do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, t.mouse[0], t.mouse[1]))
	}
}

// Click moves the mouse to an element, and clicks there.
func (t *Tab) Click(selector string) {
	t.Helper()
	t.Point(selector)
	t.Do(chromedp.MouseClickXY(t.mouse[0], t.mouse[1]))
}

// Shows reports whether all of the first element that matches is on the screen, with nothing over its middle.
func (t *Tab) Shows(selector string) bool {
	t.Helper()
	return t.Eval(fmt.Sprintf(`(e => {
		const box = e.getBoundingClientRect();
		return box.width > 0 && box.left >= 0 && box.top >= 0 && box.right <= innerWidth + 1 &&
			box.bottom <= innerHeight + 1 &&
			e.contains(document.elementFromPoint(box.x + box.width/2, box.y + box.height/2));
	})(document.querySelector(%q))`, selector)) == "true"
}

// Await waits until an expression is true.
func (t *Tab) Await(expression string) {
	t.Helper()
	for range 3000 {
		if t.Eval(expression) == "true" {
			return
		}
		time.Sleep(20 * time.Millisecond)
	}
	t.Fatalf("%s is still not true of: %s", expression, t.Text("body"))
}
