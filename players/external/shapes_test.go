package external_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
	"unicode/utf16"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nimarena/nimarena/internal/testkit"
	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/players/external"
)

// requireTakesOne requires a program to turn 0 4 into 0 3, or with one pile 4 into 3.
func requireTakesOne(t *testing.T, program *external.Program, state ...int) {
	t.Helper()
	p := program.New()
	defer p.Close()
	require.NoError(t, p.Prepare(t.Context(), players.Game{Rules: nim.Rules{MaxTake: 3}, Start: state}))
	next, err := p.MoveContext(t.Context(), state)
	require.NoError(t, err, p.RecentOutput())
	state[len(state)-1]--
	assert.Equal(t, state, next)
}

func TestCallsAndAnswers(t *testing.T) {
	for _, c := range []struct{ file, source, call, answer string }{
		{"a.py", "class P:\n def play(self, s): return [0, s[1] - 1]", "P().play(piles)", ""},
		{"a.py", "def f(s): s[1] -= 1", "f(piles)", "changed"},
		{"a.py", "def move(s): return 2, 1", "", "row1,count"},
		{"a.py", "def move(s): return 1, s[1] - 1", "", "row,left"},
		{"a.py", "class M:\n def __init__(s): s.take, s.row = 1.0, 1\ndef f(): return M()", "f()", "count,row"},
		{"a.py", "def f(n, m): return m - 2", "f(n, k)", "count"},
		{"A.java", "package p; public class A { int k; A(int k) { this.k = k; } private int f(int n) { return n - k + 2; } }", "new A(k).f(n)", "left"},
		{"A.java", "import java.util.*; class A { Map.Entry<Integer, Integer> f(int[] s) { return new AbstractMap.SimpleEntry<>(1, 1); } }", "f(piles)", "row,count"},
		{"A.java", "class A { static class M { int take = 1, row = 2 - 1; } static M f() { return new M(); } }", "f()", "count,row"},
		{"A.java", "public class A { public void move(int[] s) { s[1]--; } }", "", "changed"},
		{"a.js", "const f = (s) => ({ take: 1, fromRow: 1 });", "f(piles)", "count,row"},
		{"a.mjs", "function hidden(n) { return n - 1; }\nexport const x = 1;", "hidden(n)", "left"},
		{"a.go", "package main\nfunc f(s []int) (int, int, error) { return 1, 1, nil }", "f(piles)", "row,count"},
		{"a.go", "package main\ntype m struct{ n, row int }\nfunc f() *m { return &m{1, 1} }", "f()", "count,row"},
		{"a.go", "package main\nfunc f(s []int) { s[1]-- }", "f(piles)", "changed"},
	} {
		t.Run(c.file+" "+c.call+" "+c.answer, func(t *testing.T) {
			t.Parallel()
			needsLanguage(t, c.file)
			p := build(t, external.Options{Call: c.call, Answer: c.answer}, external.Source{Path: save(t, c.file, c.source)})
			if c.answer == "count" || c.answer == "left" {
				requireTakesOne(t, p, 4)
			} else {
				requireTakesOne(t, p, 0, 4)
			}
		})
	}
}

const skilledPython = `
def hint(piles):
    x = piles[0] ^ piles[1] ^ piles[2]
    wins = [(i, p ^ x) for i, p in enumerate(piles) if p ^ x < p]
    return wins[0] if wins else (piles.index(max(piles)), 0)
`

