package golang

import (
	"context"
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/players/external/internal/build"
)

var majorVersion = regexp.MustCompile(`/v\d+$`)

// outsideNames returns the names that the files use from imported packages, except in func main. A
// use of a constructor NewT counts as a use of T too.
func outsideNames(_ context.Context, job *build.Job, paths []string) (names []string, err error) {
	for _, path := range paths {
		tree, err := parser.ParseFile(token.NewFileSet(), path, job.Text(path), 0)
		if err != nil {
			continue // it cannot run either
		}

		tree.Decls = slices.DeleteFunc(tree.Decls, isMain)
		names = append(names, namesFromImports(tree)...)
	}
	return names, nil
}

// isMain reports whether a declaration is func main.
func isMain(decl ast.Decl) bool {
	f, isFunc := decl.(*ast.FuncDecl)
	return isFunc && f.Recv == nil && f.Name.Name == "main"
}

// namesFromImports returns the names that one file uses from imported packages, such as os.Exit.
func namesFromImports(tree *ast.File) (names []string) {
	packages := map[string]string{} // the import path for each name by which the file knows a package
	for _, spec := range tree.Imports {
		pkg := strings.Trim(spec.Path.Value, "\"`")
		local := filepath.Base(majorVersion.ReplaceAllString(pkg, ""))
		if spec.Name != nil {
			local = spec.Name.Name
		}

		packages[local] = pkg
		if local == "_" {
			names = append(names, pkg) // importing it is all the use that it gets
		}
	}

	add := func(local, name string) {
		if pkg, ok := packages[local]; ok {
			names = append(names, pkg+"."+name, pkg+"."+strings.TrimPrefix(name, "New"))
		}
	}

	// A name that the file does not declare may come from an import with a dot.
	for _, name := range tree.Unresolved {
		add(".", name.Name)
	}

	// In x.Name, x may be a package if the file does not declare it.
	for node := range ast.Preorder(tree) {
		selector, isSelector := node.(*ast.SelectorExpr)
		if !isSelector {
			continue
		}
		if x, ok := selector.X.(*ast.Ident); ok && slices.Contains(tree.Unresolved, x) {
			add(x.Name, selector.Sel.Name)
		}
	}
	return names
}
