package external_test

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/players/external"
	"github.com/nimarena/nimarena/tournament"
)

var cacheDir string

// TestMain lets the test binary play a bot, when run as "mock BEHAVIOUR".
func TestMain(m *testing.M) {
	if len(os.Args) > 2 && os.Args[1] == "mock" {
		mock(os.Args[2])
		return
	}
	var err error
	if cacheDir, err = os.MkdirTemp("", "nimarena-test-"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(cacheDir)
	m.Run()
}

// mock takes one stick, but misbehaves in the position 2 2.
func mock(behaviour string) {
	switch behaviour {
	case "exits at start":
		fmt.Fprintln(os.Stderr, "no licence")
		os.Exit(3)
	case "never reads":
		fmt.Println("name Mock")
		fallthrough
	case "sleeps":
		time.Sleep(time.Minute)
	case "starts slowly":
		time.Sleep(1500 * time.Millisecond)
	}
	for in := bufio.NewScanner(os.Stdin); in.Scan(); {
		words := strings.SplitN(in.Text(), " ", 3)
		switch words[0] {
		case "nim":
			fmt.Print("hello\r\nname \x1b[31mMock\r\n")
		case "position":
			state, _ := nim.ParsePiles(words[2])
			answer := fmt.Sprintf("move %s %s\r\n", words[1], nim.FormatPiles(players.NewTakeOne().Move(state)))
			if words[2] != "2 2" || misbehave(behaviour, words[1], answer) {
				fmt.Print(answer)
			}
		}
	}
}

func misbehave(behaviour, request, answer string) (thenAnswer bool) {
	fmt.Fprintln(os.Stderr, "about to misbehave")
	switch behaviour {
	case "exits":
		os.Exit(0)
	case "dies mid-line":
		fmt.Print(strings.TrimSpace(answer))
		os.Exit(1)
	case "closes its output":
		_ = os.Stdout.Close()
		time.Sleep(time.Minute)
	case "ignores SIGTERM":
		signal.Ignore(syscall.SIGTERM, os.Interrupt)
		time.Sleep(time.Minute)
	case "answers late":
		time.Sleep(1500 * time.Millisecond)
	case "answers twice":
		fmt.Print(answer)
	case "floods stdout", "floods stderr", "endless line":
		to, text := os.Stdout, strings.Repeat("move 0 1 2\n", 1000)
		switch behaviour {
		case "floods stderr":
			to = os.Stderr
		case "endless line":
			text = strings.Repeat("1 ", 5000)
		}
		for {
			fmt.Fprint(to, text)
		}
	case "leaves a child":
		child := exec.Command(os.Args[0], "mock", "sleeps")
		child.Stdin, child.Stdout, child.Stderr = os.Stdin, os.Stdout, os.Stderr
		_ = child.Start()
		os.Exit(4)
	case "overlong":
		fmt.Println("move", request, strings.Repeat("1 ", 200_000))
	default:
		if text, ok := strings.CutPrefix(behaviour, "says "); ok {
			fmt.Println(strings.NewReplacer("N", request, "BAD", "\xff\x1b").Replace(text))
			return false
		}
	}
	return true
}

func mockSource(t testing.TB, behaviour string) external.Source {
	t.Helper()
	self, err := os.Executable()
	require.NoError(t, err)
	return external.Source{Command: []string{self, "mock", behaviour}}
}

func newBuilder(t testing.TB, options external.Options) *external.Builder {
	t.Helper()
	if options.CacheDir == "" {
		options.CacheDir = cacheDir
	}
	b, err := external.NewBuilder(t.Context(), options)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, b.Close()) })
	return b
}

func build(t testing.TB, options external.Options, source external.Source) *external.Program {
	t.Helper()
	p, err := newBuilder(t, options).Build(t.Context(), source)
	require.NoError(t, err)
	return p
}

// save writes names and contents in an awkwardly named folder, and returns the first file's path.
func save(t testing.TB, namesAndContents ...string) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "Zoë's bots 李")
	for i := 0; i < len(namesAndContents); i += 2 {
		path := filepath.Join(dir, namesAndContents[i])
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
		require.NoError(t, os.WriteFile(path, []byte(namesAndContents[i+1]), 0o600))
	}
	return filepath.Join(dir, namesAndContents[0])
}

// trial plays from 2 2, where a faulty bot fails in the first game only, and
// requires the next three games to go well.
func trial(t *testing.T, p *external.Program, moveTime time.Duration) *tournament.ForfeitExample {
	t.Helper()
	cfg := tournament.Config{Positions: [][]int{{2, 2}, {0, 4}}, Games: 4, Workers: 1, MoveTime: moveTime}
	r, err := tournament.Match(t.Context(), cfg, p.New, players.NewTakeOne)
	require.NoError(t, err)
	bot := r.Players[0]
	if bot.Forfeits.Total() == 0 {
		return nil
	}
	require.Equal(t, 1, bot.Forfeits.Total(), "%+v", bot.Examples)
	require.Equal(t, 1, bot.Examples[0].Game, "%+v", bot.Examples)
	return &bot.Examples[0]
}
