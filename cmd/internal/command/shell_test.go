package command

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestQuoting(t *testing.T) {
	for _, c := range []struct{ word, posix, windows string }{
		{"--move-time", "--move-time", "--move-time"},
		{"mcts:sims=5", "mcts:sims=5", "mcts:sims=5"},
		{"./Zoë.py", "./Zoë.py", "./Zoë.py"},
		{`C:\nim\bot.py`, `'C:\nim\bot.py'`, `C:\nim\bot.py`},
		{`my bots\`, `'my bots\'`, `"my bots\\"`},
		{"", "''", `""`},
		{"1,2,3", "1,2,3", `"1,2,3"`},
		{"-a.py", "-a.py", `"-a.py"`},
		{"#1", "'#1'", `"#1"`},
		{"O'Neil&Co", `'O'\''Neil&Co'`, `"O'Neil&Co"`},
		{"Bot().play(piles)", "'Bot().play(piles)'", `"Bot().play(piles)"`},
		{`f("$x")`, `'f("$x")'`, "\"f(\"\"`$x\"\")\""},
		{"`a “b”", "'`a “b”'", "\"``a `“b`”\""},
	} {
		assert.Equal(t, c.posix, quotePOSIX(c.word))
		assert.Equal(t, c.windows, quoteWindows(c.word))
	}
}
