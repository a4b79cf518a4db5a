package golang

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/nimarena/nimarena/players/external/internal/build"
)

// A botPackage is a bot's sources, made into a package that the adapter can import.
type botPackage struct {
	files     build.Files
	names     []string    // the sources' names, as messages give them
	trees     []*ast.File // the parsed sources, the bot's own file first
	hasObject bool        // whether the move is a method, whose object can be created again
}

var buildConstraint = regexp.MustCompile(`(?m)^//(go:build| \+build) .*`)

// parsePackage makes the job's sources into a package, and adds the functions that the adapter
// calls.
func parsePackage(job *build.Job) (*botPackage, error) {
	p := &botPackage{files: build.Files{}}
	others := slices.DeleteFunc(job.Sources.Paths(), func(path string) bool { return path == job.Path })
	for _, path := range append([]string{job.Path}, others...) {
		if filepath.Ext(path) == ".go" || path == job.Path {
			if err := p.add(filepath.Base(path), job.Text(path)); err != nil {
				return nil, build.Fail("does not compile", err.Error())
			}
			continue
		}
		embedded := path[len(filepath.Dir(job.Path))+1:]
		p.files[filepath.ToSlash(embedded)] = job.Sources[path]
	}

	glue, err := p.glue(job.Calls, job.Form)
	if err != nil {
		return nil, build.Fail(build.NoMove, err.Error())
	}

	// The glue goes in the bot's own file, so that a call can use that file's imports.
	p.files["source0.go"] = append(p.files["source0.go"], "\n//line the call:1:1\n"+glue...)
	return p, nil
}

// add adds a source, and renames its package to bot. A func main in it is then an ordinary
// function.
func (p *botPackage) add(name, text string) error {
	name = strings.Map(func(r rune) rune { return max(r, ' ') }, name)
	fset := token.NewFileSet()
	tree, err := parser.ParseFile(fset, name, text, parser.SkipObjectResolution)
	if err != nil {
		return err
	}

	offset := fset.File(tree.Package).Offset
	before := buildConstraint.ReplaceAllString(text[:offset(tree.Name.Pos())], "")
	after := text[offset(tree.Name.End()):]
	p.files[fmt.Sprintf("source%d.go", len(p.trees))] = []byte("//line " + name + ":1:1\n" + before + "bot" + after)
	p.names = append(p.names, name)
	p.trees = append(p.trees, tree)
	return nil
}

// imports returns the path of each import in the package.
func (p *botPackage) imports() (paths []string) {
	for _, tree := range p.trees {
		for _, spec := range tree.Imports {
			path, _ := strconv.Unquote(spec.Path.Value) // the parser has checked it
			paths = append(paths, path)
		}
	}
	return paths
}