func TestTheBotIsFound(t *testing.T) {
	normal := &players.Game{Rules: nim.Rules{Normal: true}, Start: []int{3, 4, 5}}
	onePile := &players.Game{Rules: nim.Rules{Normal: true, MaxTake: 3}, Start: []int{21}}
	several := &players.Game{Start: []int{3, 4, 5}}
	for _, c := range []struct {
		file, source string
		game         *players.Game
		want         string
	}{
		{"a.py", `
import os
def weak(m, n): return 1
def size(n): return 0
def good(m, n): return n % (m + 1) or 1
def junk(n): open("junk.txt", "w"); os._exit(1)
def hang(n):
    while True: pass`, onePile, "good(k, n) count"},
		{"a.py", `
class Nim:
    def move(self, action):
        pile, count = action
class AI:
    def choose(self, s): return s.index(max(s)) + 1, 1`, several, "AI().choose(piles) row1,count"},
		{"a.py", skilledPython + "best_move = hint", normal, "best_move(piles) row,left"},
		{"a.py", "def computer_move(sticks, allowed): return max(t for t in allowed if t <= sticks)",
			&players.Game{Rules: nim.Rules{Takes: nim.NewTakeSet(1, 3, 4)}, Start: []int{21}}, "computer_move(n, takes) count"},
		{"A.java", `public class A { int k; A(int k) { this.k = k; }
			int choose(int n, java.util.Scanner in) { return Math.max(1, n % (k + 1)); } }`,
			onePile, "new A(k).choose(n, (java.util.Scanner) null) count"},
		{"a.js", "document.title = 1;\nconst turn = (h) => { h[h.indexOf(Math.max(...h))]--; };", several, "turn(piles) changed"},
	} {
		t.Run(c.want, func(t *testing.T) {
			t.Parallel()
			needsLanguage(t, c.file)
			path := save(t, c.file, c.source)
			guesses := build(t, external.Options{Game: c.game}, external.Source{Path: path}).Details().Guesses
			require.NotEmpty(t, guesses)
			assert.Equal(t, c.want, guesses[0].Call+" "+guesses[0].Answer)
			assert.NoFileExists(t, filepath.Join(path, "../junk.txt"))
		})
	}
}

func TestWhatIsNoBot(t *testing.T) {
	testkit.NeedProgram(t, "python3")
	for source, want := range map[string]string{
		"class Nim:\n def move(self, action): pile, count = action":                          `(?s)applies a move.*It has: Nim\(\).move\(action\)`,
		"import no_such\ndef move(s): return no_such.best(s)":                                `(?s)needs a module.*No module named 'no_such'`,
		"import no_such\ndef move(s): return -no_such.inf":                                   `(?s)needs a module.*No module named 'no_such'`,
		"from no_such import K\ndef move(s): s[0] -= K":                                      `(?s)needs a module.*No module named 'no_such'`,
		"from no_such import K\ndef move(s): return min(K, 2)":                               `(?s)needs a module.*No module named 'no_such'`,
		"from no_such import K\ndef move(s): return [K, 0, 0][K]":                            `(?s)needs a module.*No module named 'no_such'`,
		skilledPython + "def computer_move(piles): return piles.index(max(piles)), 1":        "More than one call",
		"def computer_move(piles): oops\ndef pick(piles): return piles.index(max(piles)), 1": `(?s)cannot tell which function.*NameError`,
		"1 / 0\ndef move(s): pass":                                                           "ZeroDivisionError",
	} {
		b := newBuilder(t, external.Options{Game: &players.Game{Start: []int{3, 4, 5}}})
		_, err := b.Build(t.Context(), external.Source{Path: save(t, "a.py", source)})
		require.ErrorAs(t, err, new(*external.BuildError), source)
		assert.Regexp(t, want, err.Error())
	}
}

func utf16File(text string) string {
	data := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(text)) {
		data = append(data, byte(unit), byte(unit>>8))
	}
	return string(data)
}

