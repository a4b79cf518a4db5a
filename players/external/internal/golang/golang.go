// Package golang runs bots that are Go sources. It makes the bot's files into a package, and
// compiles that with package goadapter and a generated main.
package golang

import (
	"context"
	"embed"
	"fmt"
	gobuild "go/build"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/nimarena/nimarena/players/external/internal/build"
	"github.com/nimarena/nimarena/players/external/internal/process"
	"github.com/nimarena/nimarena/players/external/internal/sandbox"
)

//go:embed goadapter/serve.go goadapter/answer.go
var adapter embed.FS

//go:embed starter/bot.go.txt
var starter string

const (
	// generated is the folder of the generated packages. It is never written into the bot's own
	// module: the go command sees it there through an overlay.
	generated = "nimarena_bot"
	binary    = "bot.exe" // Windows needs the extension, and other systems ignore it
	loneHint  = "A Go file outside a module can import only the standard library. " +
		"Run go mod init in its folder and go get what it imports."
	runtimeMemory = 96 << 20
	mainFile      = `package main

import (
	%q
	%q
)

func main() { goadapter.Serve(bot.NimarenaBot, bot.NimarenaMove, %t, %#v) }
`
)

// Language returns the description of Go.
func Language() *build.Language {
	return &build.Language{
		Names:           []string{"go", "golang"},
		Extensions:      []string{".go"},
		Find:            find,
		Starter:         func(string) (string, error) { return starter, nil },
		WithoutComments: build.WithoutCComments,
		OutsideNames:    outsideNames,
		Loaders:         []string{"os/exec", "plugin"},
		CompileAll:      compileAll,
		References:      references,
		Prepare:         prepare,
		ForCommand:      forCommand,
	}
}

// A toolchain is an installed Go.
type toolchain struct {
	build.Toolchain
	root, cache, modCache string
}

func findToolchain(ctx context.Context, host *build.Host) (toolchain, error) {
	answer, err := host.Ask(ctx, build.Question{
		Need:     build.Need{Name: "Go", Oldest: "1.21"},
		Programs: []string{"go"},
		Args:     []string{"env", "GOVERSION", "GOROOT", "GOCACHE", "GOMODCACHE"},
		Lines:    3,
	})
	if err != nil {
		return toolchain{}, err
	}

	tool := toolchain{answer.Toolchain, answer.Lines[0], answer.Lines[1], answer.Lines[2]}
	if host.User != nil { // another user cannot write in our Go caches
		tool.cache = filepath.Join(host.Cache.Scratch(), "go-build")
		tool.modCache = filepath.Join(host.Cache.Scratch(), "go-build", "modules")
	}
	return tool, nil
}

func find(ctx context.Context, h *build.Host) (build.Toolchain, error) {
	tool, err := findToolchain(ctx, h)
	return tool.Toolchain, err
}

// prepare compiles the bot with the adapter, and returns how to run the result.
func prepare(ctx context.Context, job *build.Job) (build.Launch, error) {
	tool, err := findToolchain(ctx, job.Host)
	if err != nil {
		return build.Launch{}, err
	}

	c := &compilation{Job: job, tool: tool, module: moduleOf(job.Path)}
	bot, err := c.generate()
	if err != nil {
		return build.Launch{}, err
	}

	out, err := c.build(ctx)
	if err != nil {
		return build.Launch{}, err
	}

	return build.Launch{
		Argv:      []string{filepath.Join(out, binary), process.Channel, fmt.Sprint(job.Memory)},
		Env:       []string{"GODEBUG=randseednop=0"},
		View:      sandbox.View{Readable: []string{out}},
		Reads:     c.module.needs,
		IsAdapter: true, CanRemake: bot.hasObject, Trace: syscall.SIGQUIT,
		// This is more than the adapter allows, so the adapter can report the error in clear output.
		Overhead: job.Memory/4 + runtimeMemory,
		Explain:  func(output string) (string, string) { return explain(output, bot.names) },
	}, nil
}

// compileAll compiles the bot with every Go file of its folder, as go build does.
func compileAll(ctx context.Context, job *build.Job) error {
	// With a dummy call and no form, the generated code needs no move or other function from the bot.
	job.Calls = []string{"0"}
	job.Form = ""

	paths := slices.DeleteFunc(job.Beside(".go"), func(path string) bool {
		isBuilt, err := gobuild.Default.MatchFile(filepath.Split(path))
		isExcluded := err == nil && !isBuilt
		return isExcluded || strings.HasSuffix(path, "_test.go")
	})

	if err := job.Follow(Language(), append(paths, job.Path)...); err != nil {
		return err
	}
	_, err := prepare(ctx, job)
	return err
}
