package external_test

import (
	"bufio"
	"fmt"
	"io"
	"os/exec"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/nimarena/nimarena/internal/testkit"
	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/players/external"
	"github.com/nimarena/nimarena/tournament"
)

// An instant bot, and a child that echoes lines, in each language.
var benchmarks = []struct{ file, bot, run, echo string }{
	{"a.py", "def move(s):\n    for i, n in enumerate(s):\n        if n:\n            s[i] -= 1\n            return s", "python3",
		"import sys\nfor line in sys.stdin:\n    sys.stdout.write(line)\n    sys.stdout.flush()"},
	{"A.java", "public class A { public int[] move(int[] s) { int i = 0; while (s[i] == 0) i++; s[i]--; return s; } }", "java",
		"import java.io.*; public class A { public static void main(String[] a) throws IOException { BufferedReader in = new BufferedReader(new InputStreamReader(System.in));" +
			"for (String l; (l = in.readLine()) != null;) System.out.write((l + '\\n').getBytes()); } }"},
	{"a.js", "exports.move = (s) => { s[s.findIndex((n) => n > 0)]--; return s; };", "node",
		"const fs = require('fs'), b = Buffer.alloc(4096); for (let n; (n = fs.readSync(0, b)) > 0;) fs.writeSync(1, b.toString('utf8', 0, n));"},
	{"a.go", "package a; func Move(s []int) []int { i := 0; for s[i] == 0 { i++ }; s[i]--; return s }", "go",
		"package main; import (\"bufio\"; \"fmt\"; \"os\"); func main() { for in := bufio.NewScanner(os.Stdin); in.Scan(); { fmt.Println(in.Text()) } }"},
}

// pingPong starts an echoing child, and returns a function that times n round trips.
func pingPong(b *testing.B, language int) func(n int) time.Duration {
	c := benchmarks[language]
	needsLanguage(b, c.file)
	cmd := exec.Command(c.run, save(b, c.file, c.echo))
	if c.run == "go" {
		cmd = exec.Command("go", "run", cmd.Args[1])
	}
	cmd.Env = append(cmd.Environ(), "LC_ALL=C.UTF-8")
	in, err := cmd.StdinPipe()
	require.NoError(b, err)
	pipe, err := cmd.StdoutPipe()
	require.NoError(b, err)
	require.NoError(b, cmd.Start())
	b.Cleanup(func() { _, _ = in.Close(), cmd.Wait() })
	out := bufio.NewReader(pipe)
	trips := func(n int) time.Duration {
		start := time.Now()
		for range n {
			_, _ = io.WriteString(in, "position 17 0 2 0 4 3\n")
			if _, err := out.ReadSlice('\n'); err != nil {
				b.Fatal(err)
			}
		}
		return time.Since(start)
	}
	trips(1)
	return trips
}

// BenchmarkRoundTrip includes the start of the bot's process, but not the child's.
func BenchmarkRoundTrip(b *testing.B) {
	for i, c := range benchmarks {
		b.Run(c.run, func(b *testing.B) {
			trips := pingPong(b, i)
			p := build(b, external.Options{}, external.Source{Path: save(b, c.file, c.bot)})
			const games, moves = 10_000, 75_000 // the bot makes half of each game's 15 moves
			t := testkit.Medians(b, func() { trips(moves) }, func() {
				r, err := tournament.Match(b.Context(), tournament.Config{Games: games, Workers: 1}, p.New, players.NewTakeOne)
				require.NoError(b, err)
				require.Equal(b, games, r.Lengths.Games)
			})
			b.ReportMetric(moves/t[0], "bare-trips/s")
			b.ReportMetric(t[0]/t[1], "refereed/bare")
		})
	}
}

// BenchmarkHundredBots compares a round robin, starts and builds included, with its moves at the ping-pong rate.
func BenchmarkHundredBots(b *testing.B) {
	trips := pingPong(b, 0)
	var bare, whole time.Duration
	for b.Loop() {
		start := time.Now()
		builder := newBuilder(b, external.Options{})
		setup := tournament.Setup{Config: tournament.Config{Games: 20}}
		for i := range 100 {
			p, err := builder.Build(b.Context(), external.Source{Path: save(b, fmt.Sprint(i, ".py"), benchmarks[0].bot)})
			require.NoError(b, err)
			setup.Players = append(setup.Players, tournament.Enter(p.New))
		}
		event, err := tournament.New(b.Context(), setup)
		require.NoError(b, err)
		require.NoError(b, event.Run(b.Context()))
		whole += time.Since(start)
		lengths := event.Result().Lengths
		require.Equal(b, 99_000, lengths.Games)
		bare += trips(int(lengths.Mean * 99_000))
	}
	b.ReportMetric(whole.Seconds()/float64(b.N), "s/tournament")
	b.ReportMetric(whole.Seconds()/bare.Seconds(), "tournament/moves")
}
