package external_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nimarena/nimarena/internal/testkit"
	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/players/external"
)

func TestAStudentsWordsAreNotTheMachines(t *testing.T) {
	bothWays(t, "Python", func(t *testing.T, options external.Options) {
		testkit.NeedProgram(t, "python3")
		testkit.NeedProgram(t, "sh")
		b := newBuilder(t, options)
		with := folderOf(t, "notes.txt", "cls\npause", "a.sh", "python3 a.py")
		for _, words := range []string{
			"sh: python3: not found", "sh: 1: a.py: not found", "sh: 1: cls: not found",
			"bwrap: No permissions", "sh: 1: /usr/bin/env: not found",
		} {
			submission := folderOf(t, "a.py", fmt.Sprintf("exit(%q)", words))
			script := external.Script{Command: "sh a.sh; python3 a.py", With: []string{with.Folder}, Timeout: patience}
			outcome, err := b.Run(t.Context(), submission, script)
			if assert.NoError(t, err, words) {
				assert.Equal(t, 1, outcome.Exit)
			}
		}
		crash := "import os\nos.write(2, b'bwrap: No permissions'); os.kill(os.getpid(), 9)"
		_, err := b.Build(t.Context(), external.Source{Path: save(t, "a.py", crash)})
		assert.ErrorAs(t, err, new(*external.BuildError))

		with = folderOf(t, "a.sh", "if true; then\n  timeout 5 no-such a.py\nfi")
		_, err = b.Run(t.Context(), folderOf(t, "a.py", ""), external.Script{Command: "sh a.sh", With: []string{with.Folder}})
		assert.ErrorIs(t, err, players.ErrMachine)
		options.Build = "cd . && no-such a.c"
		options.Run = "./a.out"
		_, err = newBuilder(t, options).Build(t.Context(), folderOf(t, "a.c", ""))
		assert.ErrorIs(t, err, external.ErrNoToolchain)
	})
}

func TestAStudentsFilesCannotStopAScript(t *testing.T) {
	bothWays(t, "shell", func(t *testing.T, options external.Options) {
		testkit.NeedProgram(t, "sh")
		files := []string{"answers/own.txt", ""}
		for i := range 8200 { // more than are copied, and than bubblewrap takes mounts for the rest
			files = append(files, fmt.Sprint("data/", i), "x")
		}
		with := folderOf(t, "answers", "42")
		script := external.Script{Command: "cat answers data/999", With: []string{with.Folder}, Timeout: patience}
		outcome, err := newBuilder(t, options).Run(t.Context(), folderOf(t, files...), script)
		require.NoError(t, err)
		assert.Equal(t, external.Outcome{Output: "42x"}, outcome)
	})
}

// Left to itself, a JVM starts with a share of the machine's memory, which may be over the limit.
func TestJavaStartsOnALargeMachine(t *testing.T) {
	testkit.NeedProgram(t, "javac")
	submission := folderOf(t, "Nim.java", `class Nim { public static void main(String[] a) { System.out.print("ok"); } }`)
	script := external.Script{Command: "java -XX:MaxRAM=256g Nim", Timeout: patience}
	outcome, err := newBuilder(t, external.Options{}).Run(t.Context(), submission, script)
	require.NoError(t, err)
	assert.Equal(t, external.Outcome{Output: "ok"}, outcome)
}

func TestCodeThatNeverPlaysUsesNothing(t *testing.T) {
	elifs := "def table(n):\n    if n == 0: return 0\n" + strings.Repeat("    elif n == 1: return 1\n", 1200)
	for name, files := range map[string][]string{
		"guard":     {"a.py", "def move(s): pass\nif __name__ == '__main__':\n    import game", "game.py", "import random"},
		"docstring": {"a.py", "'''\nimport old\n'''\ndef move(s): pass", "old.py", "import random"},
		"deep":      {"a.py", "def move(s): pass # not random\n" + elifs},
		"comment":   {"a.js", "// require('./old')\nfunction move(s) {}", "old.js", "Math.random()"},
		"broken":    {"a.js", "function move(s) { require('./old'); }", "old.js", "random("},
		"js main":   {"a.js", "function move(s) {}\nif (require.main === module) Math.random();"},
		"go main": {"a.go", "package main\nimport random \"math/rand\"\nfunc Move(s []int) []int { return s }\n" +
			"func main() { random.Int() }"},
		"two mains": {"A.java", `public class A { public int[] move(int[] s) { new B(); return s; }
			public static void main(String[] a) {} }
			class B { public static void main(String[] a) { Math.random(); } }`},
		"dollar": {"A$1.java", "public class A$1 { public int[] move(int[] random) { return random; } }"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			needsLanguage(t, files[0])
			program := build(t, external.Options{}, external.Source{Path: save(t, files...)})
			for _, name := range []string{"random", "rand"} {
				use, err := program.FindUse(t.Context(), name)
				require.NoError(t, err)
				uses := use == external.Use{Name: name}
				assert.False(t, uses, name)
			}
		})
	}
}

func TestWhatItsOwnToolTakesCompiles(t *testing.T) {
	for name, files := range map[string][]string{
		"one line": {"a.js", "const n = 1; export { n };"},
		"await":    {"a.js", "await 1;"},
		"no hook":  {"a.go", "package main\nfunc GameOver(board []int, turn int) bool { return true }\nfunc main() {}"},
		"ignored":  {"a.go", "package main\nfunc main() {}", "b.go", "//go:build ignore\n\npackage main\nfunc main() {}"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			needsLanguage(t, files[0])
			assert.NoError(t, newBuilder(t, external.Options{}).Compile(t.Context(), folderOf(t, files...)))
		})
	}
}

func TestCodeTooDeepForJavacIsTheStudents(t *testing.T) {
	t.Parallel()
	testkit.NeedProgram(t, "javac")
	submission := folderOf(t, "A.java", "class A { void f(int n) { "+strings.Repeat("if (n == 1) n++; else ", 20000)+"; } }")
	err := newBuilder(t, external.Options{}).Compile(t.Context(), submission)
	assert.ErrorAs(t, err, new(*external.BuildError))
}
