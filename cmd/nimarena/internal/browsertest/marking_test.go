package browsertest

import (
	"fmt"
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
	"github.com/nimarena/nimarena/internal/testkit"
)

// A markingPage is a tab on a graded class of three: Ann and Cy have the same program.
type markingPage struct {
	*Tab
	dir     string
	address string
	stop    func()
}

const oneManualLine = "rubric: [{check: compiles, points: 80}, {manual: Style, points: 20}]"

func startMarking(t *testing.T) *markingPage {
	t.Helper()
	return startMarkingBy(t, oneManualLine)
}

// startMarkingBy grades by the given end of a course file. Bo is late, by a time that is not known.
func startMarkingBy(t *testing.T, rubric string) *markingPage {
	t.Helper()
	testkit.NeedProgram(t, "python3")
	p := &markingPage{Tab: newTab(t), dir: t.TempDir()}
	program := "def count(rows):\n" + strings.Repeat("    rows = [size - 1 for size in rows if size > 1]\n", 6)
	for name, text := range map[string]string{
		"course.yaml":            "version: 1\ninclude: given\n" + rubric,
		"export.csv":             "Student,ID,Section,Nim (8)\nAnn <b>Lee</b>,1,A,\nBo,2,A,\nCy,3,A,\n",
		"given/rules.py":         "LIMIT = 3\n",
		"dl/ann_1_1_nim.py":      program + "# <img src=x onerror=alert(1)>\n",
		"dl/ann_1_2_rules.py":    "LIMIT = 3\n",
		"dl/ann_1_3_zreadme.pdf": "%PDF-1.4",
		"dl/ann_1_4_readme.txt":  "Mine.",
		"dl/ann_1_5_table.txt":   strings.Repeat("1 ", 1<<20),
		"given/answers.txt":      "Why?\n",
		"dl/ann_1_8_answers.txt": "Why?\nBecause.\n",
		"dl/bo_LATE_2_6_nim.py":  "x = 1\n",
		"dl/cy_3_7_nim.py":       strings.ReplaceAll(program, "rows", "piles"),
	} {
		p.write(name, text)
	}
	in := func(name string) string { return filepath.Join(p.dir, name) }
	require.Zero(t, command.Run(t.Context(), cli.Nimarena, []string{
		"grade", in("dl"), "--out", in("out"), "--course", in("course.yaml"), "--gradebook", in("export.csv"),
		"--html", in("page.html"), "--no-sandbox",
	}, nil, t.Output(), t.Output()))
	p.address, p.stop = serve(t, cli.Nimarena, "mark", in("out"))
	p.open()
	return p
}

func (p *markingPage) open() {
	p.Do(chromedp.EmulateViewport(1280, 800), chromedp.Navigate(p.address))
	p.Await(`document.querySelector("main").ariaBusy === "false" && document.activeElement.name === "Style"`)
}

func (p *markingPage) write(name, text string) {
	path := filepath.Join(p.dir, name)
	require.NoError(p, os.MkdirAll(filepath.Dir(path), 0o777))
	require.NoError(p, os.WriteFile(path, []byte(text), 0o666))
}

func (p *markingPage) read(name string) string {
	data, err := os.ReadFile(filepath.Join(p.dir, name))
	require.NoError(p, err)
	return string(data)
}

func (p *markingPage) awaitText(selector, text string) {
	p.Helper()
	p.Await(fmt.Sprintf("document.querySelector(%q).textContent.includes(%q)", selector, text))
}

func (p *markingPage) value(column string) string {
	return p.Eval(fmt.Sprintf("document.querySelector('#marks').elements[%q].value", column))
}

// enter types keys, and waits until all that they have changed is saved.
func (p *markingPage) enter(keys string) {
	p.Helper()
	p.Do(chromedp.KeyEvent(keys))
	p.awaitText("#saved", "Everything is saved")
}

// move presses a key that leads to another student, and waits for that student.
func (p *markingPage) move(modifier chromedp.Modifier, key, name string) {
	p.Helper()
	p.press(modifier, key)
	p.awaitText("#name", name)
}

// press types with a modifier key held.
func (p *markingPage) press(modifier chromedp.Modifier, key string) {
	p.Do(chromedp.KeyEvent(key, chromedp.KeyModifiers(modifier)))
}

