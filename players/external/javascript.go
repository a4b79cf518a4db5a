package external

import (
	"context"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/players/external/internal/adapters"
	"github.com/nimarena/nimarena/players/external/internal/process"
	"github.com/nimarena/nimarena/players/external/internal/sandbox"
)

func (j *job) javascript(ctx context.Context) (*Program, error) {
	where, err := j.ask(ctx, question{toolchain: "Node.js", programs: []string{"node", "nodejs"}, args: []string{"-p", "process.execPath"}, lines: 1})
	if err != nil {
		return nil, err
	}
	adapter, err := j.script("adapter.cjs", adapters.JavaScript)
	if err != nil {
		return nil, err
	}
	sources, err := j.sources(j.javascriptImports)
	if err != nil {
		return nil, err
	}
	argv := []string{where[0], "--no-warnings"}
	if j.options.Memory > 0 {
		argv = append(argv, fmt.Sprint("--max-old-space-size=", j.options.Memory*3/4>>20))
	}
	l := launch{
		argv:    append(argv, adapter, process.Channel, j.Path),
		adapter: true,
		view:    sandbox.View{Dir: filepath.Dir(j.Path), Readable: slices.Concat(sandbox.Toolchain(where[0]), []string{adapter}, sources.paths())},
	}
	if len(j.options.Include) > 0 {
		l.env = []string{"NODE_PATH=" + strings.Join(j.options.Include, string(filepath.ListSeparator))}
	}
	return j.program(l, sources), nil
}

var javascriptImport = regexp.MustCompile(`(?:from|import|require)\s*\(?\s*["'](\.\.?/[^"'\n]+)["']`)

// javascriptImports proposes the sources, in the bot's folder or below, that a
// file's relative imports could mean.
func (j *job) javascriptImports(path string, source []byte) (paths []string) {
	for _, m := range javascriptImport.FindAllStringSubmatch(string(source), -1) {
		module := filepath.Join(filepath.Dir(path), m[1])
		for _, p := range []string{module, module + ".js", filepath.Join(module, "index.js")} {
			if IsSource(p) && sandbox.Inside(p, filepath.Dir(j.Path)) {
				paths = append(paths, p)
			}
		}
	}
	return paths
}
