package external_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nimarena/nimarena/internal/testkit"
	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/players/external"
)

func folderOf(t *testing.T, files ...string) external.Source {
	t.Helper()
	return external.Source{Folder: strings.TrimSuffix(save(t, files...), filepath.FromSlash(files[0]))}
}

func TestTheLoaderSaysWhatHasAMove(t *testing.T) {
	for _, c := range []struct {
		file, source string
		want         bool
	}{
		{"a.py", `"""Write def move(state) here."""`, false},
		{"a.py", "def best(s): pass\nmove = best", true},
		{"a.js", "// function move(s) {}", false},
		{"A.java", "class A { private int[] copy(int[] s) { return s; } }", false},
		{"a.go", "package a // func Move(s []int)", false},
	} {
		t.Run(c.source, func(t *testing.T) {
			needsLanguage(t, c.file)
			got, err := newBuilder(t, external.Options{}).HasMove(t.Context(), external.Source{Path: save(t, c.file, c.source)})
			require.NoError(t, err)
			assert.Equal(t, c.want, got)
		})
	}
}

func TestOnlyARealUseCounts(t *testing.T) {
	for _, c := range []struct {
		files        []string
		used, unused string
	}{
		{[]string{"a.py", `import os.path as p, mine
from json import *
from collections import deque as d
def move(s):
    random = mine.secrets
    return loads("Genius"), p.join, __import__("heapq"), s.time
if __name__ == "__main__":
    import pickle`, "mine.py", "import bisect\nsecrets = 1"},
			"os os.path json loads deque heapq bisect", "random secrets Genius time pickle"},
		{[]string{"A.java", `import java.util.*;
public class A { long Genius = 1L << 40; double random() { return 0.5; }
  public int[] move(int[] s) { System.out.print("Scanner" + random() + Math.abs(Genius)); B.f(); return s; }
  public static void main(String[] a) { new Random(); } }`,
			"B.java", "class B { static Runnable f() { return () -> new java.util.BitSet(); } }"},
			"Math Math.abs BitSet java.util.BitSet", "Genius random Scanner Random"},
		{[]string{"A.java", `class A { public int[] move(int[] s) throws Exception { Class.forName("Genius"); return s; } }`},
			"Genius", "move"},
		{[]string{"a.js", `const { join } = require("node:path"), mine = require("./mine.js");
function move(s) { const crypto = { Genius: /fs/ }; return [Math.random(), crypto.Genius, mine.os, new Map()]; }`,
			"mine.js", "exports.os = 1;"},
			"path join Math.random Map", "crypto Genius fs os"},
		{[]string{"a.py", "from lib import b\ndef move(s): pass", "lib/__init__.py", "import heapq", "lib/b.py",
			"from . import c", "lib/c.py", "import bisect"}, "heapq bisect", "move"},
		{[]string{"a.py", "from lib.tools import random\nimport heapq\ndef move(s): random()\n" +
			"if __name__ == '__main__': heapq.heapify([])", "lib/tools.py", "import bisect\ndef random(): pass"},
			"bisect", "random heapq"},
		{[]string{"a.js", "require('./my lib.js'); function move(s) {}", "my lib.js", "require('os')"}, "os", "move"},
		{[]string{"a.js", "require('./lib'); function move(s) {}", "lib/index.js", "require('./b.js')", "lib/b.js",
			"require('os')"}, "os", "move"},
		{[]string{"a.mjs", `import { cpus as c } from "os";
export const move = (fs) => fs;`}, "os cpus", "fs"},
		{[]string{"a.go", `package a
import (r "math/rand"; "strings")
func Move(s []int) []int { time := struct{ Now int }{len("os")}; strings.NewReader(""); return s[r.Intn(time.Now):] }`},
			"math/rand rand Reader", "time Now os"},
	} {
		bothWays(t, c.files[0], func(t *testing.T, options external.Options) {
			needsLanguage(t, c.files[0])
			program := build(t, options, external.Source{Path: save(t, c.files...)})
			for _, name := range strings.Fields(c.used + " " + c.unused) {
				use, err := program.FindUse(t.Context(), name)
				require.NoError(t, err)
				uses := use == external.Use{Name: name}
				assert.Equal(t, slices.Contains(strings.Fields(c.used), name), uses, name)
			}
		})
	}
}

func TestAFolderWithNoBotIsCompiled(t *testing.T) {
	for _, files := range [][]string{
		{"hw/Nim.java", "public class Nim {}", "hw/Board.java", "class Board {}", "notes.py", "?"},
		{"hw/nim.py", utf16File("input()"), "hw/board.py", ""},
		{"hw/nim.js", "prompt();", "hw/board.js", ""},
		{"hw/nim.go", "package main\nfunc main() {}", "hw/board.go", "package main"},
	} {
		t.Run(files[0], func(t *testing.T) {
			t.Parallel()
			needsLanguage(t, files[0])
			b := newBuilder(t, external.Options{Adapter: save(t, "Glue.java", "class Glue {}")})
			require.NoError(t, b.Compile(t.Context(), folderOf(t, files...)))
			files[3] += " )"
			err := b.Compile(t.Context(), folderOf(t, files...))
			require.ErrorAs(t, err, new(*external.BuildError))
			assert.ErrorContains(t, err, filepath.Base(files[2]))

			source := folderOf(t, files...)
			assert.NoError(t, b.Compile(t.Context(), source, filepath.Join(source.Folder, files[0])),
				"a file that is not needed is not compiled")
		})
	}
}

