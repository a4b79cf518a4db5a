package external_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nimarena/nimarena/internal/needs"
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
				bot = external.Source{Command: []string{needs.Program(t, "sh"), path}}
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
	needs.Program(t, "python3")
	path := save(t, "a.py", "def move(s): return [s[0] - 1]\ndef game_over(won, s): 1 / 0")
	cfg := tournament.Config{Piles: []int{2}, Games: 2, Workers: 1}
	r, err := tournament.Match(t.Context(), cfg, build(t, external.Options{}, external.Source{Path: path}).New, players.NewTakeOne)
	require.NoError(t, err)
	assert.Regexp(t, `after the last game: ZeroDivisionError.*\(a.py:2\)`, r.Players[0].Examples[0].Reason)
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
	needs.Program(t, "python3")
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
