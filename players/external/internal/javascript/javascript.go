// Package javascript runs bots that are JavaScript modules or plain scripts, with Node.js.
package javascript

import (
	"context"
	"embed"
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/internal/disk"
	"github.com/nimarena/nimarena/players/external/internal/build"
	"github.com/nimarena/nimarena/players/external/internal/process"
	"github.com/nimarena/nimarena/players/external/internal/protocol"
	"github.com/nimarena/nimarena/players/external/internal/sandbox"
)

//go:embed adapter/*js
var adapter embed.FS

//go:embed starter/bot.js
var starter string

const adapterSample = `const bot = require("./MODULE");

exports.move = (piles) => {
  const [row, count] = bot.choose(piles); // call your own code here
  piles[row] -= count;
  return piles;
};
`

func adapterFor(stem string) string { return strings.ReplaceAll(adapterSample, "MODULE", stem) }

// Language returns what is known of JavaScript.
func Language() *build.Language {
	return &build.Language{
		Names:           []string{"js", "javascript", "node"},
		Extensions:      []string{".js", ".mjs", ".cjs"},
		Find:            find,
		Starter:         starterAt,
		WithoutComments: build.WithoutCComments,
		OutsideNames:    parser.OutsideNames,
		Loaders: []string{
			"computed.require", "computed.import", "eval", "Function", "vm", "child_process", "worker_threads",
			"module.createRequire", "require.cache",
		},
		ForCommand: forCommand,
		CompileAll: parser.CompileAll,
		References: references,
		Prepare:    prepare,
		Syntax: &build.Syntax{
			Length: "piles.length", True: "true", False: "false", Null: "null",
			Standard: "write a function move(state), and in a module export it: module.exports = { move }",
			Adapter:  adapterFor, AdapterName: "adapter.js",
		},
	}
}

func starterAt(path string) (string, error) {
	if filepath.Ext(path) == ".mjs" {
		return strings.Replace(starter, "module.exports =", "export", 1), nil
	}
	return starter, nil
}

var (
	moduleSyntax   = regexp.MustCompile(`(?m)^\s*(export[\s{]|import[\s{*"'])`)
	relativeImport = regexp.MustCompile(`(?:from|import|require)\s*\(?\s*["'](\.\.?/[^"'\n]+)["']`)
)

// seemsModule is true of each file that the adapter loads as an ES module, and of few others.
func seemsModule(path, text string) bool {
	return filepath.Ext(path) == ".mjs" || moduleSyntax.MatchString(text)
}

// references proposes the sources, within the bot's folder, that a file's relative imports could mean.
func references(j *build.Job, path string) (paths []string) {
	dirs := j.Dirs()
	for _, m := range relativeImport.FindAllStringSubmatch(j.Text(path), -1) {
		module := filepath.Join(filepath.Dir(path), m[1])
		for _, p := range []string{module, module + ".js", filepath.Join(module, "index.js")} {
			if strings.HasSuffix(filepath.Ext(p), "js") && disk.Inside(p, dirs[len(dirs)-1]) {
				paths = append(paths, p)
			}
		}
	}
	return paths
}

// settings are read by the adapter.
type settings struct {
	Channel  string            `json:"channel"`
	Path     string            `json:"path"`
	Own      []string          `json:"own"`   // the bot's sources
	Texts    map[string]string `json:"texts"` // stand for the files that are not plain UTF-8
	Calls    []string          `json:"calls,omitempty"`
	Standard bool              `json:"standard"`
	Skipped  []protocol.Skip   `json:"skipped,omitempty"`
}

func prepare(ctx context.Context, j *build.Job) (build.Launch, error) {
	if err := j.CheckPathsAreText(); err != nil {
		return build.Launch{}, err
	}
	node, err := findNode(ctx, j.Host)
	if err != nil {
		return build.Launch{}, err
	}
	files, err := build.FilesOf(adapter, "adapter")
	if err != nil {
		return build.Launch{}, err
	}
	dir, err := j.Cache.Get("js-"+files.Digest(), nil, func(dir string) error {
		return files.Write(filepath.Join(dir, "out"))
	})
	if err != nil {
		return build.Launch{}, err
	}
	s := settings{
		Channel: process.Channel, Path: j.Place(j.Path), Calls: j.Calls, Standard: j.Standard(), Skipped: j.Skipped,
	}
	for _, path := range j.Sources.Paths() {
		s.Own = append(s.Own, j.Place(path))
	}
	s.Texts = map[string]string{}
	for path, text := range j.Recoded(Language()) {
		s.Texts[j.Place(path)] = text
	}
	data, _ := json.Marshal(s) // strings always marshal
	own, err := j.Cache.NewFolder(build.Files{"settings": data})
	if err != nil {
		return build.Launch{}, err
	}

	l := node.launch(dir, j.Memory, seemsModule(j.Path, j.Text(j.Path)))
	l.Adapter = true
	l.Remakes = true
	l.Trace = os.Interrupt
	l.Explain = explain
	l.Argv = append(l.Argv, "--trace-sigint", filepath.Join(dir, "adapter.cjs"))
	l.View.Readable = slices.Concat(sandbox.Toolchain(node.Program), []string{dir, own})
	l.Env = []string{"NIMARENA_SETTINGS=" + filepath.Join(own, "settings")}
	if len(j.Include) > 0 {
		l.Env = append(l.Env, "NODE_PATH="+j.IncludePath())
	}
	return l, nil
}

var outOfMemory = regexp.MustCompile(`(?s)(<--- Last few GCs|` +
	`#\s+Fatal .{0,20}(OOM|out of memory)|FATAL ERROR.*memory).*`)

func explain(output string) (cause, tidied string) {
	if outOfMemory.MatchString(output) {
		return "out of memory", outOfMemory.ReplaceAllString(output, "")
	}
	return "", output
}
