// Package javascript runs bots that are JavaScript modules or plain scripts, with Node.js.
package javascript

import (
	"context"
	"embed"
	"os"
	"path/filepath"
	"regexp"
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

// Language returns the description of JavaScript.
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
			HowToWriteMove: "write a function move(state), and in a module export it: module.exports = { move }",
			Adapter:        adapterFor, AdapterName: "adapter.js",
		},
	}
}

// starterAt returns the starter bot, as an ES module if the path asks for one.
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

// seemsModule reports whether a file is probably an ES module. It is true for every file that the
// adapter loads as one, and for a few others.
func seemsModule(path, text string) bool {
	return filepath.Ext(path) == ".mjs" || moduleSyntax.MatchString(text)
}

// references returns the files in the bot's folder that a source's relative imports could mean.
func references(job *build.Job, path string) (paths []string) {
	top := job.TopDir()
	for _, m := range relativeImport.FindAllStringSubmatch(job.Text(path), -1) {
		module := filepath.Join(filepath.Dir(path), m[1])
		for _, p := range []string{module, module + ".js", filepath.Join(module, "index.js")} {
			if strings.HasSuffix(filepath.Ext(p), "js") && disk.Inside(p, top) {
				paths = append(paths, p)
			}
		}
	}
	return paths
}

// settings are what the adapter needs to know. It reads them from a JSON file.
type settings struct {
	Channel  string            `json:"channel"`
	Path     string            `json:"path"`
	Own      []string          `json:"own"`   // the bot's sources
	Texts    map[string]string `json:"texts"` // replacements for the files that are not plain UTF-8
	Calls    []string          `json:"calls,omitempty"`
	Standard bool              `json:"standard"`
	Skipped  []protocol.Skip   `json:"skipped,omitempty"`
}

// prepare installs the adapter, and returns how to run it with the bot.
func prepare(ctx context.Context, job *build.Job) (build.Launch, error) {
	if err := job.CheckPathsAreText(); err != nil {
		return build.Launch{}, err
	}

	node, err := findNode(ctx, job.Host)
	if err != nil {
		return build.Launch{}, err
	}

	dir, err := installAdapter(job.Cache)
	if err != nil {
		return build.Launch{}, err
	}

	launch := node.launch(dir, job.Memory, seemsModule(job.Path, job.Text(job.Path)))
	launch.IsAdapter = true
	launch.CanRemake = true
	launch.Trace = os.Interrupt
	launch.Explain = explain
	launch.Argv = append(launch.Argv, "--trace-sigint", filepath.Join(dir, "adapter.cjs"))
	launch.View.Readable = append(sandbox.Toolchain(node.Program), dir)
	if len(job.Include) > 0 {
		launch.Env = []string{"NODE_PATH=" + job.IncludePath()}
	}

	err = job.SaveSettings(&launch, settingsFor(job))
	return launch, err
}

// installAdapter returns the cache's folder with the adapter's files.
func installAdapter(cache *build.Cache) (string, error) {
	files, err := build.FilesOf(adapter, "adapter")
	if err != nil {
		return "", err
	}
	return cache.Get("js-"+files.Digest(), nil, func(dir string) error {
		return files.Write(filepath.Join(dir, "out"))
	})
}

// settingsFor returns the adapter's settings for a job.
func settingsFor(job *build.Job) settings {
	s := settings{
		Channel:  process.Channel,
		Path:     job.RunningPath(job.Path),
		Texts:    map[string]string{},
		Calls:    job.Calls,
		Standard: job.HasStandardMove(),
		Skipped:  job.Skipped,
	}

	for _, path := range job.Sources.Paths() {
		s.Own = append(s.Own, job.RunningPath(path))
	}
	for path, text := range job.Recoded(Language()) {
		s.Texts[job.RunningPath(path)] = text
	}
	return s
}

// outOfMemory matches Node's report that it is out of memory, and all that follows it.
var outOfMemory = regexp.MustCompile(`(?s)(<--- Last few GCs|` +
	`#\s+Fatal .{0,20}(OOM|out of memory)|FATAL ERROR.*memory).*`)

// nodeNoise matches what Node adds to an uncaught error: its own frames, and its version.
var nodeNoise = regexp.MustCompile(`(?m)^ +at .*\bnode:internal/.*\n|^Node\.js v\d.*\n`)

// explain implements [build.Launch].Explain. It recognises Node's report that it is out of memory.
func explain(output string) (cause, tidied string) {
	if outOfMemory.MatchString(output) {
		return "out of memory", outOfMemory.ReplaceAllString(output, "")
	}
	return "", nodeNoise.ReplaceAllString(output, "")
}