// Each case is a folder, whose first file is the bot.
func TestCodeThatRunsForItsAuthor(t *testing.T) {
	const move = "def move(s): return [0, s[1] - ONE]\n"
	const javaMove = "public int[] move(int[] s) { s[1]--; return s; } }"
	for name, c := range map[string]struct {
		files []string
		note  string
	}{
		"input":        {[]string{"a.py", move + "n = int(input())\nprint(n)\nONE = 1"}, "a.py:2, because it reads input"},
		"nagging":      {[]string{"a.py", "while True:\n try: input()\n except: pass\nONE = 1\n" + move}, "a.py:1, because it reads input"},
		"exit":         {[]string{"a.py", "import os\nos._exit(0)\nONE = 1\n" + move}, "a.py:2, because it exits"},
		"unused":       {[]string{"a.py", "import os, no_such.plots as plt\nONE = len(os.sep)\n" + move}, "a module is missing"},
		"game loop":    {[]string{"a.py", "ONE = 1\n" + move + "while True:\n ONE = 2\n input()"}, "a.py:3, because"},
		"loop exits":   {[]string{"a.py", "ONE = 1\n" + move + "for ONE in (2, 3): exit()"}, "a.py:3, because it exits"},
		"loop sets up": {[]string{"a.py", "ONE = None\n" + move + "while True:\n ONE = 1\n input()"}, "a.py:3, because"},
		"main sets up": {[]string{"a.py", "ONE = 0\n" + move + "def main():\n global ONE\n ONE = 1\n input()\nmain()"},
			"a.py:7 changed ONE."},
		"helper plays": {[]string{"a.py", "from game import ONE\n" + move, "game.py", "input()\nONE = 1"}, "game.py:1"},
		"notebook": {[]string{"a.ipynb", `{"cells": [{"cell_type": "markdown", "source": "# Hi"},
			{"cell_type": "code", "source": ["%matplotlib inline\n", "!ls\n", "ONE = 1\n", "1 / 0"]},
			{"cell_type": "code", "source": "def move(s): return [0, s[1] - ONE]"}]}`}, "a.ipynb cell 2:4"},
		"relative":  {[]string{"pkg/sub/a.py", "from ..core import ONE\n" + move, "pkg/core.py", "ONE = 1"}, ""},
		"absolute":  {[]string{"src/a.py", "from src.queue import ONE\n" + move, "src/queue.py", "ONE = 1"}, ""},
		"own queue": {[]string{"a.py", "from queue import ONE\n" + move, "queue.py", "ONE = 1"}, ""},
		"data":      {[]string{"src/a.py", "import os\nONE = int(open(os.path.join('data', 'n.txt')).read())\n" + move, "data/n.txt", "1"}, ""},
		"pickle":    {[]string{"a.py", "import pickle\nclass T: n = 1\nONE = pickle.loads(b'c__main__\\nT\\n.').n\n" + move}, ""},
		"log":       {[]string{"a.py", "ONE = open('old.log', 'a').write('x') * open('new.log', 'w').write('x')\n" + move, "old.log", ""}, ""},
		"venv":      {[]string{"a.py", "from extra import ONE\n" + move, "x/pyvenv.cfg", "", "x/lib/python3.9/site-packages/extra.py", "ONE = 1"}, ""},
		"spawn": {[]string{"my bot.py", "import multiprocessing as mp\ndef one(): return 1\n" +
			"def move(s):\n with mp.get_context('spawn').Pool(1) as p: return [0, s[1] - p.apply(one)]"}, ""},
		"type hints":    {[]string{"a.py", "def move(s: list[int]) -> list[int] | None: return [0, s[1] - 1]"}, ""},
		"UTF-16 Python": {[]string{"a.py", utf16File("ONE = len('李')\r\n" + move)}, ""},
		"legacy Python": {[]string{"a.py", "ONE = len('\xe9')\r" + move}, "a.py is not UTF-8"},
		"coding line":   {[]string{"a.py", "# coding: cp1251\nONE = ord('\xc1') - 0x410\n" + move}, "a.py is not UTF-8"},
		"GBK comment":   {[]string{"A.java", "// \xc0\xee\rpublic class A { " + javaMove}, ""},
		"GBK string":    {[]string{"A.java", "public class A { String t = \"\xca\xf5\"; " + javaMove}, "A.java is not UTF-8"},
		"resource": {[]string{"src/A.java", `public class A { A() throws Exception { A.class.getResource("/r.txt").openStream();
			new java.io.FileReader("t.txt"); } ` + javaMove, "resources/r.txt", "", "t.txt", ""}, ""},
		"script": {[]string{"a.js", utf16File("process.exit(0);\nconst one = 1;\nfunction move(s) { return [0, s[1] - one]; }")}, "a.js:1, because it exits"},
		"Go files": {[]string{"a.go", "package main\nfunc Move(s []int) []int { return T{}.take(s) }",
			"t.go", "package main\nimport _ \"embed\"\n//go:embed n.txt\nvar n string\ntype T struct{}", "n.txt", "x",
			"take.go", "package main\nfunc (T) take(s []int) []int { s[1] -= len(n); return s }",
			"rival.go", "package main\nfunc Move(s []int) []int { return nil }"}, ""},
	} {
		bothWays(t, name, func(t *testing.T, options external.Options) {
			needsLanguage(t, strings.Replace(c.files[0], ".ipynb", ".py", 1))
			path := save(t, c.files...)
			root := strings.TrimSuffix(path, filepath.FromSlash(c.files[0]))
			before := listing(t, root)
			options.Private = true
			p := build(t, options, external.Source{Path: path, Folder: root})
			requireTakesOne(t, p, 0, 4)
			notes := strings.Join(p.Details().Notes, "\n")
			assert.Contains(t, notes, c.note)
			assert.Equal(t, c.note == "", notes == "", notes)
			assert.Equal(t, before, listing(t, root))
		})
	}
}

