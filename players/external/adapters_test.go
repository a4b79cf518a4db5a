package external_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nimarena/nimarena/internal/testkit"
	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/players/external"
)

// needsLanguage also skips a test if NIMARENA_LANGUAGE names another, as it does in .ci/toolchains.
func needsLanguage(t testing.TB, file string) {
	t.Helper()
	only := os.Getenv("NIMARENA_LANGUAGE")
	if only != "" && only != external.Language(file) {
		t.Skip("only " + only + " is being tried")
	}
	testkit.NeedProgram(t, map[string]string{".py": "python3", ".java": "javac", ".js": "node", ".mjs": "node", ".go": "go"}[filepath.Ext(file)])
}

// bothWays runs a test with the sandbox and without.
func bothWays(t *testing.T, name string, test func(*testing.T, external.Options)) {
	t.Helper()
	for suffix, sandbox := range map[string]bool{"": false, "/confined": true} {
		t.Run(name+suffix, func(t *testing.T) {
			t.Parallel()
			if sandbox {
				testkit.NeedProgram(t, "bwrap")
			}
			test(t, external.Options{Sandbox: sandbox})
		})
	}
}

func listing(t *testing.T, dir string) (all []string) {
	t.Helper()
	require.NoError(t, filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
		all = append(all, path)
		return err
	}))
	return all
}

// Each bot turns 0 4 into 0 3, and is named after its case.
func TestShapesOfBot(t *testing.T) {
	for name, files := range map[string][]string{
		"function": {"function.py", `
import os, sys, helpers.take
print("name Wrong")
def move(s):
    print(7); print("move 1 0 0"); os.write(1, b"move 1 0 0\n"); print("no newline", end=""); sys.stdin.read()
    return tuple(helpers.take.one(s))
if __name__ == "__main__": input()`, "helpers/take.py", "def one(s): return [0, s[1] - 1]", "broken.py", "def"},
		"Class": {"random.py", `
class Base:
    def move(self, s): raise NotImplementedError
class Bot(Base):
    def name(self): return "Class"
    def move(self, s): return [0, s[1] - 1]`},
		"Zoë": {"doe_LATE_1_2_MyPlayer-1.java", "\ufeff" + `// public class Other {
package edu.nim;
class Spare { int[] move(int[] s) { return null; } }
public class MyPlayer {
  public String getName() { return "Zoë"; }
  public int[] play(int[] s) throws Exception {
    System.out.println("move 1 0 0"); System.out.print(7); System.in.read();
    return Helper.take(s); // not Broken
  }
}`, "Helper.java", "package edu.nim; class Helper { static int[] take(int[] s) { s[1]--; return s; } }", "Broken.java", "class {"},
		"Static": {"Static.java", "class Static { private Static() { throw new Error(); } // caf\xe9\n public static int[] move(int[] s) { return util.Take.one(s); } }",
			"util/Take.java", "package util; public class Take { public static int[] one(int[] s) { s[1]--; return s; } }"},
		"Tucked": {"Tucked.java", "public class Tucked { public int[] move(int[] s) { return Helper.take(s); } }",
			"Utils.java", "public class Utils {} class Helper { static int[] take(int[] s) { s[1]--; return s; } }", "Broken.java", "class Broken {"},
		"MyPlayer": {"hw.py", `
class RandomPlayer:
    def move(self, s): pass
class MyPlayer:
    def __init__(self, name): self.name = name
    def move(self, s): return [0, s[1] - 1]`},
		"common": {"common.js", `const take = require("./take");
exports.move = (s) => { console.log("move 1 0 0"); process.stdout.write("7"); process.stdin.resume(); return take(s); };`, "take.js", "module.exports = (s) => [0, s[1] - 1];"},
		"module": {"module.js", `export async function move(s) { return Int32Array.of(0, s[1] - 1); }`},
		"Object": {"o.mjs", `import { one } from "./one.mjs"; export default class { name() { return "Object"; } move(s) { return [0, s[1] - one]; } }`, "one.mjs", "export const one = 1;"},
		"main": {"main.go", `//go:build ignore

package main
import ("fmt"; "io"; "os")
func init() { fmt.Println("name Wrong") }
func main() { panic("not this") }
func Move(s []int) []int { fmt.Print("move 1 0 0\n7"); io.ReadAll(os.Stdin); s[1]--; return s }`},
		"Typed": {"typed.go", `package p
type bot struct{ take int }
func newBot() *bot { return &bot{1} }
func (*bot) Name() string { return "Typed" }
func (b *bot) Move(s []int) []int { s[1] -= b.take; return s }`},
		"in module": {"my bots/in module.go", `package p
import "example.com/m/internal/take"
func Move(s []int) []int { return take.One(s) }`, "go.mod", "module example.com/m\ngo 1.16", "internal/take/t.go", "package take\nfunc One(s []int) []int { s[1]--; return s }", "my bots/broken.go", "pack"},
	} {
		bothWays(t, name, func(t *testing.T, options external.Options) {
			needsLanguage(t, files[0])
			path := save(t, files...)
			root := strings.TrimSuffix(path, filepath.FromSlash(files[0]))
			before := listing(t, root)
			p := build(t, options, external.Source{Path: path}).New()
			defer p.Close()
			assert.Equal(t, name, p.Name())
			for range 2 {
				next, err := p.MoveContext(t.Context(), []int{0, 4})
				require.NoError(t, err, p.RecentOutput())
				assert.Equal(t, []int{0, 3}, next)
			}
			assert.Equal(t, before, listing(t, root))
		})
	}
}

