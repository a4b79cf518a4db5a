// Package python runs bots that are Python files or Jupyter notebooks.
package python

import (
	"context"
	"embed"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"

	"github.com/nimarena/nimarena/internal/disk"
	"github.com/nimarena/nimarena/players/external/internal/build"
	"github.com/nimarena/nimarena/players/external/internal/process"
	"github.com/nimarena/nimarena/players/external/internal/protocol"
	"github.com/nimarena/nimarena/players/external/internal/sandbox"
)

//go:embed adapter/*.py
var adapter embed.FS

//go:embed starter/bot.py
var starter string

const adapterSample = `%s


def move(piles):
    row, count = %s.choose(piles)  # call your own code here
    piles[row] -= count
    return piles
`

var identifier = regexp.MustCompile(`^[\pL_][\pL\pN_]*$`)

// namesInSample are those that adapterSample defines. Each would hide a module of the same name.
var namesInSample = []string{"move", "piles", "row", "count"}

// adapterFor returns sample code for an adapter. It also works for a file such as lab-2.py or
// move.py, which a plain import statement would not serve.
func adapterFor(stem string) string {
	if identifier.MatchString(stem) && !slices.Contains(namesInSample, stem) {
		return fmt.Sprintf(adapterSample, "import "+stem, stem)
	}
	load := fmt.Sprintf("import importlib\n\nbot = importlib.import_module(%q)", stem)
	return fmt.Sprintf(adapterSample, load, "bot")
}

// Language returns the description of Python.
func Language() *build.Language {
	return &build.Language{
		Names:           []string{"python", "py"},
		Extensions:      []string{".py", ".ipynb"},
		Find:            find,
		Starter:         starterAt,
		WithoutComments: withoutComments,
		OutsideNames:    parser.OutsideNames,
		Loaders: []string{
			"importlib", "__import__", "runpy", "pkgutil", "exec", "eval", "sys.modules",
			"subprocess", "os.system", "os.popen",
		},
		ForCommand:    forCommand,
		NamesEncoding: namesEncoding,
		CompileAll:    parser.CompileAll,
		References:    references,
		Prepare:       prepare,
		Syntax: &build.Syntax{
			Length: "len(piles)", True: "True", False: "False", Null: "None",
			HowToWriteMove: "write a function move(state), or one class with that method",
			Adapter:        adapterFor, AdapterName: "adapter.py",
		},
	}
}

func starterAt(path string) (string, error) {
	if isNotebook(path) {
		return "", fmt.Errorf("%s is not a name for a Python bot: end it in .py", path)
	}
	return starter, nil
}

var commentOrText = regexp.MustCompile(`(?s)#[^\n]*|""".*?"""|'''.*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'`)

// withoutComments removes the comments from a source, and also its docstrings and other
// triple-quoted strings.
func withoutComments(path string, source []byte) string {
	return commentOrText.ReplaceAllStringFunc(code(path, disk.SourceText(source)), func(s string) string {
		if s[0] == '#' || strings.HasPrefix(s, `"""`) || strings.HasPrefix(s, "'''") {
			return ""
		}
		return s
	})
}

// installAdapter compiles the adapter once, since a large tournament starts it many times.
func installAdapter(ctx context.Context, host *build.Host, python interpreter) (string, error) {
	files, err := build.FilesOf(adapter, "adapter")
	if err != nil {
		return "", err
	}

	return host.Cache.Get("python-"+files.Digest(python.Program, python.Version), nil, func(dir string) error {
		out := filepath.Join(dir, "out")
		if err := files.Write(out); err != nil {
			return err
		}

		args := strings.Fields("-I -S -m compileall -q --invalidation-mode=unchecked-hash .")
		_, err := host.Compile(ctx, build.Launch{
			Argv: append([]string{python.Program}, args...),
			View: sandbox.View{Dir: out, Readable: python.readable, Writable: []string{out}},
		})
		if err != nil {
			return fmt.Errorf("%s cannot compile nimarena's adapter: %s", python.Program, err.Error())
		}
		return nil
	})
}

// settings are what the adapter needs to know. It reads their JSON as a Python literal.
type settings struct {
	Channel   string              `json:"channel"`
	Path      string              `json:"path"`
	Module    string              `json:"module"`    // the name that the bot is imported by
	Roots     []string            `json:"roots"`     // the bot's folders to import from
	Own       []string            `json:"own"`       // the modules there that take priority over installed ones
	Include   []string            `json:"include"`   // the course's folders
	Packages  []string            `json:"packages"`  // the package folders of the submission's virtual environments
	Notebooks map[string][]string `json:"notebooks"` // the code cells, by path
	Texts     map[string]string   `json:"texts"`     // replacements for the files that are not plain UTF-8
	Random    bool                `json:"random"`    // whether to seed the module random before the bot loads
	Calls     []string            `json:"calls"`
	Standard  bool                `json:"standard"`
	Skipped   []protocol.Skip     `json:"skipped"`
}

