package browsertest

import (
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTypingReplacesAMark(t *testing.T) {
	t.Parallel()
	p := startMarkingBy(t, "late_per_day: 0.1\n"+
		"rubric: [{check: compiles, points: 70}, {manual: Style, points: 20}, {manual: Tests, points: 10}]")
	p.enter("20" + kb.Enter + "1" + kb.Enter)
	p.move(chromedp.ModifierAlt, kb.ArrowDown, "Bo")
	p.enter("20" + kb.Enter + "10" + kb.Enter)
	p.move(chromedp.ModifierAlt, kb.ArrowUp, "Ann")
	p.enter(kb.Enter + "0" + kb.Enter)
	assert.Equal(t, "90 of 100", p.Text("#score"))

	// Bo lacks only his late days, so the cursor goes there.
	p.move(chromedp.ModifierCtrl, kb.Enter, "Bo")
	assert.Equal(t, "late_days", p.Eval("document.activeElement.name"))
	p.enter("2" + kb.Enter)
	assert.Equal(t, "80 of 100", p.Text("#score"))

	p.Click("[name=adjust]")
	p.enter(kb.Enter + "0" + kb.Enter)
	assert.Equal(t, "100 of 100", p.Text("#score"))
	p.Click("[name=Tests]")
	p.enter("0" + kb.Enter)
	assert.Equal(t, "90 of 100", p.Text("#score"))
}

func TestTheFirstClickOnAProblemCounts(t *testing.T) {
	t.Parallel()
	p := startMarking(t)
	p.Do(chromedp.KeyEvent("25" + kb.Enter))
	p.awaitText("#problems", "25 is over the 20 points")
	p.Click("[name=Style]")
	p.Do(chromedp.KeyEvent("2"))
	p.Click("#problems button:last-child")
	p.awaitText("#saved", "Everything is saved")
	assert.Empty(t, p.value("Style"), "Discard mine saves nothing")

	p.Do(chromedp.KeyEvent("9"))
	p.write("out/marks.csv", strings.Replace(p.read("out/marks.csv"), "</b>,,", "</b>,5,", 1))
	p.Do(chromedp.KeyEvent(kb.Enter))
	p.awaitText("#problems", "Use mine")
	p.Do(chromedp.KeyEvent("A comment that is being typed"))
	p.Click("#problems button")
	p.awaitText("#score", "89 of 100")
}

func TestCopiesFilesAndKeysAreEasyToFind(t *testing.T) {
	t.Parallel()
	p := startMarking(t)
	assert.True(t, p.Shows(".keys"))

	path := p.Text("article:last-child samp")
	assert.Equal(t, "zreadme.pdf", filepath.Base(path))
	assert.FileExists(t, path)
	link := p.Eval(`document.querySelector("article:last-child a").href`)
	kind, body := get(t, link)
	assert.Equal(t, "application/pdf", kind)
	assert.Equal(t, "%PDF-1.4", body)
	kind, _ = get(t, strings.Replace(link, "zreadme.pdf", "nim.py", 1))
	assert.Equal(t, "application/octet-stream", kind, "a file that could hold markup is only downloaded")
	_, body = get(t, p.address+"open?file=../marks.csv")
	assert.Contains(t, body, "not found")

	p.Do(chromedp.Focus(chromedp.CSS("#filter")), chromedp.KeyEvent("c"))
	p.Await(`document.querySelectorAll("#students option").length === 2`)
	assert.Contains(t, p.Text("#students option"), "same program as Cy")

	// Each line of these programs fits into 80 characters, so no line wraps.
	p.Click("#same button")
	p.awaitText("#other", "Cy: nim.py")
	p.Eval(`document.querySelector("#other code").textContent = "x".repeat(80)`)
	assert.Equal(t, "true", p.Eval(`[...document.querySelectorAll("#reading code")].every(line => line.offsetHeight < 25)`))
	assert.Equal(t, "7", p.Count("#other code"))
	assert.Equal(t, "counter(line)", p.Eval(`getComputedStyle(document.querySelector("#other code"), "::before").content`))
	assert.True(t, p.Shows("#same button"))
}

func get(t *testing.T, address string) (contentType, body string) {
	t.Helper()
	response, err := http.Get(address)
	require.NoError(t, err)
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	return response.Header.Get("Content-Type"), string(data)
}

func TestPartnersAndCopiesOnBothPages(t *testing.T) {
	t.Parallel()
	p := startMarking(t)
	p.enter("12" + kb.Enter + "For Ann alone.")
	p.move(chromedp.ModifierAlt, kb.ArrowDown, "Bo")
	p.Click("[name=partner]")
	p.enter("canvas:1" + kb.Enter)
	assert.Contains(t, p.Text("#sharing"), "shares the submission of Ann <b>Lee</b>")
	assert.Equal(t, "12,,", p.Eval(`["Style", "comment", "override"].map(name => document.forms[0][name].placeholder)`))
	p.move(chromedp.ModifierAlt, kb.ArrowUp, "Ann")
	assert.Contains(t, p.Text("#sharing"), "Shares this submission and its marks with Bo.")
	p.move(chromedp.ModifierCtrl, kb.Enter, "Cy")
	p.enter("18" + kb.Enter)

	require.NoError(t, os.Remove(filepath.Join(p.dir, "page.html")))
	p.stop()
	p.Open(filepath.Join(p.dir, "page.html"))
	assert.NotContains(t, p.Text("body"), "in the last run")
	assert.Contains(t, p.Text("body"), "Of 2 submissions: 2 built.")
	assert.Contains(t, p.Text("#grades"), "same program as ann, bo")
	assert.NotContains(t, p.Text("#grades"), "canvas:")
	assert.Contains(t, p.Text("#marked"), "Style14 of 20")
	assert.NotContains(t, p.Text("#passed"), "Style")
}
