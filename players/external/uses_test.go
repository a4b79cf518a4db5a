package external_test

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nimarena/nimarena/players/external"
)

func TestAUseIsFollowedThroughOtherCode(t *testing.T) {
	course := folderOf(t,
		"genius.py", "def best(s): return s",
		"hints.py", "from genius import best as b\ndef hint(s): return b(s)",
		"game.py", "import hints\ndef go(s):\n    return hints.hint(s)\ndef legal(s): return s\n"+
			"if __name__ == '__main__': go([1])",
		"genius.js", "exports.best = (s) => s;",
		"game.js", "const g = require('./genius');\nfunction go(s) { return g.best(s); }\n"+
			"function legal(s) { return s; }\nmodule.exports = { go, legal };",
		"Genius.java", "class Genius { static int[] best(int[] s) { return s; } }",
		"Game.java", "class Game { static int[] go(int[] s) { return Genius.best(s); } }",
		"Rules.java", "class Rules { static int[] legal(int[] s) { return s; } }",
	).Folder
	java := func(body string) []string {
		return []string{"A.java", "class A { public int[] move(int[] s) throws Exception { " + body + " } }"}
	}
	goModule := func(call string) []string {
		return []string{"a.go", "package a\nimport \"hw/game\"\nfunc Move(s []int) []int { return game." + call + "(s) }",
			"go.mod", "module hw\ngo 1.21", "genius/g.go", "package genius\nfunc Best(s []int) []int { return s }",
			"game/game.go", "package game\nimport (\n\tg \"hw/genius\"\n)\nfunc Go(s []int) []int { return g.Best(s) }\n" +
				"func Legal(s []int) []int { return s }"}
	}

	const certain, none = "certain", "none"
	for _, c := range []struct {
		files []string
		want  string // or what the use goes through
	}{
		{[]string{"a.py", "import game\ndef move(s): return game.go(s)"}, "hints.py"},
		{[]string{"a.py", "from game import *\ndef move(s): return go(s)"}, "hints.py"},
		{[]string{"a.py", "import game\ndef move(s): return game.legal(s)"}, none},
		{[]string{"a.py", "import game\ndef move(s): pass\nif __name__ == '__main__': game.go([1])"}, none},
		{[]string{"a.py", "import importlib\ndef move(s): return importlib.import_module('gen' + 'ius').best(s)"}, "importlib"},
		{[]string{"a.py", "import mine\ndef move(s): return mine.best(s)", "mine.py", "def best(s): return s # mine"}, certain},
		{[]string{"a.js", "const game = require('game');\nfunction move(s) { return game.go(s); }"}, "game.js"},
		{[]string{"a.js", "const game = require('game');\nfunction move(s) { return game.legal(s); }"}, none},
		{[]string{"a.js", "function move(s) { return require('gen' + 'ius').best(s); }"}, "computed.require"},
		{java("return Game.go(s);"), "Game.java"},
		{java("return Rules.legal(s);"), none},
		{java(`Class.forName("Gen" + s.length); return s;`), "java.lang.Class.forName"},
		{goModule("Go"), "game.go"},
		{goModule("Legal"), none},
	} {
		t.Run(c.files[1], func(t *testing.T) {
			t.Parallel()
			needsLanguage(t, c.files[0])
			path := save(t, c.files...)
			program := build(t, external.Options{Include: []string{course}}, external.Source{Path: path, Folder: filepath.Dir(path)})
			use, err := program.FindUse(t.Context(), "genius", "Genius")
			require.NoError(t, err)

			got := use.Through
			if use.Name == "" {
				got = none
			} else if got == "" {
				got = certain
			}
			assert.Equal(t, c.want, got)
		})
	}
}
