package browsertest

import (
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/cli"
)

func TestAClickNeverTakesOtherThanTheButtonSays(t *testing.T) {
	t.Parallel()
	p := startPlay(t, cli.Nimarena, "play", "genius", "1", "1", "6")
	p.click("#hint")
	assert.Equal(t, "Take 5 from row 3", p.Text("#take"))

	p.click(".row:nth-child(3) .stick")
	assert.Equal(t, "0", p.Count("#moves li"))
	assert.Equal(t, "1", p.Count(".chosen"))
	assert.Equal(t, "Take 1 from row 3", p.Text("#take"))
	p.click(".row:nth-child(3) .stick")
	assert.Equal(t, "You take 1 stick from row 3.", p.Text("#moves li"))
}

func TestARestingMouseNeedsOneClick(t *testing.T) {
	t.Parallel()
	p := startPlay(t, cli.Nimarena, "play", "take-one", "5", "5")
	p.Click(".stick")
	p.Point(".row:nth-child(2) .stick:nth-child(2)")
	p.do()
	assert.Equal(t, "2", p.Count(".pointed"))
	p.do(chromedp.MouseClickXY(p.mouse[0], p.mouse[1]))
	assert.Equal(t, "You take 2 sticks from row 2.", p.Text("#moves li:nth-child(3)"))
}

func TestASecondTapLeavesTheResult(t *testing.T) {
	t.Parallel()
	p := startPlay(t, cli.Nimarena, "play", "genius", "2")

	// The page itself taps, soon after the button appears, so that the test does not depend on the machine's speed.
	p.Eval(`new MutationObserver((_, observer) => {
		if (again.hidden) return;
		observer.disconnect();
		setTimeout(() => { again.click(); window.tapped = true }, 300);
	}).observe(again, {attributes: true})`)
	p.take(1, 2)
	p.Await("window.tapped")
	p.do()
	assert.Equal(t, "Genius wins!", p.Text("#turn"))
	p.click("#again")
	assert.Equal(t, "Your move", p.Text("#turn"))
}

func TestTheScoreFollowsThePeople(t *testing.T) {
	t.Parallel()
	p := startPlay(t, humanVsHuman())
	p.choose(map[string]string{"piles": "1", "name0": "Ann", "name1": "Bo"})
	p.take(1, 1)
	assert.Equal(t, "Ann 0 : 1 Bo", p.Text("#score"))

	p.choose(map[string]string{"name0": "Bo", "name1": "Ann"})
	assert.Equal(t, "Bo 1 : 0 Ann", p.Text("#score"))
	p.take(1, 1)
	p.choose(map[string]string{"second": "true"})
	assert.Equal(t, "Bo 1 : 1 Ann", p.Text("#score"))
	p.choose(map[string]string{"name0": "Cy"})
	assert.Equal(t, "Cy 0 : 0 Ann", p.Text("#score"))
}

func TestARowStaysOnOneLineOnAPhone(t *testing.T) {
	t.Parallel()
	p := startPlay(t, cli.Nimarena, "play", "genius", "7", "5", "--takes", "1,3,4", "--normal")
	const onOneLine = `[...document.querySelectorAll(".sticks")].every(row =>
		row.firstChild.offsetTop === row.lastChild.offsetTop && row.firstChild.offsetWidth >= 18)`
	p.click("#why")
	assert.Equal(t, "true", p.Eval(onOneLine))
	p.choose(map[string]string{"piles": "7 9 12"})
	assert.Equal(t, "true", p.Eval(onOneLine))
}
