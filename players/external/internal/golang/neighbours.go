package golang

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/players/external/internal/build"
)

// An outline has the names that a file declares at its top level, and those that it needs from
// other files.
type outline struct {
	pkg       string
	declares  map[string]bool
	needs     map[string]bool
	receivers map[string]bool // the types for which it declares methods
	hasInit   bool
}

func outlineOf(text string) outline {
	o := outline{declares: map[string]bool{}, needs: map[string]bool{}, receivers: map[string]bool{}}
	// Even a broken file gives a partial tree, and the compiler reports its errors later.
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
			if f.Recv == nil && f.Name.Name == "init" {
				o.hasInit = true
			}
		}
	}
	return o
}

// receiverOf returns the name of a method's type, or "" for a plain function.
func receiverOf(f *ast.FuncDecl) string {
	if f.Recv == nil || len(f.Recv.List) == 0 {
		return ""
	}
	name, _, _ := strings.Cut(typeText(f.Recv.List[0].Type), "[")
	return strings.TrimPrefix(name, "*")
}

// overlap reports whether two sets share a name other than main.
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

// references returns the files of a source's package that it needs, and the files that it embeds.
// Other files in the folder may be other bots, so they are left out.
func references(job *build.Job, path string) (paths []string) {
	if filepath.Ext(path) != ".go" {
		return nil
	}

	own := outlineOf(job.Text(path))
	for _, name := range identifier.FindAllString(strings.Join(job.Calls, " "), -1) {
		own.needs[name] = !own.declares[name]
	}

	lacking := maps.Clone(own.needs)
	for _, neighbour := range job.Neighbours(filepath.Dir(path), ".go") {
		if neighbour == path || strings.HasSuffix(neighbour, "_test.go") {
			continue
		}

		other := outlineOf(job.Text(neighbour))
		isOtherPackage := other.pkg != own.pkg && job.Overlay[path] == nil // an adapter fits any package
		isOtherBot := overlap(other.declares, own.declares)
		if isOtherPackage || isOtherBot {
			continue
		}

		setsUp := other.hasInit && overlap(other.needs, own.declares)
		if overlap(other.declares, own.needs) || overlap(other.receivers, own.declares) || setsUp {
			paths = append(paths, neighbour)
			maps.DeleteFunc(lacking, func(name string, _ bool) bool { return other.declares[name] })
		}
	}

	// A course's file is added only for a name that none of the bot's own files declares.
	for _, given := range job.StandIns(".go") {
		other := outlineOf(job.Text(given))
		if other.pkg == own.pkg && overlap(other.declares, lacking) {
			paths = append(paths, given)
		}
	}
	return slices.Concat(paths, embedded(filepath.Dir(path), job.Text(path)))
}

// embedded returns the files that a source in dir embeds.
func embedded(dir, text string) (paths []string) {
	fsys := os.DirFS(dir)
	for _, m := range embedLine.FindAllStringSubmatch(text, -1) {
		for pattern := range strings.FieldsSeq(m[1]) {
			pattern = strings.Trim(pattern, "\"`")
			matches, _ := fs.Glob(fsys, pattern) // the compiler reports a bad one
			if len(matches) == 0 && fs.ValidPath(pattern) {
				paths = append(paths, filepath.Join(dir, pattern)) // An included file may stand in for it.
			}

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
