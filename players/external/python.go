package external

import (
	"bytes"
	"context"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/players/external/internal/adapters"
	"github.com/nimarena/nimarena/players/external/internal/process"
	"github.com/nimarena/nimarena/players/external/internal/sandbox"
)

func (j *job) python(ctx context.Context) (*Program, error) {
	// Asking for the real interpreter spares each start a version manager's shim.
	where, err := j.ask(ctx, question{
		toolchain: "Python 3", programs: []string{"python3", "python", "py"}, lines: 3,
		args: []string{"-I", "-X", "utf8", "-c", `import sys; print(sys.executable, sys.prefix, sys.base_prefix, sep="\n")`},
	})
	if err != nil {
		return nil, err
	}
	adapter, err := j.script("adapter.py", adapters.Python)
	if err != nil {
		return nil, err
	}
	sources, err := j.sources(j.pythonImports)
	if err != nil {
		return nil, err
	}
	seeded := "-"
	for _, source := range sources {
		if bytes.Contains(source, []byte("random")) || len(j.options.Include) > 0 {
			seeded = "random"
		}
	}
	return j.program(launch{
		argv:    append([]string{where[0], "-S", "-B", "-u", "-X", "utf8", adapter, process.Channel, j.Path, seeded}, j.options.Include...),
		env:     []string{"PYTHONHASHSEED=0", "PYTHON_COLORS=0", "OPENBLAS_NUM_THREADS=1"},
		adapter: true,
		view: sandbox.View{Dir: filepath.Dir(j.Path), Readable: slices.Concat(
			sandbox.Prefix(where[1]), sandbox.Prefix(where[2]), []string{resolve(where[0]), adapter}, sources.paths())},
	}, sources), nil
}

var (
	pythonImport = regexp.MustCompile(`(?m)(?:^|[;:])[ \t]*(?:from[ \t]+(\S+)[ \t]+)?import[ \t]+(\([^)]*|.*)`)
	dottedName   = regexp.MustCompile(`[\pL_$][\pL\pN_$]*(?:\.[\pL_$][\pL\pN_$]*)*`)
)

// pythonImports proposes the files that a module's import statements could mean.
func (j *job) pythonImports(path string, source []byte) (paths []string) {
	for _, m := range pythonImport.FindAllStringSubmatch(string(source), -1) {
		root, from := filepath.Dir(j.Path), strings.TrimLeft(m[1], ".")
		if dots := len(m[1]) - len(from); dots > 0 {
			root = filepath.Join(path, strings.Repeat("../", dots))
		}
		for _, name := range append(dottedName.FindAllString(m[2], -1), "") {
			module := root
			for part := range strings.FieldsFuncSeq(from+"."+name, func(r rune) bool { return r == '.' }) {
				if module = filepath.Join(module, part); sandbox.Inside(module, filepath.Dir(j.Path)) {
					paths = append(paths, module+".py", filepath.Join(module, "__init__.py"))
				}
			}
		}
	}
	return paths
}
