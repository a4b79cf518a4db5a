package contract

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// TestNoAssignmentHidesInAnIf allows only the usual check of an error.
func TestNoAssignmentHidesInAnIf(t *testing.T) {
	fset := token.NewFileSet()
	require.NoError(t, filepath.WalkDir("../..", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".go" || strings.HasSuffix(path, "_test.go") {
			return err
		}
		tree, err := parser.ParseFile(fset, path, nil, parser.SkipObjectResolution)
		for node := range ast.Preorder(tree) {
			statement, isIf := node.(*ast.IfStmt)
			if isIf && statement.Init != nil && !checksError(statement) {
				t.Errorf("%v: put the assignment on a line of its own", fset.Position(statement.Pos()))
			}
		}
		return err
	}))
}

func checksError(statement *ast.IfStmt) bool {
	assignment, isAssignment := statement.Init.(*ast.AssignStmt)
	if !isAssignment || assignment.Tok != token.DEFINE {
		return false
	}
	var names []string
	for _, name := range assignment.Lhs {
		names = append(names, types.ExprString(name))
	}
	return strings.TrimLeft(strings.Join(names, " "), "_ ") == "err"
}
