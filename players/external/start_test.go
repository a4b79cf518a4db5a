package external_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nimarena/nimarena/players/external"
)

func TestAFailedStartSaysWhatHappenedAndWhatToDo(t *testing.T) {
	const (
		javaMove = "public int[] move(int[] s) { return s; } }"
		goMove   = "\nfunc Move(s []int) []int { return s }"

		fixLine  = "Fix that line"
		fixError = "Fix the error in the code that runs before the first move"
		findExit = "Look for a call of exit"
	)

	for name, c := range map[string]struct {
		files                 []string
		reason, shown, advice string
	}{
		"Python syntax": {[]string{"a.py", "\ndef move(s)\n"}, "has a syntax error on line 2", "def move(s)", fixLine},
		"Python helper": {[]string{"a.py", "import b", "b.py", "\n\n)"}, "has a syntax error on line 3 of b.py", "SyntaxError", fixLine},
		"Python 2": {[]string{"a.py", "print 'x'"},
			"has a syntax error on line 1 (it is Python 2, and only Python 3 is supported: write print(x) for print x)", "SyntaxError", fixLine},
		"Python error": {[]string{"a.py", "\n1 / 0"}, "crashed on line 2 before its first move", "ZeroDivisionError", fixError},
		"Python eval":  {[]string{"a.py", "eval('1 +')"}, "crashed on line 1 before its first move", "SyntaxError", fixError},
		"Python import": {[]string{"a.py", "class A:\n def __init__(self): import no_such\n def move(self, s): pass"},
			"needs a module that is not installed", "no_such", "install the module"},
		"Python exit": {[]string{"a.py", "class A:\n def __init__(self): exit('bye')\n def move(self, s): pass"},
			"ended before its first move (exit status 1)", "bye", findExit},

		"script syntax": {[]string{"a.js", "let = = 1"}, "has a syntax error on line 1", "let = = 1\n      ^", fixLine},
		"script brace":  {[]string{"a.js", "function move(s) {"}, "has a syntax error on line 1", "SyntaxError", "never closed"},
		"script helper": {[]string{"a.js", "require('./b');", "b.js", "\n)"}, "has a syntax error on line 2 of b.js", "SyntaxError", fixLine},
		"script error":  {[]string{"a.js", "\nJSON.parse('{');"}, "crashed on line 2 before its first move", "SyntaxError", fixError},
		"script throw":  {[]string{"a.js", "throw 'oops';"}, "crashed before its first move", "oops", fixError},
		"module syntax": {[]string{"a.mjs", "\nexport = = 1"}, "has a syntax error", "a.mjs:2", fixLine},
		"module error":  {[]string{"a.mjs", "\nJSON.parse('{');"}, "crashed on line 2 before its first move", "SyntaxError", fixError},
		"module import": {[]string{"a.mjs", "import 'no-such';"}, "needs a module that is not installed", "no-such", "install the module"},

		"Java error": {[]string{"A.java", "public class A {\nstatic int n = Integer.parseInt(\"x\");" + javaMove},
			"crashed on line 2 before its first move", "NumberFormatException", fixError},
		"Java input": {[]string{"A.java", "public class A {\nint n = new java.util.Scanner(System.in).nextInt();" + javaMove},
			"crashed on line 2 before its first move", "NoSuchElementException", "Nobody types to a bot"},
		"Java exit": {[]string{"A.java", "public class A { A() { System.exit(0); }" + javaMove},
			"ended before its first move (exit status 0)", "", findExit},

		"Go panic": {[]string{"a.go", "package a\nfunc init() { panic(\"oops\") }" + goMove},
			"crashed before its first move (oops at a.go:2)", "", fixError},
		"Go exit": {[]string{"a.go", "package a\nimport \"os\"\nfunc init() { os.Exit(0) }" + goMove},
			"ended before its first move (exit status 0)", "", findExit},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			needsLanguage(t, c.files[0])

			_, err := newBuilder(t, external.Options{}).Build(t.Context(), external.Source{Path: save(t, c.files...)})
			var failure *external.BuildError
			require.ErrorAs(t, err, &failure)
			assert.Equal(t, c.reason, failure.Reason)
			assert.Contains(t, failure.Output, c.shown)
			assert.Contains(t, strings.Join(strings.Fields(failure.Output), " "), c.advice)
			assert.NotContains(t, failure.Output, "node:internal")
		})
	}
}

func TestAnEndlessConstructorIsCalledALoop(t *testing.T) {
	t.Parallel()
	needsLanguage(t, "a.py")

	path := save(t, "a.py", "import time\nclass A:\n def __init__(self): time.sleep(600)\n def move(self, s): pass")
	_, err := newBuilder(t, external.Options{StartTime: time.Second}).Build(t.Context(), external.Source{Path: path})
	assert.Regexp(t, `(?s)a.py was not ready to play within 1s:.*Look for an endless loop`, err)
}

func TestAMistypedCallIsNotBlamedOnTheFile(t *testing.T) {
	for file, source := range map[string]string{"a.py": "def pick(s): pass", "a.js": "function pick(s) {}"} {
		t.Run(file, func(t *testing.T) {
			t.Parallel()
			needsLanguage(t, file)

			b := newBuilder(t, external.Options{Call: "pick(piles"})
			_, err := b.Build(t.Context(), external.Source{Path: save(t, file, source)})
			require.ErrorIs(t, err, external.ErrNoBot)
			assert.Regexp(t, `(?s)the call is not a \w+ expression.*It has: pick\(s\)`, err)
		})
	}
}

func TestAStaticInitialiserThatFailsInAMoveIsNamed(t *testing.T) {
	t.Parallel()
	needsLanguage(t, "A.java")

	const source = "class A { private A() {}\nstatic int n = Integer.parseInt(\"x\");\n" +
		"public static int[] move(int[] s) { return s; } }"
	p := build(t, external.Options{}, external.Source{Path: save(t, "A.java", source)}).New()
	defer p.Close()

	_, err := p.MoveContext(t.Context(), []int{1})
	assert.Regexp(t, `^java.lang.NumberFormatException.*\(A.java:2\)$`, err)
}
