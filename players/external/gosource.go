package external

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A goFile is a bot's source, made into a package that the adapter can import.
type goFile struct {
	text    string
	imports []string
	glue    string // a second file, with func NimarenaBot
}

var buildConstraint = regexp.MustCompile(`(?m)^//(go:build| \+build) .*`)

// parseGo takes the file's name as it should appear in messages.
func parseGo(name string, source []byte) (goFile, error) {
	fset := token.NewFileSet()
	tree, err := parser.ParseFile(fset, name, source, parser.SkipObjectResolution)
	if err != nil {
		return goFile{}, err
	}
	// In a package of another name, a func main is just a function.
	offset := fset.File(tree.Package).Offset
	before := strings.TrimPrefix(string(source[:offset(tree.Name.Pos())]), "\ufeff")
	f := goFile{text: "//line " + name + ":1:1\n" + buildConstraint.ReplaceAllString(before, "") + "bot" + string(source[offset(tree.Name.End()):])}
	for _, spec := range tree.Imports {
		path, _ := strconv.Unquote(spec.Path.Value) // the parser has checked it
		f.imports = append(f.imports, path)
	}
	f.glue, err = glue(tree)
	return f, err
}

func glue(tree *ast.File) (string, error) {
	funcs := map[string]*ast.FuncDecl{}
	var movers, named []string
	for _, decl := range tree.Decls {
		d, ok := decl.(*ast.FuncDecl)
		if !ok {
			continue
		}
		if d.Recv == nil || len(d.Recv.List) == 0 {
			funcs[d.Name.Name] = d
		} else if receiver := strings.TrimPrefix(types.ExprString(d.Recv.List[0].Type), "*"); isMove(d) {
			movers = append(movers, receiver)
		} else if d.Name.Name == "Name" {
			named = append(named, receiver)
		}
	}
	if whole := slices.DeleteFunc(slices.Clone(movers), func(t string) bool { return !slices.Contains(named, t) }); len(whole) > 0 || isMove(funcs["Move"]) {
		movers = whole
	}
	if i := slices.IndexFunc(movers, func(t string) bool { return strings.EqualFold(t, "MyPlayer") }); i >= 0 {
		movers = movers[i : i+1]
	}
	const head = "package bot\n\nfunc NimarenaBot() interface{ Move([]int) []int } {\n"
	switch {
	case len(movers) == 1:
		return head + construction(movers[0], funcs) + "\n}\n", nil
	case isMove(funcs["Move"]):
		text := head + "return nimarenaFuncs{}\n}\n\ntype nimarenaFuncs struct{}\n\nfunc (nimarenaFuncs) Move(s []int) []int { return Move(s) }\n"
		if funcs["Name"] != nil {
			text += "func (nimarenaFuncs) Name() string { return Name() }\n"
		}
		if funcs["SetRules"] != nil {
			text += "func (nimarenaFuncs) SetRules(normal bool, maxTake int) { SetRules(normal, maxTake) }\n"
		}
		return text, nil
	case len(movers) > 1:
		return "", fmt.Errorf("several types have a Move method (%s): call one MyPlayer", strings.Join(movers, ", "))
	}
	return "", errors.New("no bot found: write func Move(state []int) []int, or a type with Name and Move methods")
}

func isMove(d *ast.FuncDecl) bool {
	return d != nil && d.Name.Name == "Move" && d.Type.Params.NumFields() == 1 && d.Type.Results.NumFields() == 1
}

// construction uses the type's constructor if it has one that takes nothing, a
// seed or a name, and otherwise its zero value.
func construction(typ string, funcs map[string]*ast.FuncDecl) string {
	first := []rune(typ)[0]
	title := strings.ToUpper(string(first)) + strings.TrimPrefix(typ, string(first))
	for _, name := range []string{"New" + title, "new" + title, "New"} {
		d := funcs[name]
		if d == nil || d.Type.Results.NumFields() != 1 {
			continue
		}
		call := name + "()"
		if params := d.Type.Params; params.NumFields() == 1 && strings.HasSuffix(types.ExprString(params.List[0].Type), "int64") {
			call = name + "(1)"
		} else if params.NumFields() == 1 && types.ExprString(params.List[0].Type) == "string" {
			call = fmt.Sprintf("%s(%q)", name, typ)
		} else if params.NumFields() > 0 {
			continue
		}
		switch result := types.ExprString(d.Type.Results.List[0].Type); {
		case result == typ:
			return "nimarenaValue := " + call + "\nreturn &nimarenaValue"
		case result == "*"+typ || strings.HasSuffix(result, "NimPlayer"):
			return "return " + call
		}
	}
	return "var nimarenaValue " + typ + "\nreturn &nimarenaValue"
}