// prepare installs the adapter, and returns how to run it with the bot.
func prepare(ctx context.Context, job *build.Job) (build.Launch, error) {
	if err := job.CheckPathsAreText(); err != nil {
		return build.Launch{}, err
	}

	python, err := findInterpreter(ctx, job.Host)
	if err != nil {
		return build.Launch{}, err
	}

	dir, err := installAdapter(ctx, job.Host, python)
	if err != nil {
		return build.Launch{}, err
	}

	s, err := settingsFor(job, python)
	if err != nil {
		return build.Launch{}, err
	}

	launch := build.Launch{
		Argv:      []string{python.Program, "-S", "-B", "-u", "-X", "utf8", filepath.Join(dir, "nimarena_start.py")},
		Env:       python.env(),
		View:      sandbox.View{Readable: slices.Concat(python.readable, []string{dir})},
		IsAdapter: true,
		CanRemake: true,
		Overhead:  overhead,
		Trace:     syscall.SIGQUIT,
		Explain:   explain,
	}
	err = job.SaveSettings(&launch, s)
	return launch, err
}

// settingsFor returns the adapter's settings for a job.
func settingsFor(job *build.Job, python interpreter) (settings, error) {
	s := settings{
		Channel:   process.Channel,
		Path:      job.RunningPath(job.Path),
		Module:    moduleName(job),
		Own:       ownModules(job, python),
		Include:   job.Include,
		Notebooks: map[string][]string{},
		Texts:     map[string]string{},
		Random:    len(job.Include) > 0, // the course's files may use random
		Calls:     job.Calls,
		Standard:  job.HasStandardMove(),
		Skipped:   job.Skipped,
	}

	for path, text := range job.Recoded(Language()) {
		pythonDecodesIt := job.HasBadBytes(path) && namesEncoding(text)
		if !isNotebook(path) && !pythonDecodesIt {
			s.Texts[job.RunningPath(path)] = text
		}
	}

	for _, root := range roots(job) {
		s.Roots = append(s.Roots, job.RunningPath(root))
	}

	for _, dir := range environments(job) {
		s.Packages = append(s.Packages, job.RunningPath(dir))
	}

	for path := range job.Sources {
		s.Random = s.Random || strings.Contains(code(path, job.Text(path)), "random")
		if isNotebook(path) {
			cells, err := cellsOf(job.Text(path))
			if err != nil {
				return s, build.Fail("cannot be read", err.Error())
			}
			s.Notebooks[job.RunningPath(path)] = cells
		}
	}
	return s, nil
}

var codingLine = regexp.MustCompile(`\A(?:.*\n)?[ \t]*#.*coding[:=][ \t]*([-\w.]+)`)

// namesEncoding reports whether a source has a coding line that names an encoding other than
// Unicode.
func namesEncoding(text string) bool {
	m := codingLine.FindStringSubmatch(text)
	return m != nil && !strings.HasPrefix(strings.ToLower(m[1]), "utf")
}

// environments returns the package folders of the virtual environments in a submission.
func environments(job *build.Job) (dirs []string) {
	if job.Folder == "" {
		return nil
	}

	// If a folder cannot be read, the import from it will report that.
	_ = filepath.WalkDir(job.Folder, func(path string, d fs.DirEntry, err error) error {
		if err != nil || !d.IsDir() || !disk.IsEnvironment(path) {
			return nil
		}

		for _, pattern := range []string{"lib/python*/site-packages", "Lib/site-packages"} {
			found, _ := fs.Glob(os.DirFS(path), pattern)
			for _, dir := range found {
				dirs = append(dirs, filepath.Join(path, dir))
			}
		}
		return filepath.SkipDir
	})
	return dirs
}

// explain implements [build.Launch].Explain for two common causes of death.
func explain(output string) (cause, tidied string) {
	if strings.Contains(output, "MemoryError") {
		return "out of memory", output
	}
	if strings.Contains(output, "Missing parentheses in call to 'print'") {
		return "it is Python 2, and only Python 3 is supported: write print(x) for print x", output
	}
	return "", output
}
