package browsertest

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/cli"
	"github.com/nimarena/nimarena/internal/testkit"
)

// comeBack does what the browser does when the instructor turns to the page from another window.
func (p *markingPage) comeBack() { p.Eval(`dispatchEvent(new Event("focus"))`) }

func TestASpreadsheetThatWasOpenAllAlong(t *testing.T) {
	t.Parallel()
	p := startMarking(t)
	old := p.read("out/marks.csv")
	p.enter("12" + kb.Enter + "Good.")
	p.move(chromedp.ModifierCtrl, kb.Enter, "Bo")
	p.enter("9" + kb.Enter)

	p.write("out/marks.csv", strings.NewReplacer("Bo,,", "Bo,3,", "Cy,,", "Cy,4,").Replace(old))
	p.comeBack()
	p.awaitText("#problems", `The saved one is "9", and an older copy of marks.csv has "3".`)
	assert.Contains(t, p.Text("#problems"), "put back these newer marks")
	assert.NotContains(t, p.Text("#saved"), "Everything is saved")
	assert.Contains(t, p.read("out/marks.csv"), "</b>,12,,,,Good.")
	p.Click("#problems button:last-child")
	p.awaitText("#score", "83 of 100")
	p.awaitText("#saved", "Everything is saved")

	// The page never sees this last edit.
	p.write("out/marks.csv", strings.Replace(p.read("out/marks.csv"), "Cy,4,", "Cy,7,", 1))
	p.stop()
	assert.Contains(t, p.read("out/gradebook.csv"), ",1,A,92.00\nBo,2,A,83.00\nCy,3,A,87.00\n")
	assert.Contains(t, p.read("out/feedback/cy.txt"), "Score: 87 of 100")
	assert.Contains(t, p.read("page.html"), "Score: 87 of 100")
	assert.NotContains(t, p.read("page.html"), "in the last run")
}

func TestAHalfTypedNumberIsNotSaved(t *testing.T) {
	t.Parallel()
	p := startMarking(t)
	p.enter("15" + kb.Enter)
	p.Click("[name=Style]")
	p.Do(chromedp.KeyEvent("2"))
	time.Sleep(time.Second) // longer than the pause after which a comment is saved
	assert.Contains(t, p.Text("#saved"), "Press Enter to save")

	p.Do(chromedp.KeyEvent("5" + kb.Enter))
	p.awaitText("#problems", "25 is over the 20 points")
	assert.Contains(t, p.read("out/marks.csv"), "</b>,15,")
	p.Click("[name=Style]")
	p.enter(kb.Escape)
	assert.Equal(t, "15", p.value("Style"))
}

func TestWorkTypedWhileTheCommandIsStoppedIsSavedLater(t *testing.T) {
	t.Parallel()
	p := startMarking(t)
	restart := func() {
		address, stop := serve(t, cli.Nimarena, "mark", filepath.Join(p.dir, "out"))
		require.Equal(t, p.address, address)
		p.stop = stop
	}

	p.stop()
	p.Do(chromedp.KeyEvent("12" + kb.Enter + "Good."))
	p.awaitText("#problems", "Not saved: comment")
	restart()
	p.comeBack()
	p.awaitText("#saved", "Everything is saved")
	assert.Contains(t, p.read("out/marks.csv"), "</b>,12,,,,Good.")

	// A page that is loaded anew has the work too.
	p.stop()
	p.Do(chromedp.KeyEvent(" Very."))
	p.awaitText("#problems", "Not saved: comment")
	restart()
	p.Eval(`void document.body.replaceChildren(Object.assign(document.createElement("a"), {href: "./", target: "_blank", text: "Open"}))`)
	p.Click("a")
	assert.Eventually(t, func() bool { return strings.Contains(p.read("out/marks.csv"), "Good. Very.") },
		time.Minute, 50*time.Millisecond)
}

func TestAnOlderCopyThatLibreOfficeSaved(t *testing.T) {
	t.Parallel()
	office := testkit.NeedProgram(t, "soffice|libreoffice")
	p := startMarking(t)
	const comment = `=Très "bien", Ann`
	p.enter("7.50" + kb.Enter + comment + kb.Enter + "- Second line.")
	p.write("copy/marks.csv", strings.Replace(p.read("out/marks.csv"), "Cy,,", "Cy,4,", 1))

	p.enter(" More.")
	p.Click("[name=Style]")
	p.enter("12" + kb.Enter)
	p.move(chromedp.ModifierCtrl, kb.Enter, "Bo")
	p.enter("9" + kb.Enter)

	const commaQuoteUTF8 = "Text - txt - csv (StarCalc):44,34,76"
	cmd := exec.CommandContext(t.Context(), office, "-env:UserInstallation=file://"+filepath.ToSlash(t.TempDir()),
		"--headless", "--infilter="+commaQuoteUTF8, "--convert-to", "csv:"+commaQuoteUTF8, "--outdir", "out", "copy/marks.csv")
	cmd.Dir = p.dir
	output, err := cmd.CombinedOutput()
	require.NoError(t, err, string(output))
	require.Contains(t, p.read("out/marks.csv"), ",7.5,", "LibreOffice has written the older copy in its own way")

	p.comeBack()
	p.awaitText("#left", "0 unmarked")
	assert.NotContains(t, p.Text("#problems"), "two places")
	assert.Contains(t, p.read("out/gradebook.csv"), ",1,A,92.00\nBo,2,A,89.00\nCy,3,A,84.00\n")
	assert.Contains(t, p.read("out/feedback/ann.txt"), comment+"\n- Second line. More.")
}
