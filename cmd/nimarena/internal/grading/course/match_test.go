package course

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/nimarena/nimarena/internal/prose"
)

func TestTextMatchesAsAReaderWouldJudgeIt(t *testing.T) {
	for _, c := range []struct {
		expected    string
		same, other []string
	}{
		{"Bo wins.", []string{"Bo wins!", "BO  WINS", "Bo wins!!!", "Bo wins…", "Bo wins, well done"},
			[]string{"Bob wins.", "Jumbo wins.", "Bo winsome."}},
		{"Game over. Ann wins", []string{"Game over!\nAnn wins", "Game over.Ann wins"}, []string{"Game over. Bo wins"}},
		{"valid", []string{"Sticks\nValid", "validated"}, []string{"Invalid", "In\x1b[1mvalid"}},
		{"It's over, Zoé", []string{
			"It’s over, Zoé", "It's over, Zoe\u0301", "\x1bcIt's over, Zoé", "\x1b[?25lIt's over, Zoé",
			"Wait\x1b[2J\x1b[HIt's \x1b[38;5;1mov\x1b[0mer, Zoé", "\x1b]0;Nim\aIt's\u00a0over, Zoé", "\fIt's over, Z\u200doé",
			"\x1b(BIt's over, Zoé",
		}, []string{"It's over, Zoe"}},
		{`"Ann" - 2`, []string{"“Ann” – ２"}, nil},
		{"Rounds: 3", []string{"Rounds: 3.", "Rounds:3.00", "Rounds: 03", "Rounds: 3, 4"},
			[]string{"Rounds: 31", "Rounds: 3.5", "Rounds: -3", "Rounds: 3,000", "Rounds: .3"}},
		{"5", []string{"rows 1-5", "No.5", "4,5,6", "wait...5"}, []string{"15", "0.5", "5.5", "won -5", "50"}},
		{"1000", []string{"1,000"}, []string{"1, 000"}},
		{"3.5", []string{"3.50"}, []string{"3.55", "3 5", "35", "3. 5"}},
		{"Row 3: | |", []string{"Row 3: ||", "Row 3: | |\n| |"}, []string{"Row 3: |", "Row 3: | | |"}},
		{"?", []string{"Again?"}, []string{"Again."}},
	} {
		for _, output := range c.same {
			assert.Equal(t, -1, firstMissing(prose.Safe(output), []string{c.expected}), "%q in %q", c.expected, output)
		}
		for _, output := range c.other {
			assert.Zero(t, firstMissing(prose.Safe(output), []string{c.expected}), "%q in %q", c.expected, output)
		}
	}
}

func FuzzATextIsFoundInItself(f *testing.F) {
	f.Add("Bo wins in 1,000.50 rounds -3!")
	f.Add("\x1b[1m| |…")
	f.Fuzz(func(t *testing.T, text string) {
		text = prose.Safe(text)
		if p := patternOf(text); len(p.tokens) > 0 && !p.tokens[0].inWord {
			assert.Equal(t, -1, firstMissing(text, []string{text}))
		}
	})
}

func TestOnlyAWholeSentenceIsRejected(t *testing.T) {
	rejected := []string{"Bo wins", " "}
	for _, output := range []string{
		"Bo wins", "Row 3:\nBO WINS.\nRounds: 3", "Ann wins! Bo wins!", "Bo wins. Well done", "Row 3:\n*** Bo wins *** \n3",
		"\x1b[1mBo\x1b[0m wins 🎉", "Bo wins: 0\nBo wins",
	} {
		assert.Equal(t, rejected[:1], sentencesFound(prose.Safe(output), rejected), output)
	}
	for _, output := range []string{
		"", "Ann wins", "Bo wins: 0", "Bo wins = 0", "Bo wins ... 0", "Bo wins:\n0", "Bo\nWins: 0", "Bo wins next time!",
		"If Ann takes the last stick, Bo wins.", "Ann resigns -> Bo wins", "Jumbo wins", "Bo wins? No.",
	} {
		assert.Empty(t, sentencesFound(prose.Safe(output), rejected), output)
	}
}