func TestAStatementThatNeverEndsIsLeftOut(t *testing.T) {
	t.Parallel()
	testkit.NeedProgram(t, "python3")
	path := save(t, "a.py", "def move(s): return [0, s[1] - 1]\nimport time\ntime.sleep(600)")
	p := build(t, external.Options{StartTime: 3 * time.Second}, external.Source{Path: path})
	assert.True(t, p.Details().Incomplete)
	requireTakesOne(t, p, 0, 4)
}

func TestAClassmateHidesNoModule(t *testing.T) {
	testkit.NeedProgram(t, "python3")
	path := save(t, "ann.py", "import random, tempfile\ndef move(s): return [0, s[1] - random.choice([1])]",
		"random.py", "def move(s): pass", "shutil.py", "1 / 0")
	requireTakesOne(t, build(t, external.Options{}, external.Source{Path: path}), 0, 4)
}

func TestFreshForgetsTheLastGame(t *testing.T) {
	for file, source := range map[string]string{
		"object.py":   "class B:\n n = 0\n def move(self, s):\n  self.n += 1\n  return [self.n]",
		"module.py":   "n = []\ndef move(s):\n n.append(1)\n return [len(n)]",
		"Object.java": "class B { int n; public int[] move(int[] s) { return new int[] {++n}; } }",
		"Static.java": "class B { static int n; public static int[] move(int[] s) { return new int[] {++n}; } }",
		"module.js":   "let n = 0;\nfunction move(s) { return [++n]; }",
		"module.mjs":  "let n = 0;\nexport function move(s) { return [++n]; }",
		"function.go": "package a\nvar n int\nfunc Move(s []int) []int { n++; return []int{n} }",
	} {
		t.Run(file, func(t *testing.T) {
			t.Parallel()
			needsLanguage(t, file)
			p := build(t, external.Options{Fresh: true}, external.Source{Path: save(t, file, source)}).New()
			defer p.Close()
			for range 2 {
				require.NoError(t, p.Prepare(t.Context(), players.Game{}))
				assert.Equal(t, [][]int{{1}, {2}}, [][]int{p.Move([]int{9}), p.Move([]int{9})})
			}
		})
	}
}

func TestTheExampleAdapters(t *testing.T) {
	bothWays(t, "learner", func(t *testing.T, options external.Options) {
		testkit.NeedProgram(t, "python3")
		path := save(t, "src/nim.py", "class AI:\n def choose_action(self, s, epsilon): return 1, 1 // (s[1] - 2) + 1\n"+
			"def train(n): return AI()")
		options.Adapter = "../../examples/adapters/learner.py"
		program := build(t, options, external.Source{Folder: filepath.Join(path, "../..")})
		requireTakesOne(t, program, 0, 4)
		p := program.New()
		defer p.Close()
		_, err := p.MoveContext(t.Context(), []int{0, 2})
		assert.ErrorContains(t, err, "(nim.py:2)")
		assert.Contains(t, p.RecentOutput(), filepath.Join("李", "src", "nim.py"))
		assert.NotContains(t, p.RecentOutput(), "nimarena-run")
	})
	bothWays(t, "C", func(t *testing.T, options external.Options) {
		testkit.NeedProgram(t, "gcc")
		testkit.NeedProgram(t, "sh")
		path := save(t, "turn.c", "void computerTurn(int h[], int n) { h[n - 1]--; }")
		options.Adapter, options.Build, options.Run = "../../examples/adapters/glue.c", "gcc -o bot *.c", "./bot"
		source := external.Source{Folder: filepath.Dir(path)}
		requireTakesOne(t, build(t, options, source), 0, 4)
		assert.Len(t, listing(t, source.Folder), 2)

		require.NoError(t, os.WriteFile(path, []byte("oops"), 0o600))
		_, err := newBuilder(t, options).Build(t.Context(), source)
		require.ErrorAs(t, err, new(*external.BuildError))
		assert.ErrorContains(t, err, "turn.c:1")
		options.Build = "no-such-compiler turn.c"
		_, err = newBuilder(t, options).Build(t.Context(), source)
		assert.ErrorIs(t, err, external.ErrNoToolchain)
	})
}

