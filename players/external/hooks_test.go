package external_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nimarena/nimarena/internal/testkit"
	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/players/external"
	"github.com/nimarena/nimarena/tournament"
)

// Each bot takes one stick, fails on 3, notes the results, and takes a while to append them to a file.
func TestABotHearsResultsAndSaves(t *testing.T) {
	for file, source := range map[string]string{
		"a.py": `import time
log = []
def move(s): return [s[0] - 1] if s != [3] else s
def game_over(won, s): log.append("%s %d," % (str(won).lower(), s[0]))
def close(): time.sleep(0.3); open("log", "a").write("".join(log) + "end")`,
		"A.java": `public class A { String log = "";
public int[] move(int[] s) { if (s[0] != 3) s[0]--; return s; }
public void gameOver(boolean won, int[] s) { log += won + " " + s[0] + ","; }
public void close() throws Exception { Thread.sleep(300); try (java.io.Writer w = new java.io.FileWriter("log", true)) { w.write(log + "end"); } } }`,
		"a.js": `let log = "";
function move(s) { return s[0] === 3 ? s : [s[0] - 1]; }
function gameOver(won, s) { log += won + " " + s[0] + ","; }
async function close() { await new Promise((r) => setTimeout(r, 300)); require("fs").appendFileSync("log", log + "end"); }`,
		"a.go": `package a
import ("fmt"; "os"; "time")
var log string
func Move(s []int) []int { if s[0] != 3 { s[0]-- }; return s }
func GameOver(won bool, s []int) { log += fmt.Sprint(won, s[0], ",") }
func Close() { time.Sleep(300 * time.Millisecond); f, _ := os.OpenFile("log", os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600); f.WriteString(log + "end") }`,
		"raw.sh": `cd "$(dirname "$0")"
while read -r word a b; do case $word in
nim) echo name ;; position) echo "move $a $((b == 3 ? b : b - 1))" ;;
over) [ $a = won ] && log="${log}true $b," || log="${log}false $b," ;; esac; done
sleep 0.3; printf %s "${log}end" >>log`,
	} {
		t.Run(file, func(t *testing.T) {
			t.Parallel()
			path := save(t, file, source)
			bot := external.Source{Path: path}
			if file == "raw.sh" {
				bot = external.Source{Command: []string{testkit.NeedProgram(t, "sh"), path}}
			} else {
				needsLanguage(t, file)
			}
			cfg := tournament.Config{Positions: [][]int{{2}, {3}}, Games: 3, Workers: 1}
			_, err := tournament.Match(t.Context(), cfg, build(t, external.Options{}, bot).New, players.NewTakeOne)
			require.NoError(t, err)
			log, err := os.ReadFile(filepath.Join(path, "../log"))
			require.NoError(t, err)
			assert.Equal(t, "true 0,false 0,false 3,end", string(log))
		})
	}
}

func TestAFailureInGameOverIsShown(t *testing.T) {
	testkit.NeedProgram(t, "python3")
	path := save(t, "a.py", "def move(s): return [s[0] - 1]\ndef game_over(won, s): 1 / 0")
	cfg := tournament.Config{Piles: []int{2}, Games: 2, Workers: 1}
	r, err := tournament.Match(t.Context(), cfg, build(t, external.Options{}, external.Source{Path: path}).New, players.NewTakeOne)
	require.NoError(t, err)
	assert.Regexp(t, `in game_over: ZeroDivisionError.*\(a.py:2\)`, r.Players[0].Examples[0].Reason)
}

func TestKIsHalfOfThePile(t *testing.T) {
	for file, source := range map[string]string{"a.py": "", "A.java": "class A {}", "a.js": "", "a.go": "package a"} {
		t.Run(file, func(t *testing.T) {
			t.Parallel()
			needsLanguage(t, file)
			p := build(t, external.Options{Call: "k", Answer: "count"}, external.Source{Path: save(t, file, source)}).New()
			defer p.Close()
			require.NoError(t, p.Prepare(t.Context(), players.Game{Rules: nim.Rules{MaxTake: nim.Half}}))
			assert.Equal(t, [][]int{{5}, {0}}, [][]int{p.Move([]int{9}), p.Move([]int{1})})
		})
	}
}

func TestTheExampleLearnerImproves(t *testing.T) {
	t.Parallel()
	testkit.NeedProgram(t, "python3")
	source, err := os.ReadFile("../../examples/learning/qlearner.py")
	require.NoError(t, err)
	program := build(t, external.Options{}, external.Source{Path: save(t, "qlearner.py", string(source))})
	// run returns its wins in each hundred games.
	run := func(games int) []int {
		e, err := tournament.New(t.Context(), tournament.Setup{
			Config:  tournament.Config{Piles: []int{3, 4, 5}, Games: games, Workers: 1, Seed: uint64(games), MoveTime: patience},
			Players: []tournament.Entrant{tournament.Enter(program.New), tournament.Enter(func() *players.Random { return players.NewRandom(1) })},
		})
		require.NoError(t, err)
		wins := make([]int, games/100)
		e.OnGame(func(g tournament.Game) error {
			if g.Players[g.Winner] == "QLearner" {
				wins[(g.Number-1)/100]++
			}
			return nil
		})
		require.NoError(t, e.Run(t.Context()))
		return wins
	}
	first := run(3000)
	assert.Greater(t, first[29], first[0]+10, "across games: %v", first)
	assert.Greater(t, run(100)[0], first[0]+10, "across runs")
}

