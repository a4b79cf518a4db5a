package external

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/players/external/internal/adapters"
	"github.com/nimarena/nimarena/players/external/internal/process"
	"github.com/nimarena/nimarena/players/external/internal/sandbox"
)

const (
	// goFolder holds the generated packages. In the bot's own module it exists only in an overlay.
	goFolder = "nimarena_bot"
	loneHint = "A Go file outside a module can import only the standard library. " +
		"Run go mod init in its folder and go get what it imports."
	goMain = "package main\n\nimport (\n%q\n%q\n)\n\nfunc main() { goadapter.Serve(func() goadapter.Bot { return bot.NimarenaBot() }, %q) }\n"
)

// A goTool is an installed Go toolchain.
type goTool struct{ root, version, cache, modCache string }

func (b *Builder) findGo(ctx context.Context) (goTool, error) {
	env, err := b.ask(ctx, question{toolchain: "Go", programs: []string{"go"}, args: []string{"env", "GOROOT", "GOCACHE", "GOMODCACHE", "GOVERSION"}, lines: 4})
	if err != nil {
		return goTool{}, err
	}
	return goTool{root: env[0], cache: env[1], modCache: env[2], version: env[3]}, nil
}

var (
	goRelease  = regexp.MustCompile(`1\.\d+`)
	moduleLine = regexp.MustCompile(`(?m)^\s*module\s+"?([^\s"]+)`)
	replaceDir = regexp.MustCompile(`(?m)=>\s*(?:"([./][^"]*)"|([./]\S*))`)
	importable = regexp.MustCompile(`^\w[\w.-]*$`)
)

// A goModule is where a bot is built.
type goModule struct {
	root, path string
	folder     string   // of the generated packages, below root
	needs      []string // folders that the build reads
}

// lone reports whether the bot is in no module, so that one is made up for it.
func (m goModule) lone() bool { return m.root == "" }

// moduleOf finds the module that the bot's file is in.
func (j *job) moduleOf() goModule {
	for root := filepath.Dir(j.Path); ; root = filepath.Dir(root) {
		data, _ := os.ReadFile(filepath.Join(root, "go.mod"))
		if name := moduleLine.FindSubmatch(data); name != nil {
			m := goModule{root: root, path: string(name[1]), needs: []string{root}}
			// As near the bot as import paths allow, so that the same internal packages are in reach.
			for part := range strings.SplitSeq(filepath.ToSlash(filepath.Dir(j.Path)[len(root):]), "/") {
				if part != "" && !importable.MatchString(part) {
					break
				}
				m.folder = path.Join(m.folder, part)
			}
			m.folder = path.Join(m.folder, goFolder)
			for _, r := range replaceDir.FindAllStringSubmatch(string(data), -1) {
				dir := r[1] + r[2]
				if !filepath.IsAbs(dir) {
					dir = filepath.Join(root, dir)
				}
				if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
					m.needs = append(m.needs, dir)
				}
			}
			return m
		}
		if root == filepath.Dir(root) {
			return goModule{path: "nimarena.lone", folder: goFolder}
		}
	}
}