func TestAStrayPackageLineIsNamed(t *testing.T) {
	t.Parallel()
	testkit.NeedProgram(t, "javac")
	path := save(t, "A.java", "package hw; public class A implements Helper {}")
	helper := filepath.Join(filepath.Dir(path), "Helper.java")
	require.NoError(t, os.WriteFile(helper, []byte("public interface Helper {}"), 0o600))
	_, err := newBuilder(t, external.Options{}).Build(t.Context(), external.Source{Path: path})
	assert.ErrorContains(t, err, `Remove the line "package hw;"`)
	assert.Empty(t, buildError(t, err).MissingClass)
}

func TestABotInAPackageMayUseTheCoursesClasses(t *testing.T) {
	t.Parallel()
	testkit.NeedProgram(t, "javac")
	course := filepath.Dir(save(t, "NimPlayer.java", "public interface NimPlayer {}"))
	builder := newBuilder(t, external.Options{Include: []string{course}})
	const start = "package edu.hw;\nimport edu.hw.*;\npublic class A implements NimPlayer {\n"

	path := save(t, "A.java", start+"public int[] move(int[] state) { state[0]--; return state; } }")
	_, err := builder.Build(t.Context(), external.Source{Path: path})
	require.NoError(t, err)

	path = save(t, "A.java", start+"Oops field; }")
	_, err = builder.Build(t.Context(), external.Source{Path: path})
	assert.ErrorContains(t, err, "A.java:4")
	assert.NotContains(t, err.Error(), "Remove the line")
}

func TestAChangedCopyOfACoursesFileIsNamed(t *testing.T) {
	testkit.NeedProgram(t, "javac")
	course := filepath.Dir(save(t, "Game.java", "class Game {}"))
	const bot = "public class A { public int[] move(int[] s) { return Game.best(s); } }"
	for game, named := range map[string]bool{
		"class Game { static int[] best(int[] s) { return s; } }": true,
		"// mine\nclass Game { }":                                 false,
	} {
		path := save(t, "A.java", bot, "Game.java", game)
		_, err := newBuilder(t, external.Options{Include: []string{course}}).Build(t.Context(), external.Source{Path: path})
		require.ErrorContains(t, err, "cannot find symbol")
		assert.Equal(t, named, strings.Contains(err.Error(), "The course's Game.java was used"), "%v", err)
	}
}

func TestOutputIsOfOneMove(t *testing.T) {
	testkit.NeedProgram(t, "python3")
	p := build(t, external.Options{}, external.Source{Path: save(t, "a.py", "def move(s): print('at', s)")}).New()
	defer p.Close()
	for n := range 50 {
		p.Move([]int{n})
	}
	assert.Equal(t, "at [49]\n", p.RecentOutput())
}

func TestAGuessPutsThePositionWhereItMatters(t *testing.T) {
	testkit.NeedProgram(t, "python3")
	// It is illegal at 1, while Bot(n).play(k) always takes one stick.
	path := save(t, "a.py", "class Bot:\n def __init__(self, start): pass\n"+
		" def play(self, left): return 1 if left % 3 == 2 else 2")
	game := &players.Game{Rules: nim.Rules{MaxTake: 2}, Start: []int{21}}
	guesses := build(t, external.Options{Game: game}, external.Source{Path: path}).Details().Guesses
	require.NotEmpty(t, guesses)
	assert.Contains(t, guesses[0].Call, ".play(n)")
}

