package golang

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/players/external/internal/build"
)

// An outline is the names that a file declares at its top level, and those that it needs from others.
type outline struct {
	pkg       string
	declares  map[string]bool
	needs     map[string]bool
	receivers map[string]bool // the types that it gives methods
	hasInit   bool
}

func outlineOf(text string) outline {
	o := outline{declares: map[string]bool{}, needs: map[string]bool{}, receivers: map[string]bool{}}
	// A broken file needs little.
	tree, _ := parser.ParseFile(token.NewFileSet(), "", text, 0)
	o.pkg = tree.Name.Name
	for _, name := range tree.Unresolved {
		o.needs[name.Name] = true
	}
	if tree.Scope != nil {
		for name := range tree.Scope.Objects {
			o.declares[name] = true
		}
	}
	for _, decl := range tree.Decls {
		f, isFunc := decl.(*ast.FuncDecl)
		if isFunc {
			o.receivers[receiverOf(f)] = true
			o.hasInit = o.hasInit || f.Recv == nil && f.Name.Name == "init"
		}
	}
	return o
}

func receiverOf(f *ast.FuncDecl) string {
	if f.Recv == nil || len(f.Recv.List) == 0 {
		return ""
	}
	name, _, _ := strings.Cut(typeText(f.Recv.List[0].Type), "[")
	return strings.TrimPrefix(name, "*")
}

func overlap(a, b map[string]bool) bool {
	for name := range a {
		if b[name] && name != "main" {
			return true
		}
	}
	return false
}

var (
	embedLine  = regexp.MustCompile(`(?m)^//go:embed (.*)`)
	identifier = regexp.MustCompile(`[\pL_][\pL\pN_]*`)
)

// references returns the files of a source's package that it needs, and what it
// embeds. The rest of the folder may be other bots, so is left alone.
func references(j *build.Job, path string) (paths []string) {
	if filepath.Ext(path) != ".go" {
		return nil
	}
	own := outlineOf(j.Text(path))
	for _, name := range identifier.FindAllString(strings.Join(j.Calls, " "), -1) {
		own.needs[name] = !own.declares[name]
	}
	for _, neighbour := range j.Neighbours(filepath.Dir(path), ".go") {
		if neighbour == path || strings.HasSuffix(neighbour, "_test.go") {
			continue
		}
		other := outlineOf(j.Text(neighbour))
		if other.pkg != own.pkg && j.Overlay[path] == nil || overlap(other.declares, own.declares) {
			continue
		}
		setsUp := other.hasInit && overlap(other.needs, own.declares)
		if overlap(other.declares, own.needs) || overlap(other.receivers, own.declares) || setsUp {
			paths = append(paths, neighbour)
		}
	}
	return slices.Concat(paths, embedded(filepath.Dir(path), j.Text(path)))
}

func embedded(dir, text string) (paths []string) {
	fsys := os.DirFS(dir)
	for _, m := range embedLine.FindAllStringSubmatch(text, -1) {
		for pattern := range strings.FieldsSeq(m[1]) {
			matches, _ := fs.Glob(fsys, strings.Trim(pattern, "\"`")) // the compiler reports a bad one
			for _, match := range matches {
				_ = fs.WalkDir(fsys, match, func(name string, _ fs.DirEntry, err error) error {
					paths = append(paths, filepath.Join(dir, name))
					return err
				})
			}
		}
	}
	return paths
}
