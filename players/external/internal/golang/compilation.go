package golang

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/players/external/internal/build"
	"github.com/nimarena/nimarena/players/external/internal/sandbox"
)

// A compilation builds the generated program for one bot.
type compilation struct {
	*build.Job
	tool   toolchain
	module module
	inputs build.Files
}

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

// release matches the part of a version that go.mod needs, such as 1.26.
var release = regexp.MustCompile(`1\.\d+`)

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
	launch, err := c.goCommand(dir, args)
	if err != nil {
		return "", err
	}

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

// goCommand returns how to run the go command with some arguments, on the inputs in dir.
func (c *compilation) goCommand(dir string, args []string) (build.Launch, error) {
	launch := build.Launch{Env: []string{
		"CGO_ENABLED=0", "GOFLAGS=-buildvcs=false", "GOOS=", "GOARCH=", "GO111MODULE=on",
		"GOTMPDIR=" + dir, "GOCACHE=" + c.tool.cache, "GOMODCACHE=" + c.tool.modCache,
	}}

	launch.View = sandbox.View{Dir: c.module.root, Writable: []string{dir, c.tool.cache}, Hidden: c.Others}
	launch.View.Readable = append([]string{c.tool.root}, c.module.needs...)
	if c.User == nil {
		launch.View.Readable = append(launch.View.Readable, c.tool.modCache)
	}

	if c.IsConfined() {
		// Compiling runs none of the bot's code, so it may share Go's cache.
		if err := os.MkdirAll(c.tool.cache, 0o700); err != nil {
			return build.Launch{}, err
		}
		launch.Env = append(launch.Env, "GOPROXY=off", "GOTOOLCHAIN=local", "GOROOT="+c.tool.root)
	}

	if c.module.lone() {
		launch.View.Dir = dir
		launch.Env = append(launch.Env, "GOWORK=off")
	} else {
		if err := c.writeOverlay(dir); err != nil {
			return build.Launch{}, err
		}
		args = append(args, "-overlay", filepath.Join(dir, "overlay.json"))
	}

	goProgram := filepath.Join(c.tool.root, "bin", "go")
	launch.Argv = slices.Concat([]string{goProgram}, args, []string{"./" + c.module.folder})
	return launch, nil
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

// compilerNoise matches the compiler's headings, and the paths of the generated package.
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