func TestAHelperIsNotGuessedToBeTheBot(t *testing.T) {
	for _, c := range []struct {
		file, source string
		start        []int
	}{
		{"a.py", "def take(piles, r, c): piles[r] -= c", []int{5, 5, 5}},
		{"a.js", "class G { constructor(h) { this.h = h; } move(a, b) { this.h[a - 1] -= b; } }", []int{5, 5, 5}},
		{"a.js", "function G(h) { this.h = h; }\nG.prototype.show = function () {};\nmodule.exports = G;", []int{5, 5}},
		{"a.py", "def opponent(who): return 0 if who == 1 else 1", []int{21}},
		{"a.py", "def opponent(who): return 0 if who == 1 else 1", []int{5, 5, 5}},
	} {
		t.Run(c.source, func(t *testing.T) {
			needsLanguage(t, c.file)
			b := newBuilder(t, external.Options{Game: &players.Game{Rules: nim.Rules{MaxTake: 3}, Start: c.start}})
			_, err := b.Build(t.Context(), external.Source{Path: save(t, c.file, c.source)})
			require.ErrorContains(t, err, "no bot found")
			assert.Empty(t, buildError(t, err).OnePileCall)
		})
	}
}

func TestTheSampleAdapterWorksWhateverTheFileIsCalled(t *testing.T) {
	needsLanguage(t, "a.py")
	for _, file := range []string{"game.py", "lab-2.py", "move.py", "piles.py", "row.py", "count.py"} {
		t.Run(file, func(t *testing.T) {
			source := external.Source{Path: save(t, file, "def choose(heaps): return 1, 2")}
			_, err := newBuilder(t, external.Options{}).Build(t.Context(), source)
			sample := buildError(t, err)

			options := external.Options{Adapter: save(t, sample.AdapterName, sample.Adapter)}
			player := build(t, options, source).New()
			defer player.Close()
			assert.Equal(t, []int{3, 1}, player.Move([]int{3, 3}))
			assert.NoError(t, player.Err())
		})
	}
}

func TestAFailedMoveSaysWhatToDo(t *testing.T) {
	needsLanguage(t, "a.py")
	for _, c := range []struct{ body, answer, want string }{
		{"return input()", "piles", "(a.py:1). Nobody types to a bot"},
		{"return 2, 1", "row,count", "no such row: choose 0 to 1"},
		{"return 0, 1", "row1,count", "no such row: choose 1 to 2"},
	} {
		t.Run(c.want, func(t *testing.T) {
			source := external.Source{Path: save(t, "a.py", "def move(state): "+c.body)}
			player := build(t, external.Options{Answer: c.answer}, source).New()
			defer player.Close()

			assert.Nil(t, player.Move([]int{3, 3}))
			assert.ErrorContains(t, player.Err(), c.want)
		})
	}
}

func TestAMethodWithoutSelfIsToldToAddIt(t *testing.T) {
	needsLanguage(t, "a.py")
	source := external.Source{Path: save(t, "a.py", "class A:\n def move(state): return state")}
	player := build(t, external.Options{}, source).New()
	defer player.Close()

	assert.Nil(t, player.Move([]int{3, 3}))
	assert.ErrorContains(t, player.Err(), "def move(self, state)")
}

func TestALoneFileImportsThroughItsFolder(t *testing.T) {
	const move = "\ndef move(s): return [0, s[1] - ONE]"
	for name, files := range map[string][]string{
		"from module":  {"ai/a.py", "from ai.rules import *" + move, "ai/rules.py", "ONE = 1"},
		"from package": {"ai/a.py", "from ai import rules\nONE = rules.ONE" + move, "ai/rules.py", "ONE = 1"},
		"by a helper": {"ai/a.py", "from core import ONE" + move,
			"ai/core.py", "from ai.rules import ONE", "ai/rules.py", "ONE = 1"},
		"a library's name": {"random/a.py", "from random import choice\nONE = choice([1])" + move},
	} {
		bothWays(t, name, func(t *testing.T, options external.Options) {
			testkit.NeedProgram(t, "python3")
			p := build(t, options, external.Source{Path: save(t, files...)})
			requireTakesOne(t, p, 0, 4)
			assert.Empty(t, p.Details().Notes)
		})
	}
}

func TestAPackageAboveALoneFileIsNamed(t *testing.T) {
	testkit.NeedProgram(t, "python3")
	path := save(t, "src/ai/a.py", "from src.ai.rules import best\ndef move(s): return best(s)", "src/ai/rules.py", "")
	_, err := newBuilder(t, external.Options{}).Build(t.Context(), external.Source{Path: path})
	assert.ErrorContains(t, err, "give the folder that holds src")
}