func (j *job) golang(ctx context.Context) (*Program, error) {
	tool, err := j.findGo(ctx)
	if err != nil {
		return nil, err
	}
	sources, err := j.sources(func(string, []byte) []string { return nil })
	if err != nil {
		return nil, err
	}
	name := strings.Map(func(r rune) rune { return max(r, ' ') }, filepath.Base(j.Path))
	f, err := parseGo(name, sources[j.Path])
	if err != nil {
		return nil, j.fail("does not compile", err.Error())
	}
	m := j.moduleOf()
	if i := slices.IndexFunc(f.imports, func(p string) bool { return strings.Contains(strings.Split(p, "/")[0], ".") }); i >= 0 && m.lone() {
		return nil, j.fail("does not compile", fmt.Sprintf("it imports %s.\n%s", f.imports[i], loneHint))
	}
	prefix := m.path + "/" + m.folder
	inputs := files{
		goFolder + "/main.go":            fmt.Appendf(nil, goMain, prefix+"/bot", prefix+"/goadapter", name),
		goFolder + "/bot/bot.go":         []byte(f.text),
		goFolder + "/bot/glue.go":        []byte(f.glue),
		goFolder + "/goadapter/serve.go": []byte(adapters.Go),
		"go.mod":                         fmt.Appendf(nil, "module %s\n\ngo %s\n", m.path, goRelease.FindString(tool.version)),
	}

	key := inputs.digest(tool.root, tool.version)
	if !m.lone() {
		// The module's other packages count too, and Go's build id covers them.
		err := j.scratch(inputs, func(dir string) error {
			id, err := j.runGo(ctx, tool, m, dir, inputs, "list", "-export", "-f", "{{.BuildID}}", "-deps")
			key = inputs.digest(key, id)
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	const binary = "bot.exe" // Windows needs the extension, and nothing else minds it
	out, err := j.cached("go-"+key, inputs, func(dir string) error {
		_, err := j.runGo(ctx, tool, m, dir, inputs, "build", "-ldflags=-s -w", "-o", filepath.Join(dir, "out", binary))
		return err
	})
	if err != nil {
		return nil, err
	}
	return j.program(launch{
		argv: []string{filepath.Join(out, binary), process.Channel, fmt.Sprint(max(j.options.Memory, 0))}, env: []string{"GODEBUG=randseednop=0"},
		adapter: true, view: sandbox.View{Dir: filepath.Dir(j.Path), Readable: []string{out}},
	}, sources), nil
}

// runGo runs a go command on the generated program, whose inputs are in dir.
func (j *job) runGo(ctx context.Context, tool goTool, m goModule, dir string, inputs files, args ...string) (string, error) {
	l := launch{
		env:  []string{"CGO_ENABLED=0", "GOFLAGS=-buildvcs=false", "GOOS=", "GOARCH=", "GO111MODULE=on", "GOTMPDIR=" + dir, "GOCACHE=" + tool.cache, "GOMODCACHE=" + tool.modCache},
		view: sandbox.View{Dir: m.root, Readable: append([]string{tool.root, tool.modCache}, m.needs...), Writable: []string{dir, tool.cache}, Hidden: j.Others},
	}
	if j.sandbox != nil {
		// Compiling runs none of the bot's code, so it may share Go's cache.
		if err := os.MkdirAll(tool.cache, 0o700); err != nil {
			return "", err
		}
		l.env = append(l.env, "GOPROXY=off", "GOTOOLCHAIN=local", "GOROOT="+tool.root)
	}
	if m.lone() {
		l.view.Dir, l.env = dir, append(l.env, "GOWORK=off")
	} else {
		replace := map[string]string{}
		for name := range inputs {
			if rest, ok := strings.CutPrefix(name, goFolder); ok {
				replace[filepath.Join(m.root, m.folder, rest)] = filepath.Join(dir, name)
			}
		}
		overlay, _ := json.Marshal(map[string]any{"Replace": replace}) // strings always marshal
		if err := (files{"overlay.json": overlay}).write(dir); err != nil {
			return "", err
		}
		args = append(args, "-overlay", filepath.Join(dir, "overlay.json"))
	}
	l.argv = slices.Concat([]string{filepath.Join(tool.root, "bin", "go")}, args, []string{"./" + m.folder})
	return j.compile(ctx, l, tidyGo)
}

var goNoise = regexp.MustCompile(`(?m)^# .*\n|^.*` + goFolder + `[/\\]bot[/\\]`)

func tidyGo(words string) string {
	words = goNoise.ReplaceAllString(words, "")
	if strings.Contains(words, "is not in std") {
		words += loneHint
	} else if strings.Contains(words, "undefined: ") {
		words += "A Go bot is one file: its neighbours are not compiled with it."
	}
	return words
}