func TestAClassIsMarkedFromTheKeyboard(t *testing.T) {
	t.Parallel()
	p := startMarking(t)
	p.awaitText("#files", "Too large")
	assert.Equal(t, "readme.txt,nim.py,answers.txt,table.txt,zreadme.pdf", p.Eval(`[...document.querySelectorAll("h3")].map(h => h.textContent)`))
	assert.Contains(t, p.Text("#files"), "not a text file")
	assert.Equal(t, "def", p.Text(".keyword"))
	assert.Equal(t, "Ann <b>Lee</b> (canvas:1)", p.Text("#name"))
	assert.Equal(t, "0", p.Count("main img, main b"))

	p.Click("#same button")
	p.awaitText("#other", "Cy: nim.py")
	assert.True(t, p.Shows("#files h3") && p.Shows("#other h3"))
	p.Click("[name=Style]")

	p.Do(chromedp.KeyEvent("12" + kb.Enter + "- Name your variables."))
	p.press(chromedp.ModifierCtrl, kb.Enter)
	p.awaitText("#left", "2 unmarked")
	p.awaitText("#earlier", "Name your variables")
	p.Do(chromedp.KeyEvent("7,5"))
	p.press(chromedp.ModifierAlt, "1")
	p.press(chromedp.ModifierCtrl, kb.Enter)
	p.awaitText("#name", "Cy")
	p.Do(chromedp.KeyEvent("20")) // full marks are saved with no further key
	p.awaitText("#left", "0 unmarked")
	p.awaitText("#saved", "Everything is saved")
	assert.Contains(t, p.read("out/gradebook.csv"), ",1,A,92.00\nBo,2,A,87.50\nCy,3,A,100.00\n")
	assert.Contains(t, p.read("out/marks.csv"), "canvas:2,Bo,\"7,5\",,,,'- Name your variables.")
	assert.Contains(t, p.read("out/feedback/bo.txt"), "\n- Name your variables.")
	assert.NotContains(t, p.read("out/feedback/cy.txt"), "canvas:1", "same_as never reaches a student")

	p.Do(chromedp.Reload())
	p.awaitText("#score", "100 of 100")
	assert.Equal(t, "20", p.Eval(`document.querySelector("[name=Style]").value`))
}

func TestAFailedSaveIsPlainToSee(t *testing.T) {
	t.Parallel()
	p := startMarking(t)
	before := p.read("out/marks.csv")
	p.Do(chromedp.KeyEvent("25"))
	p.press(chromedp.ModifierAlt, kb.ArrowDown)
	p.awaitText("#problems", "Not saved: Style for Ann")
	assert.Contains(t, p.Text("#problems"), "25 is over the 20 points")
	assert.Equal(t, before, p.read("out/marks.csv"))
	p.Click("#problems button:last-child")
	p.awaitText("#saved", "Everything is saved")

	p.stop()
	p.Click("[name=comment]")
	p.Do(chromedp.KeyEvent("Good."))
	p.awaitText("#problems", "Not saved: comment for Bo. nimarena mark does not answer")
	assert.True(t, p.Shows("#problems"))
	assert.Equal(t, "Good.", p.Eval(`document.querySelector("[name=comment]").value`))
}

func TestAnEditMadeElsewhereIsNotOverwritten(t *testing.T) {
	t.Parallel()
	first := startMarking(t)
	second := &markingPage{Tab: newTab(t), address: first.address}
	second.open()
	second.Do(chromedp.KeyEvent("5" + kb.Enter))
	second.awaitText("#score", "85 of 100")
	first.write("out/marks.csv", strings.Replace(first.read("out/marks.csv"), "Bo,,", "Bo,3,", 1))

	first.Do(chromedp.KeyEvent("9" + kb.Enter))
	first.awaitText("#problems", `marks.csv now has "5"`)
	assert.Contains(t, first.read("out/marks.csv"), "</b>,5,")
	first.Click("#problems button")
	first.awaitText("#score", "89 of 100")
	assert.Contains(t, first.read("out/gradebook.csv"), ",1,A,89.00\nBo,2,A,83.00\n")

	first.Do(chromedp.Focus(chromedp.CSS("#filter")), chromedp.KeyEvent("u"))
	first.awaitText("#name", "Cy")
	assert.Equal(t, "1", first.Count("#students option"))
}

func TestTheGradePageShowsWhatChangedAScore(t *testing.T) {
	t.Parallel()
	testkit.NeedProgram(t, "python3")
	p := &markingPage{Tab: newTab(t), dir: t.TempDir()}
	const normalPlay = "def move(s):\n i = s.index(max(s))\n s[i] = min(min(s), s[i] - 1)\n return s\n"
	p.write("dl/ann_LATE_1_1_bot.py", normalPlay)
	p.write("dl/bo_2_2_bot.py", normalPlay)
	p.write("course.yaml", "version: 1\nboards: [[4, 4]]\nlate_penalty: 0.5\nrubric: [{check: legal, points: 40}]\noverrides: {bo: {score: 30}}")
	p.Open(write(t, "grade", filepath.Join(p.dir, "dl"), "--course", filepath.Join(p.dir, "course.yaml"),
		"--out", filepath.Join(p.dir, "out"), "--no-sandbox"))
	for _, want := range []string{"Score of 40", "20late, −20", "30override", "normal-play: it plays as if whoever makes the last move wins"} {
		assert.Contains(t, p.Text("#grades"), want)
	}
	assert.Contains(t, p.Text("#statistics"), "the median is 25 of 40")
	assert.Equal(t, "13", p.Count("#statistics meter"), "11 bars of scores, a line of the rubric and a diagnosis")
}