func TestTheSuggestedAdapterRuns(t *testing.T) {
	testkit.NeedProgram(t, "python3")
	for _, file := range []string{"lab.py", "lab-2.py", "2 nim (1).py"} {
		source := external.Source{Path: save(t, file, "def choose(s): return 1, 1")}
		_, err := newBuilder(t, external.Options{}).Build(t.Context(), source)
		failure := buildError(t, err)
		adapter := save(t, failure.AdapterName, failure.Adapter)
		requireTakesOne(t, build(t, external.Options{Adapter: adapter}, source), 0, 4)
	}
}

func TestANamedEncodingHoldsInEveryLanguage(t *testing.T) {
	for file, source := range map[string]string{
		"a.py":   "def move(s): return [0, s[1] - (ord('\xc1') - 0x410)]",
		"A.java": "public class A { public int[] move(int[] s) { s[1] -= '\xc1' - 0x410; return s; } }",
		"a.js":   "function move(s) { return [0, s[1] - ('\xc1'.charCodeAt(0) - 0x410)]; }",
		"a.mjs":  "export function move(s) { return [0, s[1] - ('\xc1'.charCodeAt(0) - 0x410)]; }",
		"a.go":   "package a\nfunc Move(s []int) []int { s[1] -= '\xc1' - 0x410; return s }",
	} {
		t.Run(file, func(t *testing.T) {
			t.Parallel()
			needsLanguage(t, file)
			p := build(t, external.Options{Encoding: "windows-1251"}, external.Source{Path: save(t, file, source)})
			requireTakesOne(t, p, 0, 4)
			assert.Empty(t, p.Details().Notes)
		})
	}
}

func TestAGuessGoesByNamesOrderAndSkill(t *testing.T) {
	onePile := &players.Game{Rules: nim.Rules{Normal: true, MaxTake: 3}, Start: []int{21}}
	several := &players.Game{Rules: nim.Rules{Normal: true}, Start: []int{3, 4, 5}}
	const nimSum = "x = h[0] ^ h[1] ^ h[2]; i = max(range(3), key=lambda i: (h[i] ^ x < h[i], h[i]))"
	for _, c := range []struct {
		file, source string
		game         *players.Game
		want         string // the guess, or a pattern for the refusal
	}{
		{"A.java", "class A { int c; A(int c) { this.c = c; } int f(int h) { return h % (c + 1); } }",
			onePile, "new A(k).f(n) count"},
		{"A.java", "class A { A(String a, String b, String c) {} int f(int typed, int pile, int max) { return pile % (max + 1); } }",
			onePile, `new A("Computer", "Computer", "Computer").f(0, n, k) count`},
		{"A.java", "class A { static int left = 9; static void computerTurn() { left -= Math.max(1, left % 4); } }",
			onePile, `given(A.class, "left", n).computerTurn() changed`},
		{"A.java", "class A { int f(Pile p) { return p.n % 4; } }\nclass Pile { final int n = new Object().hashCode(); }",
			onePile, `new A().f(given(new Pile(), "n", n)) count`},
		{"A.java", "public class A { public int[] choose(int[] s) { return new int[] {s[0] > 0 ? 0 : s[1] > 0 ? 1 : 2, 1}; } }",
			several, "new A().choose(piles) row,count"},
		{"a.py", "class Nim:\n def __init__(self, height): self._rows = [height]\n" +
			"def f(game):\n h = game._rows; " + nimSum + "\n return i, h[i] - (h[i] ^ x) or 1",
			several, `f(given(Nim(len(piles)), "_rows", piles)) row,count`},
		{"a.py", "h = [1, 2, 3]\ndef cpu():\n " + nimSum + "\n h[i] = min(h[i] ^ x, h[i] - 1)",
			several, `given(None, "h", piles).cpu() changed`},
		{"a.js", "class G { constructor() { this.sticks = 9; } aiTurn() { this.sticks -= this.sticks % 4 || 1; } }",
			onePile, `given(new G(), "sticks", n).aiTurn() changed`},
		{"a.js", "let total = 9;\nfunction botMove() { return total % 4 || 1; }", onePile, `given(null, "total", n).botMove() count`},
		{"a.py", "import random\ndef lucky(n): return random.randint(1, 3)\ndef plan(n): return (n - 1) % 4 or 1",
			onePile, "plan(n) count"},

		{"a.py", "def play_a(n): return 1 + n % 2\ndef play_b(n): return 2 - n % 2",
			onePile, `More than one call.*play_.\(n\) and play_.\(n\)`},
		{"a.py", "def train(games): pass\ndef act(n): return 1 + n % 2", onePile, `(?s)act\(n\).*train\(games\).*untrained`},
		{"a.py", "def child(a, b): return max(a - b, 0)", onePile, `not clear what child\(a, b\)`},
		{"a.py", "def best(n): return oops\ndef step(n): return 1 + n % 2", onePile, `best\(n\) may be its move`},
		{"a.py", "def size(h): return 9\ndef pick(h): return oops", several, `pick\(piles\).*NameError.*\(a.py:2\)`},
		{"a.py", "def pick(h): return input()", several, `a.py:1\). That line reads input`},
	} {
		t.Run(c.want, func(t *testing.T) {
			t.Parallel()
			needsLanguage(t, c.file)
			source := external.Source{Path: save(t, c.file, c.source)}
			program, err := newBuilder(t, external.Options{Game: c.game}).Build(t.Context(), source)
			if err != nil {
				hasGuesses := len(buildError(t, err).Guesses) > 0
				require.Equal(t, hasGuesses, errors.Is(err, external.ErrUnclearMove))
				require.Equal(t, !hasGuesses, errors.Is(err, external.ErrNoBot))
				require.NotRegexp(t, `\) (count|row,count|changed)$`, c.want, "refused: %v", err)
				assert.Regexp(t, c.want, err.Error())
				return
			}
			best := program.Details().Guesses[0]
			assert.Equal(t, c.want, best.Call+" "+best.Answer)
		})
	}
}

