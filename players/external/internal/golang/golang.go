// Package golang runs bots that are Go sources. It makes the bot's files into a package, and
// compiles that with package goadapter and a generated main.
package golang

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	gobuild "go/build"
	"os"
	"path/filepath"
	"regexp"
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

// A compilation builds the generated program for one bot.
type compilation struct {
	*build.Job
	tool   toolchain
	module module
	inputs build.Files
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

// build compiles the inputs, and returns the folder of the binary.
func (c *compilation) build(ctx context.Context) (string, error) {
	c.inputs["go.mod"] = fmt.Appendf(nil, "module %s\n\ngo %s\n", c.module.path, release.FindString(c.tool.Version))
	key, err := c.key(ctx)
	if err != nil {
		return "", err
	}
	return c.Cache.Get("go-"+key, c.inputs, func(dir string) error {
		_, err := c.run(ctx, dir, "build", "-ldflags=-s -w", "-o", filepath.Join(dir, "out", binary))
		return err
	})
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

var release = regexp.MustCompile(`1\.\d+`)

// generate fills inputs with the bot's files as a package, the adapter, and a main that joins them.
func (c *compilation) generate() (*botPackage, error) {
	bot, err := parsePackage(c.Job)
	if err != nil {
		return nil, err
	}

	for _, path := range bot.imports() {
		host, _, _ := strings.Cut(path, "/")
		if strings.Contains(host, ".") && c.module.lone() {
			return nil, build.Fail("does not compile", fmt.Sprintf("it imports %s.\n%s", path, loneHint))
		}
	}

	adapterFiles, err := build.FilesOf(adapter, "goadapter")
	if err != nil {
		return nil, err
	}

	prefix := c.module.path + "/" + c.module.folder
	main := fmt.Appendf(nil, mainFile, prefix+"/bot", prefix+"/goadapter", c.HasStandardMove(), bot.names)
	c.inputs = build.Files{generated + "/main.go": main}

	for name, data := range adapterFiles {
		c.inputs[generated+"/goadapter/"+name] = data
	}

	for name, data := range bot.files {
		c.inputs[generated+"/bot/"+name] = data
	}
	return bot, nil
}

// key returns the build's key in the cache. Through Go's build IDs, it also changes when another
// package of the bot's module does.
func (c *compilation) key(ctx context.Context) (string, error) {
	if c.module.lone() {
		return c.inputs.Digest(c.tool.root, c.tool.Version), nil
	}

	dir, err := c.Cache.NewFolder(c.inputs)
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(dir)
	ids, err := c.run(ctx, dir, "list", "-export", "-f", "{{.BuildID}}", "-deps")
	return c.inputs.Digest(c.tool.root, c.tool.Version, ids), err
}

// run runs a go command on the generated program, whose inputs are in dir.
func (c *compilation) run(ctx context.Context, dir string, args ...string) (string, error) {
	launch := build.Launch{Env: []string{
		"CGO_ENABLED=0", "GOFLAGS=-buildvcs=false", "GOOS=", "GOARCH=", "GO111MODULE=on",
		"GOTMPDIR=" + dir, "GOCACHE=" + c.tool.cache, "GOMODCACHE=" + c.tool.modCache,
	}}

	launch.View = sandbox.View{Dir: c.module.root, Writable: []string{dir, c.tool.cache}, Hidden: c.Others}
	launch.View.Readable = append([]string{c.tool.root}, c.module.needs...)
	if c.User == nil {
		launch.View.Readable = append(launch.View.Readable, c.tool.modCache)
	}

	if c.Sandbox != nil || c.User != nil {
		// Compiling runs none of the bot's code, so it may share Go's cache.
		if err := os.MkdirAll(c.tool.cache, 0o700); err != nil {
			return "", err
		}
		launch.Env = append(launch.Env, "GOPROXY=off", "GOTOOLCHAIN=local", "GOROOT="+c.tool.root)
	}

	if c.module.lone() {
		launch.View.Dir = dir
		launch.Env = append(launch.Env, "GOWORK=off")
	} else {
		if err := c.writeOverlay(dir); err != nil {
			return "", err
		}
		args = append(args, "-overlay", filepath.Join(dir, "overlay.json"))
	}

	goProgram := filepath.Join(c.tool.root, "bin", "go")
	launch.Argv = slices.Concat([]string{goProgram}, args, []string{"./" + c.module.folder})
	out, err := c.Compile(ctx, launch)
	var failure *build.Failure
	if !errors.As(err, &failure) {
		return out, err
	}

	newer := needsNewerGo.FindStringSubmatch(failure.Output)
	if newer != nil && !c.tool.AtLeast(newer[1]) {
		return "", build.Need{Name: "Go", Oldest: newer[1]}.Check(c.tool.Toolchain)
	}
	return "", build.Fail(failure.Reason, tidy(failure.Output))
}

// needsNewerGo captures the version that a module needs, when the go command refuses the module or
// fails to download that version.
var needsNewerGo = regexp.MustCompile(`(?m)^go: (?:.* requires go >= |download go)(\d+(?:\.\d+)*)`)

// writeOverlay writes the file for -overlay, which shows the generated packages inside the bot's
// module.
func (c *compilation) writeOverlay(dir string) error {
	replace := map[string]string{}
	for name := range c.inputs {
		rest, isGenerated := strings.CutPrefix(name, generated)
		if isGenerated {
			replace[filepath.Join(c.module.root, c.module.folder, rest)] = filepath.Join(dir, name)
		}
	}
	overlay, _ := json.Marshal(map[string]any{"Replace": replace}) // strings always marshal
	return build.Files{"overlay.json": overlay}.Write(dir)
}

var compilerNoise = regexp.MustCompile(`(?m)^# .*\n|^.*` + generated + `[/\\]bot[/\\]`)

// tidy removes our generated paths from the compiler's output, and adds advice.
func tidy(output string) string {
	output = compilerNoise.ReplaceAllString(output, "")
	if strings.Contains(output, "is not in std") {
		output += "\n" + loneHint
	}
	if strings.Contains(output, "GOPROXY=off") {
		output += "\nNothing can be downloaded in the sandbox. Run go mod download in the bot's folder first."
	}
	return output
}

var fatalLine = regexp.MustCompile(`(?m)^(runtime: .*\n)*(fatal error|panic): (?:runtime: )?(.*)\n`)

// explain shortens the runtime's long report of a crash to its cause, and the innermost line of the
// bot's code.
func explain(output string, files []string) (cause, tidied string) {
	// A bad pointer in the bot causes a panic. A raw SIGSEGV comes from the runtime, when it is
	// refused memory.
	before, _, found := strings.Cut(output, "SIGSEGV: segmentation violation\nPC=")
	if found {
		return "out of memory", before
	}

	m := fatalLine.FindStringSubmatchIndex(output)
	if m == nil {
		return "", output
	}

	cause = strings.Replace(output[m[6]:m[7]], "cannot allocate memory", "out of memory", 1)
	for line := range strings.Lines(output[m[1]:]) {
		for _, file := range files {
			_, rest, found := strings.Cut(line, file+":")
			if found {
				number, _, _ := strings.Cut(strings.TrimSpace(rest), " ")
				return fmt.Sprintf("%s at %s:%s", cause, file, number), output[:m[0]]
			}
		}
	}
	return cause, output[:m[0]]
}
