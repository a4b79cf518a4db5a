// Package golang runs bots that are Go sources.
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
	// generated holds the generated packages. In the bot's own module it exists only in an overlay.
	generated = "nimarena_bot"
	binary    = "bot.exe" // Windows needs the extension, and nothing else minds it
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

// Language returns what is known of Go.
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

func findToolchain(ctx context.Context, h *build.Host) (toolchain, error) {
	answer, err := h.Ask(ctx, build.Question{
		Need:     build.Need{Name: "Go", Oldest: "1.21"},
		Programs: []string{"go"},
		Args:     []string{"env", "GOVERSION", "GOROOT", "GOCACHE", "GOMODCACHE"},
		Lines:    3,
	})
	if err != nil {
		return toolchain{}, err
	}

	tool := toolchain{answer.Toolchain, answer.Lines[0], answer.Lines[1], answer.Lines[2]}
	if h.User != nil { // who cannot write in our own caches
		tool.cache = filepath.Join(h.Cache.Scratch(), "go-build")
		tool.modCache = filepath.Join(h.Cache.Scratch(), "go-build", "modules")
	}
	return tool, nil
}

func find(ctx context.Context, h *build.Host) (build.Toolchain, error) {
	tool, err := findToolchain(ctx, h)
	return tool.Toolchain, err
}

// A compilation is the building of the generated program around one bot.
type compilation struct {
	*build.Job
	tool   toolchain
	module module
	inputs build.Files
}

func prepare(ctx context.Context, j *build.Job) (build.Launch, error) {
	tool, err := findToolchain(ctx, j.Host)
	if err != nil {
		return build.Launch{}, err
	}
	c := &compilation{Job: j, tool: tool, module: moduleOf(j.Path)}
	bot, err := c.generate()
	if err != nil {
		return build.Launch{}, err
	}
	out, err := c.build(ctx)
	if err != nil {
		return build.Launch{}, err
	}
	return build.Launch{
		Argv:    []string{filepath.Join(out, binary), process.Channel, fmt.Sprint(j.Memory)},
		Env:     []string{"GODEBUG=randseednop=0"},
		View:    sandbox.View{Readable: []string{out}},
		Reads:   c.module.needs,
		Adapter: true, Remakes: bot.hasObject, Trace: syscall.SIGQUIT,
		Overhead: j.Memory/4 + runtimeMemory, // more than the adapter allows, so that it is the one to say so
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

// compileAll builds the bot with every file of its folder, as go build does.
func compileAll(ctx context.Context, j *build.Job) error {
	j.Calls = []string{"0"} // so that it needs no move
	j.Form = ""             // and has no hooks
	paths := slices.DeleteFunc(j.Beside(".go"), func(path string) bool {
		isBuilt, err := gobuild.Default.MatchFile(filepath.Split(path))
		return !isBuilt && err == nil || strings.HasSuffix(path, "_test.go")
	})
	if err := j.Follow(Language(), append(paths, j.Path)...); err != nil {
		return err
	}
	_, err := prepare(ctx, j)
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
	c.inputs = build.Files{
		generated + "/main.go": fmt.Appendf(nil, mainFile, prefix+"/bot", prefix+"/goadapter", c.Standard(), bot.names),
	}
	for name, data := range adapterFiles {
		c.inputs[generated+"/goadapter/"+name] = data
	}
	for name, data := range bot.files {
		c.inputs[generated+"/bot/"+name] = data
	}
	return bot, nil
}

// key covers the module's other packages too, through Go's build IDs.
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
	l := build.Launch{Env: []string{
		"CGO_ENABLED=0", "GOFLAGS=-buildvcs=false", "GOOS=", "GOARCH=", "GO111MODULE=on",
		"GOTMPDIR=" + dir, "GOCACHE=" + c.tool.cache, "GOMODCACHE=" + c.tool.modCache,
	}}
	l.View = sandbox.View{Dir: c.module.root, Writable: []string{dir, c.tool.cache}, Hidden: c.Others}
	l.View.Readable = append([]string{c.tool.root}, c.module.needs...)
	if c.User == nil {
		l.View.Readable = append(l.View.Readable, c.tool.modCache)
	}
	if c.Sandbox != nil || c.User != nil {
		// Compiling runs none of the bot's code, so it may share Go's cache.
		if err := os.MkdirAll(c.tool.cache, 0o700); err != nil {
			return "", err
		}
		l.Env = append(l.Env, "GOPROXY=off", "GOTOOLCHAIN=local", "GOROOT="+c.tool.root)
	}
	if c.module.lone() {
		l.View.Dir = dir
		l.Env = append(l.Env, "GOWORK=off")
	} else {
		if err := c.writeOverlay(dir); err != nil {
			return "", err
		}
		args = append(args, "-overlay", filepath.Join(dir, "overlay.json"))
	}
	l.Argv = slices.Concat([]string{filepath.Join(c.tool.root, "bin", "go")}, args, []string{"./" + c.module.folder})
	out, err := c.Compile(ctx, l)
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

// needsNewerGo matches the go command's refusal of a module, or its failure to get the Go for it.
var needsNewerGo = regexp.MustCompile(`(?m)^go: (?:.* requires go >= |download go)(\d+(?:\.\d+)*)`)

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

func tidy(words string) string {
	words = compilerNoise.ReplaceAllString(words, "")
	if strings.Contains(words, "is not in std") {
		words += "\n" + loneHint
	}
	if strings.Contains(words, "GOPROXY=off") {
		words += "\nNothing can be downloaded in the sandbox. Run go mod download in the bot's folder first."
	}
	return words
}

var fatalLine = regexp.MustCompile(`(?m)^(runtime: .*\n)*(fatal error|panic): (?:runtime: )?(.*)\n`)

// explain keeps, of the runtime's long report, its cause and the innermost line of the bot's.
func explain(output string, files []string) (cause, tidied string) {
	// The bot's own bad pointer is a panic. This is the runtime's, when it is refused memory.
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
