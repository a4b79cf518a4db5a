package testkit

import (
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const module = "github.com/nimarena/nimarena/"

// list returns go list's line for each package, by its first word.
func list(t *testing.T, args ...string) map[string]string {
	t.Helper()
	out, err := exec.Command("go", append(append([]string{"list"}, args...), module+"...")...).Output()
	require.NoError(t, err)
	all := map[string]string{}
	for line := range strings.Lines(string(out)) {
		path, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
		all[path] = rest
	}
	return all
}

func TestGoAPI(t *testing.T) {
	exports := list(t, "-deps", "-export", "-f", "{{.ImportPath}} {{.Export}}")
	load := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) })
	var lines []string
	for path := range exports {
		name, ours := strings.CutPrefix(path, module)
		if !ours || regexp.MustCompile(`^(cmd|examples)/|internal/`).MatchString(name) {
			continue
		}
		pkg, err := load.Import(path)
		require.NoError(t, err)
		for _, id := range pkg.Scope().Names() {
			if obj := pkg.Scope().Lookup(id); obj.Exported() {
				for _, line := range describe(obj) {
					lines = append(lines, name+": "+line)
				}
			}
		}
	}
	CheckListing(t, "../../docs/api/go.txt", lines)
}

// describe gives a struct a line for each field, so that it may grow, and an
// interface one line, since a new method would break those who implement it.
func describe(obj types.Object) []string {
	short := func(p *types.Package) string {
		if p == obj.Pkg() {
			return ""
		}
		return p.Name()
	}
	line := types.ObjectString(obj, short)
	if c, ok := obj.(*types.Const); ok {
		return []string{line + " = " + c.Val().ExactString()}
	}
	if _, ok := obj.(*types.TypeName); !ok {
		return []string{line}
	}
	lines := []string{line}
	if s, ok := obj.Type().Underlying().(*types.Struct); ok {
		lines[0] = "type " + obj.Name() + " struct"
		for i := range s.NumFields() {
			if f := s.Field(i); f.Exported() {
				lines = append(lines, strings.TrimSpace(fmt.Sprintf("%s, %s %s", lines[0], types.ObjectString(f, short), s.Tag(i))))
			}
		}
	}
	for m := range types.Unalias(obj.Type()).(*types.Named).Methods() {
		if m.Exported() {
			lines = append(lines, types.ObjectString(m, short))
		}
	}
	return lines
}

func TestImportsRunOneWay(t *testing.T) {
	// The first pattern that fits a package says what it may import beyond the standard library.
	layers := [][2]string{
		{`^nim$`, `^$`},
		{`^players$`, `^nim$`},
		{`^internal/testkit$`, `^(nim|github.com/stretchr/testify/.*)$`},
		{`^internal/`, `^(nim|internal/.*|golang.org/x/(text|sys)/.*|github.com/jedib0t/go-pretty/v6/(text|table))$`},
		{`^players/external`, `^(nim|players.*|internal/.*|golang.org/x/(sys|sync|mod)/.*|github.com/(creack/pty|prometheus/procfs))$`},
		{`^tournament`, `^(nim|players|tournament.*|internal/.*|gonum.org/.*|github.com/gofrs/flock|github.com/go-json-experiment/json.*|github.com/goccy/go-json|golang.org/x/(sys|sync)/.*)$`},
		{`^examples/`, `^(nim|players|tournament(/judge)?)$`},
		{`^cmd/`, `.`},
	}
	for path, imports := range list(t, "-f", `{{.ImportPath}} {{join .Imports " "}}`) {
		name, allowed := strings.TrimPrefix(path, module), ""
		for _, l := range layers {
			if allowed == "" && regexp.MustCompile(l[0]).MatchString(name) {
				allowed = l[1]
			}
		}
		require.NotEmpty(t, allowed, "%s is in no layer", name)
		for imported := range strings.FieldsSeq(imports) {
			if strings.Contains(imported, ".") {
				assert.Regexp(t, allowed, strings.TrimPrefix(imported, module), "in %s", name)
			}
		}
	}
}