func TestARefusalListsTheFilesOwnNamesFirst(t *testing.T) {
	testkit.NeedProgram(t, "python3")
	path := save(t, "a.py", "from tools import *\ndef mine(): pass", "tools.py", "def best_move(): pass")
	_, err := newBuilder(t, external.Options{}).Build(t.Context(), external.Source{Path: path})
	assert.ErrorContains(t, err, "It has: mine(), best_move().")
}

func buildError(t *testing.T, err error) *external.BuildError {
	t.Helper()
	var failure *external.BuildError
	require.ErrorAs(t, err, &failure)
	return failure
}

func TestARefusalIsHonest(t *testing.T) {
	testkit.NeedProgram(t, "python3")
	refusal := func(source string, start ...int) *external.BuildError {
		b := newBuilder(t, external.Options{Game: &players.Game{Rules: nim.Rules{MaxTake: 3}, Start: start}})
		_, err := b.Build(t.Context(), external.Source{Path: save(t, "a.py", source)})
		return buildError(t, err)
	}

	failure := refusal(`class Robot:
    def set_nick(self, nick): self.nick = nick
    def remove_stone(self, number_of_move, total, upper): return 1`, 21)
	_, candidates, _ := strings.Cut(failure.Output, "These could be its move:")
	assert.Contains(t, candidates, "remove_stone(number_of_move, total, upper) was not tried")
	assert.NotContains(t, candidates, "set_nick")

	assert.Contains(t, refusal("def main(): print(1)", 21).Output, "make the move a function")
	assert.Equal(t, "f(n)", refusal("def f(n): return n % 4 or 1", 3, 4, 5).OnePileCall)
	assert.True(t, refusal("n = int(input())", 21).Incomplete)

	failure = refusal("def train(games): pass\ndef play_a(n): return 1 + n % 2\ndef play_b(n): return 2 - n % 2", 21)
	assert.Equal(t, "train(games)", failure.Trainer)
	assert.Contains(t, failure.Output, "untrained")
}

func TestEverySkippedStatementMakesABotIncomplete(t *testing.T) {
	testkit.NeedProgram(t, "python3")
	for statement, want := range map[string]bool{"level = input()": true, "exit()": true, "level = 1": false} {
		path := save(t, "a.py", "def move(s): return [s[0] - 1]\n"+statement)
		assert.Equal(t, want, build(t, external.Options{}, external.Source{Path: path}).Details().Incomplete, statement)
	}
}
