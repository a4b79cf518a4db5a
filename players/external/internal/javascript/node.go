package javascript

import (
	"context"
	_ "embed"
	"fmt"
	"net/url"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/nimarena/nimarena/players/external/internal/build"
	"github.com/nimarena/nimarena/players/external/internal/sandbox"
)

const (
	// semiSpace is the size, in MB, of each of the three spaces for new objects.
	semiSpace = 16
	// spare is the memory for those spaces, and for what Node allocates after it has started.
	spare = (3*semiSpace + 32) << 20
)

// describeItself prints what findNode needs to know. It uses old syntax, so that even a Node that
// is too old can tell its version.
const describeItself = `var data = [0, 0];
try {
  data = /VmData:\s*(\d+)/.exec(require("fs").readFileSync("/proc/self/status", "utf8")) || data;
} catch (notLinux) {}
[process.version, process.execPath, data[1], "register" in require("module")].join("\n")`

// A node is an installed Node.js.
type node struct {
	build.Toolchain
	// idleData is how much memory Node has reserved before any bot is loaded. It counts against the
	// limit. Some versions reserve 512 MB for compiled code, and hardly use it.
	idleData    int64
	canRegister bool // whether the adapter can install its hooks for ES modules itself
}

// findNode finds Node.js. It returns the real program, and not a version manager's shim.
func findNode(ctx context.Context, host *build.Host) (node, error) {
	answer, err := host.Ask(ctx, build.Question{
		Need:     build.Need{Name: "Node.js", Oldest: "18.6"},
		Programs: []string{"node", "nodejs"},
		Args:     []string{"-p", strings.ReplaceAll(describeItself, "\n", " ")}, // a shim may take only one line
		Lines:    3,
	})
	if err != nil {
		return node{}, err
	}

	kilobytes, _ := strconv.ParseInt(answer.Lines[1], 10, 64) // if it is unknown, we allow only the spare
	return node{
		Toolchain:   build.Toolchain{Program: answer.Lines[0], Version: answer.Version},
		idleData:    kilobytes << 10,
		canRegister: answer.Lines[2] == "true",
	}, nil
}

func find(ctx context.Context, h *build.Host) (build.Toolchain, error) {
	n, err := findNode(ctx, h)
	return n.Toolchain, err
}

// launch returns the start of the command for a bot, with the adapter's files in dir.
func (n node) launch(dir string, memory int64, isModule bool) build.Launch {
	launch := build.Launch{Argv: []string{n.Program, "--no-warnings"}, Overhead: n.idleData + spare}
	if memory > 0 {
		launch.Argv = append(launch.Argv, fmt.Sprint("--max-old-space-size=", memory>>20+semiSpace))
		launch.Argv = append(launch.Argv, fmt.Sprint("--max-semi-space-size=", semiSpace))
	}

	if isModule {
		launch.Overhead += n.idleData // the hooks run in a second instance of the engine
	}
	if isModule && !n.canRegister {
		launch.Argv = append(launch.Argv, "--experimental-loader", fileURL(filepath.Join(dir, "hooks.mjs")))
	}
	return launch
}

func fileURL(path string) string {
	rooted := "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")
	return (&url.URL{Scheme: "file", Path: rooted}).String()
}

// forCommand returns what a shell command needs in order to run Node.
func forCommand(ctx context.Context, j *build.Job, _ string) (build.Launch, error) {
	n, err := findNode(ctx, j.Host)
	return build.Launch{Env: []string{"NODE_PATH=" + j.IncludePath()}, Overhead: n.idleData + spare}, err
}

//go:embed parse.cjs
var parseScript string

var parser = build.Parser{
	Extension: ".js", Launch: launchParser, Pieces: func(_, text string) []string { return []string{text} },
}

func launchParser(ctx context.Context, h *build.Host) (build.Launch, error) {
	n, err := findNode(ctx, h)
	// Only among its internals does Node offer a syntax tree.
	argv := []string{n.Program, "--expose-internals", "-e", parseScript}
	return build.Launch{Argv: argv, View: sandbox.View{Readable: sandbox.Toolchain(n.Program)}}, err
}