func TestAFailureToSaveIsReturned(t *testing.T) {
	const move = "def move(s): return [s[0] - 1]\n"
	for _, c := range []struct{ file, source, want string }{
		{"a.py", move + "def close(): 1 / 0", `^in close: ZeroDivisionError.*\(a.py:2\)$`},
		{"a.py", move + "def close(): exit(3)", `^in close: exit status 3$`},
		{"a.py", move + "def game_over(won, s): 1 / 0", `^in game_over: ZeroDivisionError`},
		{"a.py", move + "def game_over(won, s): pass\ndef close(): pass", `^<nil>$`},
		{"A.java", "public class A { public int[] move(int[] s) { return s; }\npublic void close() { throw new Error(); } }",
			`^in close: java.lang.Error \(A.java:2\)$`},
		{"a.js", "function move(s) {}\nasync function close() { throw new Error(); }", `^in close: Error \(a.js:2\)$`},
		{"a.go", "package a\nimport \"io\"\nfunc Move(s []int) []int { return s }\nfunc Close() error { return io.EOF }", `^in close: EOF$`},
	} {
		t.Run(c.want, func(t *testing.T) {
			t.Parallel()
			needsLanguage(t, c.file)
			var log strings.Builder
			p := build(t, external.Options{}, external.Source{Path: save(t, c.file, c.source), Log: &log}).New()
			p.Move([]int{1})
			p.GameOver(true, []int{0})
			assert.Regexp(t, c.want, fmt.Sprint(p.Close()))
			assert.NotRegexp(t, "move 0|error 0", log.String())
		})
	}
}

func TestAStuckBotIsLocated(t *testing.T) {
	for file, source := range map[string]string{
		"a.py":        "def move(s):\n s = 1\n while True: print(s)",
		"native.py":   "def move(s):\n s = 1\n sum(range(10**12))",
		"my bot.java": "public class A {\n public int[] move(int[] s) {\n while (true) s[0]++; } }",
		"a.js":        "\n\nfunction move(s) { for (;;) s[0]++; }",
		"a.mjs":       "\n\nexport function move(s) { for (;;) s[0]++; }",
		"a.go":        "package a\nfunc Move(s []int) []int {\n for { s[0]++ } }",
	} {
		bothWays(t, file, func(t *testing.T, options external.Options) {
			needsLanguage(t, file)
			testkit.NeedProgram(t, "sh") // Windows has no signals
			program := build(t, options, external.Source{Path: save(t, file, source)})
			output := ""
			for try := 0; try < 5 && !strings.Contains(output, "stuck"); try++ { // a busy machine may be too slow to tell
				p := program.New()
				require.NoError(t, p.Prepare(t.Context(), players.Game{}))
				ctx, cancel := context.WithTimeout(t.Context(), 300*time.Millisecond)
				_, err := p.MoveContext(ctx, []int{1})
				cancel()
				require.ErrorIs(t, err, context.DeadlineExceeded)
				output = p.RecentOutput()
			}
			assert.Regexp(t, `^(1\n)*\[nimarena: it was stuck at `+file+`:3\]\n$`, output)
		})
	}
}

func TestABotThatIsStuckInGameOverIsToldSo(t *testing.T) {
	t.Parallel()
	testkit.NeedProgram(t, "python3")
	testkit.NeedProgram(t, "sh") // Windows has no signals
	path := save(t, "a.py", "def move(s): pass\ndef game_over(won, s):\n while True: pass")
	program := build(t, external.Options{}, external.Source{Path: path})
	output := ""
	for try := 0; try < 5 && !strings.Contains(output, "stuck"); try++ { // a busy machine may be too slow to tell
		p := program.New()
		require.NoError(t, p.Prepare(t.Context(), players.Game{}))
		p.GameOver(true, []int{0})
		ctx, cancel := context.WithTimeout(t.Context(), 300*time.Millisecond)
		err := p.Prepare(ctx, players.Game{})
		cancel()
		require.ErrorIs(t, err, context.DeadlineExceeded)
		output = p.RecentOutput()
	}
	assert.Equal(t, "[nimarena: it was stuck in game_over, at a.py:3]\n", output)
}

func TestTakesReachEveryLanguage(t *testing.T) {
	rules := nim.Rules{Takes: nim.NewTakeSet(2, 5, 7)}
	for _, language := range []string{"python", "java", "js", "go"} {
		t.Run(language, func(t *testing.T) {
			t.Parallel()
			file, starter, err := external.Starter(language, "MyBot")
			require.NoError(t, err)
			needsLanguage(t, file)
			source := external.Source{Path: save(t, file, string(starter))}
			for options, want := range map[*external.Options][]int{{}: {18}, {Call: "takes[1] + k", Answer: "count"}: {8}} {
				p := build(t, *options, source).New()
				defer p.Close()
				require.NoError(t, p.Prepare(t.Context(), players.Game{Rules: rules, Start: []int{20}}))
				assert.Equal(t, want, p.Move([]int{20}), p.Err())
			}
		})
	}
}

