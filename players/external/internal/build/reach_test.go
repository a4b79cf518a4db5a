package build

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func FuzzReach(f *testing.F) {
	f.Add("import (\n\tg \"hw/genius\"\n)\nfunc (t *T) Go() { g.Best() }", "Go T")
	f.Add("from genius import *\ndef go(s): return best(s)", "go")
	f.Fuzz(func(t *testing.T, source, used string) {
		code := Code{"game.go": source, "game.py": source}
		if name, file := code.Reach(WordsOf("game"), WordsOf(used), []string{"genius"}); name != "" {
			require.Contains(t, code[file], "genius")
		}
	})
}