// faultyBots take one stick, but run the statement FAULT, on line 3, in 2 2.
var faultyBots = map[string]string{
	".py":   "import ctypes, sys\ndef move(s):\n    if s == [2, 2]: FAULT\n    s[0 if s[0] else 1] -= 1\n    return s",
	".java": "public class Bot {\npublic int[] move(int[] s) {\nif (s[0] == 2) { FAULT; }\ns[s[0] > 0 ? 0 : 1]--; return s; } }",
	".js":   "const move = exports.move =\n(s) => {\nif (s[0] === 2) { FAULT; }\ns[s[0] ? 0 : 1]--; return s; };",
	".go":   "package p; import \"os\"; var _ = os.Exit; var keep [][]int\nfunc Move(s []int) []int {\nif s[0] == 2 { FAULT }\ns[1-min(s[0], 1)]--; return s }",
}

func TestFaultsInEachLanguage(t *testing.T) {
	for _, c := range [][3]string{
		{".py", "1 / 0", `crash: ZeroDivisionError.* \(my bot.py:3\)`},
		{".py", "move(s)", `crash: RecursionError.* \(my bot.py:3\)`},
		{".py", "sys.exit(2)", "crash: the program ended before it answered \\(exit status 2\\). If your move calls exit"},
		{".py", "ctypes.string_at(0)", "crash: (signal: segmentation fault|the program ended)"},
		{".py", "bytearray(400 << 20)", "(?s)crash: out of memory.*MemoryError"},
		{".py", "return [1.0, 2]", `illegal: .*\[1.0, 2\]`},
		{".py", "return '1 2'", `illegal: .*str '1 2'`},
		{".py", "return [10**5000, 2]", `illegal`},
		{".py", "return", "illegal: .*None"},
		{".java", "s[5]++", `crash: .*ArrayIndexOutOfBounds.* \(my bot.java:3\)`},
		{".java", "move(s)", `crash: java.lang.StackOverflowError \(my bot.java:`},
		{".java", "System.exit(2)", "crash: the program ended before it answered \\(exit status 2\\). If your move calls exit"},
		{".java", "s = new int[100 << 20]", "(?s)crash: out of memory.*OutOfMemory"},
		{".java", "return null", "illegal: .*null"},
		{".js", "s.no.such", `crash: TypeError.* \(my bot.js:3\)`},
		{".js", "move(s)", `crash: RangeError.* \(my bot.js:`},
		{".js", "process.exit(2)", "crash: the program ended before it answered \\(exit status 2\\). If your move calls exit"},
		{".js", "for (const all = [];;) all.push(new Array(1e6).fill(1))", "crash: out of memory"},
		{".js", "return ['1', 2]", "illegal"},
		{".go", "s[len(s)]++", `crash: panic: .*index out of range.* \(my bot.go:3\)`},
		{".go", "Move(s)", "crash: stack overflow at my bot.go:"},
		{".go", "os.Exit(2)", "crash: the program ended before it answered \\(exit status 2\\). If your move calls exit"},
		{".go", "keep = append(keep, make([]int, 100<<20))", "crash: out of memory"},
	} {
		bothWays(t, c[0]+" "+c[1], func(t *testing.T, options external.Options) {
			needsLanguage(t, c[0])
			if strings.Contains(c[1], "<<") && runtime.GOOS == "darwin" {
				t.Skip("this system does not enforce a limit on data")
			}
			options.Memory = 300 << 20
			path := save(t, "my bot"+c[0], strings.Replace(faultyBots[c[0]], "FAULT", c[1], 1))
			f := trial(t, build(t, options, external.Source{Path: path}), patience)
			require.NotNil(t, f)
			assert.Regexp(t, c[2], string(f.Kind)+": "+f.Reason+"\n"+f.Output)
		})
	}
}