func TestAListenerIsCalledOrNoted(t *testing.T) {
	for source, want := range map[[2]string]string{
		{"a.py", "def move(s): pass\ndef game_over(*args): 1 / 0"}:                      "in game_over",
		{"a.js", "function move(s) {}\nfunction gameOver(...args) { throw 1; }"}:        "in gameOver",
		{"a.py", "class A:\n def move(self, s): pass\n def game_over(self, won): pass"}: "is never called",
		{"a.py", "def move(s): pass\ndef game_over(piles): pass"}:                       `^\[\] <nil>$`,
	} {
		t.Run(want, func(t *testing.T) {
			needsLanguage(t, source[0])
			program := build(t, external.Options{}, external.Source{Path: save(t, source[:]...)})
			p := program.New()
			require.NoError(t, p.Prepare(t.Context(), players.Game{Start: []int{1}}))
			p.GameOver(true, []int{0})
			assert.Regexp(t, want, fmt.Sprint(program.Details().Notes, p.Close()))
		})
	}
}

func TestABotSaysWhetherItLearns(t *testing.T) {
	const javaMove = "public int[] move(int[] s) { return s; }"
	const goMove = "package a\nfunc Move(s []int) []int { return s }\n"
	for _, c := range []struct {
		file, source string
		learns       bool
	}{
		{"a.py", "def move(s): pass\ndef close(): pass", true},
		{"a.py", "class B:\n def move(self, s): pass\n def game_over(self, won, s): pass", true},
		{"a.py", "def move(s): pass\ndef close(door): pass\ndef game_over(piles): pass", false},
		{"A.java", "public class A { public void close() {} " + javaMove + " }", true},
		{"A.java", "public class A { " + javaMove + " }", false},
		{"a.js", "function move(s) {}\nfunction close() {}", true},
		{"a.js", "function move(s) {}\nfunction gameOver() {}", false},
		{"a.go", goMove + "func Close() error { return nil }", true},
		{"a.go", goMove, false},
	} {
		t.Run(c.source, func(t *testing.T) {
			t.Parallel()
			needsLanguage(t, c.file)
			program := build(t, external.Options{}, external.Source{Path: save(t, c.file, c.source)})
			assert.Equal(t, c.learns, program.New().Learns())
		})
	}
	assert.True(t, build(t, external.Options{}, mockSource(t, "plays")).New().Learns(), "it cannot be seen in a program")
}

func TestNoSavingLeavesWhatWasSaved(t *testing.T) {
	testkit.NeedProgram(t, "python3")
	const load = "name = 'tab' + 'le'\ntake = int(open(name).read())\ndef move(s): return [0, s[1] - take]\n"
	for _, hook := range []string{"def close():", "def game_over(won, s):"} {
		path := save(t, "a.py", load+hook+" open(name, 'w').write('2')", "table", "1")
		program := build(t, external.Options{NoSaving: true}, external.Source{Path: path})
		_, err := tournament.Match(t.Context(), tournament.Config{Piles: []int{0, 4}, Games: 4}, program.New, players.NewTakeOne)
		require.NoError(t, err)

		table, err := os.ReadFile(filepath.Join(path, "../table"))
		require.NoError(t, err)
		assert.Equal(t, "1", string(table), hook)
	}
}

func TestOnlyAGoFunctionWithAHooksTypesIsCalled(t *testing.T) {
	const move = "package a\nfunc Move(s []int) []int { return s }\n"
	for name, c := range map[string]struct {
		source string
		learns bool
	}{
		"the game's own": {"func GameOver(board []int, turn int) bool { return true }\nfunc Name() int { return 1 }\n" +
			"func SetRules(rows, sticks int) {}\nfunc SetTakes(most int) {}", false},
		"a named list": {"type Piles []int\nfunc GameOver(won bool, last Piles) {}", true},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			needsLanguage(t, "a.go")
			program := build(t, external.Options{}, external.Source{Path: save(t, "a.go", move+c.source)})
			assert.Equal(t, c.learns, program.Details().Learns)
		})
	}
}

func TestABotIsNeverStuckAtLineZero(t *testing.T) {
	t.Parallel()
	needsLanguage(t, "a.go")

	path := save(t, "a.go", "package a\nfunc Move(s []int) []int {\n for {} }")
	p := build(t, external.Options{}, external.Source{Path: path}).New()
	defer p.Close()

	// The loop has two instructions, and Go knows the line of only one.
	for range 8 {
		require.NoError(t, p.Prepare(t.Context(), players.Game{}))
		ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
		_, err := p.MoveContext(ctx, []int{1})
		cancel()
		require.ErrorIs(t, err, context.DeadlineExceeded)
		assert.NotContains(t, p.RecentOutput(), "a.go:0")
	}
}