func TestAScriptRunsOnTheBuiltSubmission(t *testing.T) {
	bothWays(t, "Java", func(t *testing.T, options external.Options) {
		testkit.NeedProgram(t, "javac")
		testkit.NeedProgram(t, "sh")
		submission := folderOf(t, "src/hw/Nim.java", `package hw; import static hw.Board.*; public class Nim {
			public static void main(String[] a) { System.out.println(new java.util.Scanner(System.in).next() + SIZE); } }`,
			"src/hw/Board_old.java", "package hw; public class Board { static int SIZE = 2; }",
			"src/hw/Nim - Copy.java", "package hw; public class Nim {}",
			"src/hw/Board.java", "package hw; public class Board { static int SIZE = 3; }",
			"src/hw/Draft.java", "package hw; class Draft { oops }")
		tests := folderOf(t, "Test.java", "class Test { public static void main(String[] a) { System.out.println(Board.SIZE); } }")
		b := newBuilder(t, options)
		for command, want := range map[string]string{
			"java Nim": "Ann3\n", "java hw.Nim": "Ann3\n", "java Test": "3\n", "javac Test.java && java Test": "3\n",
			"java -cp . Nim": "Ann3\n", "sh -c 'java Nim' | grep -v Nim": "Ann3\n",
		} {
			script := external.Script{Command: command, Stdin: []byte("Ann\n"), With: []string{tests.Folder}, Timeout: patience}
			outcome, err := b.Run(t.Context(), submission, script)
			require.NoError(t, err, command)
			assert.Equal(t, want, strings.TrimPrefix(outcome.Output, "\n"), command)
		}
		_, err := b.Run(t.Context(), submission, external.Script{Command: "java Draft"})
		require.ErrorAs(t, err, new(*external.BuildError))
	})
}

func TestAScriptHasLimits(t *testing.T) {
	bothWays(t, "Python", func(t *testing.T, options external.Options) {
		testkit.NeedProgram(t, "python3")
		testkit.NeedProgram(t, "sh")
		options.Memory = 64 << 20
		b := newBuilder(t, options)
		run := func(command, code string, timeout time.Duration) (external.Outcome, error) {
			submission := folderOf(t, "a.py", code)
			defer func() { assert.Len(t, listing(t, submission.Folder), 2) }()
			return b.Run(t.Context(), submission, external.Script{Command: command, Timeout: timeout})
		}
		for code, want := range map[string]string{
			"open('x', 'w'); exit(127)":                 "^127 false $",
			"for _ in range(9999): print('x' * 999)":    `(?s)^-1 false .*over 1 MB`,
			"x = bytearray(300 << 20)":                  `(?s)^1 false .*MemoryError`,
			"import os; exit(os.system('no-such') > 0)": `^1 false .*not found`,
		} {
			outcome, err := run("python3 a.py", code, patience)
			require.NoError(t, err, code)
			assert.Regexp(t, want, fmt.Sprint(outcome.Exit, outcome.TimedOut, " ", outcome.Stopped, outcome.Output[:min(len(outcome.Output), 999)]), code)
		}
		outcome, err := run("/usr/bin/env python3 a.py", "import time; time.sleep(60)", 300*time.Millisecond)
		require.NoError(t, err)
		assert.True(t, outcome.TimedOut)
		for _, command := range []string{"cat README", "cd src", "python3 b.py", "true; ./a.out"} {
			_, err := run(command, "", patience)
			require.NoError(t, err, "%s needs a file of the student's", command)
		}
		for _, command := range []string{
			"no-such a.py", "python3 a.py | no-such | cat", "env no-such", "sh -c 'no-such a.py'", "echo | xargs no-such",
			`test -z "$(no-such)"`, "P=no-such; if ! $P; then :; fi", "true && timeout -s KILL 5 no-such",
		} {
			_, err := run(command, "", patience)
			assert.ErrorIs(t, err, players.ErrMachine, command)
		}
	})
}

func TestGoRunWorksInTheSandbox(t *testing.T) {
	t.Parallel()
	testkit.NeedProgram(t, "go")
	testkit.NeedProgram(t, "bwrap")
	submission := folderOf(t, "nim.go", "package main\nimport (\"fmt\"; \"os\")\nfunc main() { fmt.Print(word, os.Args[1]) }",
		"word.go", "package main\nimport _ \"embed\"\n//go:embed word.txt\nvar word string", "word.txt", "a")
	b := newBuilder(t, external.Options{Sandbox: true})
	outcome, err := b.Run(t.Context(), submission, external.Script{Command: "go run . 1 && go run nim.go word.go 2"})
	require.NoError(t, err)
	assert.Equal(t, external.Outcome{Output: "a1a2"}, outcome)
	_, err = b.Run(t.Context(), submission, external.Script{Command: "go run nim.go"})
	require.ErrorAs(t, err, new(*external.BuildError))
	_, err = b.Run(t.Context(), submission, external.Script{Command: "go test"})
	assert.ErrorIs(t, err, players.ErrMachine)
}