func TestRulesAndSeedsReachTheBot(t *testing.T) {
	for file, source := range map[string]string{
		"a.py":   "import random\ndef set_rules(n, k):\n    global r; r = [int(n), k]\ndef move(s): return r + [random.randrange(10**9)]",
		"A.java": "public class A { int n, k; public void setRules(boolean b, int m) { n = b ? 1 : 0; k = m; } public int[] move(int[] s) { return new int[] {n, k, (int) (Math.random() * 1e9)}; } }",
		"a.js":   "let r; module.exports = { setRules(n, k) { r = [+n, k]; }, move: () => [...r, Math.floor(Math.random() * 1e9)] };",
		"a.go":   "package a; import \"math/rand\"; var n, k int; func SetRules(b bool, m int) { if k = m; b { n = 1 } }; func Move([]int) []int { return []int{n, k, rand.Intn(1e9)} }",
		"lib.go": `package a
import ("context"; "github.com/nimarena/nimarena/players")
type Bot struct{ g players.Game }
func (b *Bot) Prepare(_ context.Context, g players.Game) error { b.g = g; return nil }
func (b *Bot) Move([]int) []int { return []int{map[bool]int{true: 1}[b.g.Rules.Normal], b.g.Rules.MaxTake, int(b.g.Seed)} }`,
	} {
		bothWays(t, file, func(t *testing.T, options external.Options) {
			needsLanguage(t, file)
			path := save(t, file, source)
			if file == "lib.go" {
				root, err := filepath.Abs("../..")
				require.NoError(t, err)
				path = save(t, file, source, "go.mod", "module m\ngo 1.26.0\nrequire github.com/nimarena/nimarena v0.0.0\nreplace github.com/nimarena/nimarena => \""+filepath.ToSlash(root)+"\"")
			}
			program := build(t, options, external.Source{Path: path})
			var answers [][]int
			for _, seeds := range [][]uint64{{5, 6}, {6}} {
				p := program.New()
				for _, seed := range seeds {
					require.NoError(t, p.Prepare(t.Context(), players.Game{Rules: nim.Rules{Normal: true, MaxTake: 3}, Seed: seed}))
					answers = append(answers, p.Move([]int{1}))
				}
				require.NoError(t, p.Close())
			}
			assert.Equal(t, []int{1, 3}, answers[0][:2])
			assert.NotEqual(t, answers[0], answers[1])
			assert.Equal(t, answers[1], answers[2])
		})
	}
}

