package external_test

import (
	"fmt"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/players/external"
)

// Each bot keeps as many megabytes as its pile has sticks.
func TestMemoryIsForTheBotsData(t *testing.T) {
	if runtime.GOOS == "darwin" {
		t.Skip("this system does not enforce a limit on data")
	}
	for file, source := range map[string]string{
		"parts.py":   "keep = []\ndef move(s):\n keep.extend(bytearray(1 << 20) for _ in range(s[0]))\n return [0]",
		"Parts.java": "class A { byte[][] keep; public int[] move(int[] s) { keep = new byte[s[0]][1 << 20]; return new int[1]; } }",
		"Whole.java": "class A { byte[] keep; public int[] move(int[] s) { keep = new byte[s[0] << 20]; return new int[1]; } }",
		"parts.js":   "const keep = [];\nfunction move(s) { while (s[0]--) keep.push(new Array(1 << 17).fill(0.5)); return [0]; }",
		"parts.mjs":  "const keep = [];\nexport function move(s) { while (s[0]--) keep.push(new Array(1 << 17).fill(0.5)); return [0]; }",
		"whole.js":   "let keep;\nfunction move(s) { keep = new Uint8Array(s[0] << 20).fill(1); return [0]; }",
		"parts.go":   "package a\nvar keep [][]byte\nfunc Move(s []int) []int { for len(keep) < s[0] { keep = append(keep, make([]byte, 1<<20)) }; return []int{0} }",
		"whole.go":   "package a\nvar keep []byte\nfunc Move(s []int) []int { keep = make([]byte, s[0]<<20); return []int{0} }",
	} {
		t.Run(file, func(t *testing.T) {
			needsLanguage(t, file)
			for _, c := range []struct{ limit, fits, tooMuch int }{{32, 28, 200}, {256, 240, 400}} {
				program := build(t, external.Options{Memory: int64(c.limit) << 20}, external.Source{Path: save(t, file, source)})
				for megabytes, fits := range map[int]bool{c.fits: true, c.tooMuch: false} {
					p := program.New()
					_, err := p.MoveContext(t.Context(), []int{megabytes})
					assert.Equal(t, fits, err == nil, "%d of %d MB: %v\n%s", megabytes, c.limit, err, p.RecentOutput())
					require.NoError(t, p.Close())
				}
			}
		})
	}
}

func TestAModuleImportsItsNeighbours(t *testing.T) {
	const bot = "import { one } from %q;\nexport function move(s) { return [0, s[1] - one]; }"
	for specifier, neighbour := range map[string][2]string{
		"./one.js":  {"one.js", "export const one = 1;"},
		"./one":     {"one.js", "export const one = 1;"},
		"./one.cjs": {"one.cjs", "exports.one = 1;"},
	} {
		bothWays(t, filepath.Base(specifier), func(t *testing.T, options external.Options) {
			needsLanguage(t, "a.js")
			path := save(t, "a.js", fmt.Sprintf(bot, specifier), neighbour[0], neighbour[1])
			requireTakesOne(t, build(t, options, external.Source{Path: path}), 0, 4)
		})
	}
}

func TestAModuleThatNeedsANewerGoIsNotBlamed(t *testing.T) {
	needsLanguage(t, "a.go")
	t.Setenv("GOTOOLCHAIN", "local")
	path := save(t, "a.go", "package a\nfunc Move(s []int) []int { return s }", "go.mod", "module m\ngo 1.999.0")
	_, err := newBuilder(t, external.Options{}).Build(t.Context(), external.Source{Path: path})
	require.ErrorIs(t, err, external.ErrNoToolchain)
	assert.ErrorContains(t, err, "install Go 1.999.0 or newer")
}

func TestCompactJavaFiles(t *testing.T) {
	needsLanguage(t, "A.java")
	_, version, err := newBuilder(t, external.Options{}).Toolchain(t.Context(), "java")
	require.NoError(t, err)
	major, _ := strconv.Atoi(strings.Split(version, ".")[0])
	if major < 25 {
		t.Skip("compact source files need Java 25, which .ci/toolchains tries")
	}
	const main = "\nvoid main() { IO.println(IO.readln()); } // the end"
	const standard = `record Take(int count) {}
		int most;
		String getName() { return "Compact"; }
		void setRules(boolean normal, int maxTake) { most = maxTake; }
		int[] move(int[] s) { IO.println(List.of(1)); s[1] -= new Take(most - 2).count(); return s; }`
	for _, file := range []string{"Bot.java", "doe_1_2_Bot-1.java"} {
		p := build(t, external.Options{}, external.Source{Path: save(t, file, standard+main)})
		assert.Equal(t, "Compact", p.Name())
		requireTakesOne(t, p, 0, 4)
	}

	const other = "int[] turn(int[] s) { return new int[] {s[2] > 0 ? 2 : s[1] > 0 ? 1 : 0, 1}; }"
	for _, modifier := range []string{"private ", "static "} {
		source := external.Source{Path: save(t, "Bot.java", modifier+other+main)}
		requireTakesOne(t, build(t, external.Options{Call: "turn(piles)", Answer: "row,count"}, source), 0, 0, 4)
		requireTakesOne(t, build(t, external.Options{Game: &players.Game{Start: []int{3, 4, 5}}}, source), 0, 0, 4)
	}
}
