package external_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nimarena/nimarena/internal/testkit"
	"github.com/nimarena/nimarena/players/external"
)

// Each of these programs loses its second line if both are typed ahead, or hides its prompts in a pipe.
func TestALineIsTypedWhenTheProgramWaits(t *testing.T) {
	for _, c := range []struct{ needs, command, file, source string }{
		{"javac", "java Game", "Game.java", `public class Game {
			static int ask(String q) { System.out.print(q); return new java.util.Scanner(System.in).nextInt(); }
			public static void main(String[] a) { System.out.println("Left: " + (ask("Pile?") - ask("Take?"))); } }`},
		{"python3", "python3 game.py", "game.py", `print("Left:", int(input("Pile?")) - int(input("Take?")))`},
		{"node", "node game.js", "game.js", `
			const lines = require("readline/promises").createInterface(process.stdin, process.stdout);
			(async () => {
				const pile = await lines.question("Pile?");
				await new Promise((resume) => setTimeout(resume, 100));
				console.log("Left:", pile - await lines.question("Take?"));
				lines.close();
			})();`},
		{"node", "node child.js", "child.js", `
			require("child_process").exec("sleep 0.3", async () => {
				const lines = require("readline/promises").createInterface(process.stdin, process.stdout);
				console.log("Left:", await lines.question("Pile?") - await lines.question("Take?"));
				lines.close();
			});`},
		{"go", "go run game.go", "game.go", `package main
			import ("bufio"; "fmt"; "os")
			func ask(q string) (n int) { fmt.Print(q); fmt.Fscan(bufio.NewReader(os.Stdin), &n); return n }
			func main() { fmt.Println("Left:", ask("Pile?")-ask("Take?")) }`},
		{"gcc", "gcc game.c && ./a.out", "game.c", `#include <stdio.h>
			int ask(char *q) { int n; printf("%s", q); scanf("%d", &n); return n; }
			int main(void) { int pile = ask("Pile?"); printf("Left: %d\n", pile - ask("Take?")); }`},
	} {
		bothWays(t, c.file, func(t *testing.T, options external.Options) {
			testkit.NeedProgram(t, c.needs)
			script := external.Script{Command: c.command, Stdin: []byte("7\r\n2\nnever read"), Timeout: patience}
			outcome, err := newBuilder(t, options).Run(t.Context(), folderOf(t, c.file, c.source), script)
			require.NoError(t, err)

			assert.Equal(t, "Pile?\nTake?\nLeft: 5\n", outcome.Output)
			assert.Equal(t, []int{5, 11}, outcome.Typed)
			assert.Zero(t, outcome.Exit)
		})
	}
}

func TestPausesForEffectDoNotAddUpToATimeout(t *testing.T) {
	t.Parallel()
	script := external.Script{
		Command: "while read line; do sleep 0.2; echo next; done",
		Stdin:   []byte(strings.Repeat("move\n", 15)),
		Timeout: 2 * time.Second,
	}

	outcome, err := newBuilder(t, external.Options{}).Run(t.Context(), folderOf(t, "notes.txt", ""), script)
	require.NoError(t, err)
	assert.False(t, outcome.TimedOut)
	assert.Equal(t, 15, strings.Count(outcome.Output, "next"))
}

func TestTheInputEnds(t *testing.T) {
	b := newBuilder(t, external.Options{})
	run := func(command, input string) (external.Outcome, error) {
		script := external.Script{Command: command, Stdin: []byte(input), Timeout: patience}
		return b.Run(t.Context(), folderOf(t, "notes.txt", ""), script)
	}

	outcome, err := run("wc -l; cat; echo done >&2", "a\nb")
	require.NoError(t, err)
	assert.Equal(t, external.Outcome{Output: "\n\n2\ndone\n", Typed: []int{0, 1}}, outcome)

	outcome, err = run("while true; do read line; done", "a\n")
	require.NoError(t, err)
	assert.Contains(t, outcome.Stopped, "kept asking for input")

	_, err = run("cat", strings.Repeat("x", 5000))
	assert.ErrorContains(t, err, "a terminal takes at most 4095")
}