func TestBuildErrors(t *testing.T) {
	for _, c := range [][3]string{
		{"a.py", "\ndef move(s)\n", `(?s)a.py", line 2.*SyntaxError`},
		{"a.py", "x = 1", "no bot found"},
		{"a.py", "class A:\n def move(s): pass\nclass B:\n def move(s): pass", `several functions could be the move, such as A.*and B`},
		{"x_1.java", "public class A {\nint x }", `x_1.java:2: error: ';' expected`},
		{"A.java", "public class A implements NimPlayer {}", "NimPlayer is not among the bot's files"},
		{"A.java", "public class A { Random r; }", "import java.util.Random;"},
		{"A.java", "public class A { int n = Course.n(); }", "Course is not among"},
		{"A.java", "public class A { public void move(int[] s) {} public int[] copy(int[] s) { return s; } }", `found new A...move.s., but the method must be`},
		{"A.java", "public class A {}", "no bot found"},
		{"a.js", "\nlet = = 1", `(?s)a.js:2.*SyntaxError`},
		{"a.mjs", "\nexport = = 1", `(?s)a.mjs:2.*SyntaxError`},
		{"a.js", "function move() {}", "no bot found"},
		{"a.go", "package a\nfunc Move(s []int) []int { return x }", `\n  a.go:2:35: undefined: x`},
		{"a.go", "package a\nimport _ \"example.com/x\"\nfunc Move(s []int) []int { return s }", "go mod init"},
		{"a.go", "package a", "no bot found"},
	} {
		t.Run(c[2], func(t *testing.T) {
			t.Parallel()
			needsLanguage(t, c[0])
			_, err := newBuilder(t, external.Options{}).Build(t.Context(), external.Source{Path: save(t, c[0], c[1])})
			require.ErrorAs(t, err, new(*external.BuildError))
			assert.Regexp(t, c[2], err.Error())
		})
	}
}

func TestIncludeAndCache(t *testing.T) {
	bothWays(t, "java", func(t *testing.T, options external.Options) {
		testkit.NeedProgram(t, "javac")
		course := save(t, "Base.java", "public class Base { public String name() { return \"One\"; } }", "Unused.java", "broken")
		options.Include, options.CacheDir = []string{filepath.Dir(course)}, t.TempDir()
		const bot = "public class A extends Base { public int[] move(int[] s) { return s; } }"
		assert.Equal(t, "One", build(t, options, external.Source{Path: save(t, "A.java", bot)}).Name())
		entries := func() []string {
			found, err := filepath.Glob(filepath.Join(options.CacheDir, "v2-*"))
			require.NoError(t, err)
			require.NotEmpty(t, found)
			return found
		}
		cached := entries()
		build(t, options, external.Source{Path: save(t, "A.java", bot)})
		assert.Equal(t, cached, entries(), "the same content elsewhere")

		require.NoError(t, os.WriteFile(course, []byte("public class Base { public String name() { return \"Two\"; } }"), 0o600))
		assert.Equal(t, "Two", build(t, options, external.Source{Path: save(t, "A.java", bot)}).Name())
	})
	t.Run("go", func(t *testing.T) {
		path := save(t, "a.go", "package a\nimport \"m/b\"\nfunc Name() string { return b.N }\nfunc Move(s []int) []int { return s }", "go.mod", "module m\ngo 1.22", "b/b.go", "")
		for _, name := range []string{"One", "Two"} {
			require.NoError(t, os.WriteFile(filepath.Join(path, "../b/b.go"), []byte("package b\nconst N = \""+name+"\""), 0o600))
			assert.Equal(t, name, build(t, external.Options{}, external.Source{Path: path}).Name())
		}
	})
}

func TestStartersWork(t *testing.T) {
	for _, c := range [][2]string{{"go", "Ann"}, {"python", "Ann.py"}, {"java", "Ann.java"}, {"js", "Ann.js"}, {"js", "Ann.mjs"}} {
		t.Run(c[1], func(t *testing.T) {
			t.Parallel()
			file, source, err := external.Starter(c[0], c[1])
			require.NoError(t, err)
			needsLanguage(t, file)
			p := build(t, external.Options{}, external.Source{Path: save(t, file, string(source))})
			assert.Equal(t, "Ann", p.Name())
			assert.Nil(t, trial(t, p, patience))
		})
	}
}
