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

		tree.Decls = slices.DeleteFunc(tree.Decls, func(decl ast.Decl) bool {
			f, isFunc := decl.(*ast.FuncDecl)
			return isFunc && f.Recv == nil && f.Name.Name == "main"
		})

		imported := map[string]string{}
		for _, spec := range tree.Imports {
			pkg := strings.Trim(spec.Path.Value, "\"`")
			local := filepath.Base(majorVersion.ReplaceAllString(pkg, ""))
			if spec.Name != nil {
				local = spec.Name.Name
			}
			imported[local] = pkg
			if local == "_" {
				names = append(names, pkg)
			}
		}

		take := func(local, name string) {
			pkg, isImport := imported[local]
			if isImport {
				names = append(names, pkg+"."+name, pkg+"."+strings.TrimPrefix(name, "New"))
			}
		}

		for _, name := range tree.Unresolved {
			take(".", name.Name)
		}

		for node := range ast.Preorder(tree) {
			selector, isSelector := node.(*ast.SelectorExpr)
			if isSelector && slices.ContainsFunc(tree.Unresolved, func(x *ast.Ident) bool { return x == selector.X }) {
				take(typeText(selector.X), selector.Sel.Name)
			}
		}
	}
	return names, nil
}
