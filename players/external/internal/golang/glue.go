package golang

import (
	"errors"
	"fmt"
	"go/ast"
	"go/doc"
	"slices"
	"strconv"
	"strings"

	"github.com/nimarena/nimarena/players/external/internal/protocol"
)

// glueText is the template of the functions that the adapter calls. NimarenaMove returns a list,
// because a call may have several results.
const glueText = `func NimarenaMove(nimarenaBot interface{}, piles []int, n, k int, takes []int) []interface{} { %s }
func nimarenaList(results ...interface{}) []interface{} { return results }
func NimarenaBot() interface{} { %s }
`

// glue returns the two functions that the adapter calls.
func (p *botPackage) glue(calls []string, form protocol.Form) (string, error) {
	funcs := p.functions()
	construction := "return nimarenaFuncs{}"
	call := "Move(piles)"
	if len(calls) > 0 {
		call = calls[0]
	} else {
		typ, err := p.botType(funcs, form)
		if err != nil {
			return "", err
		}
		if typ != "" {
			p.hasObject = true
			construction, call = construct(typ, funcs)
		}
	}

	body := "return nimarenaList(" + call + ")"
	if form == protocol.Changed {
		body = call + "; return nil"
	}

	text := fmt.Sprintf(glueText, body, construction) + "type nimarenaFuncs struct{}\n"
	if p.hasObject || form == "" {
		return text, nil
	}

	return text + forwardHooks(funcs), nil
}

// forwardHooks returns a method of nimarenaFuncs for each optional function that the bot has.
// The adapter can then treat a bot of plain functions as an object.
func forwardHooks(funcs map[string]*ast.FuncDecl) (text string) {
	closing := "() { Close() }"
	if returnsError(funcs["Close"]) {
		closing = "() error { return Close() }"
	}

	for _, h := range []hook{
		{name: "Name", result: "string", method: "() string { return Name() }"},
		{name: "SetRules", params: []string{"bool", "int"}, method: "(normal bool, k int) { SetRules(normal, k) }"},
		{name: "SetTakes", params: []string{"[]int"}, method: "(takes []int) { SetTakes(takes) }"},
		{name: "GameOver", params: []string{"bool", "[]int"}, method: "(won bool, s []int) { GameOver(won, s) }"},
		{name: "Close", method: closing},
	} {
		if h.fits(funcs[h.name]) {
			text += "func (nimarenaFuncs) " + h.name + h.method + "\n"
		}
	}
	return text
}

// A hook is an optional function of a bot.
type hook struct {
	name   string
	params []string // the types that it is passed
	result string   // the type that it must return; empty if its results are ignored
	method string   // the rest of the method that calls it, after the name
}

// fits reports whether f can be called as the hook. A function with other types is the bot's own,
// such as a game's GameOver(board []int, turn int), and a call of it would not compile.
func (h hook) fits(f *ast.FuncDecl) bool {
	if f == nil || !slices.EqualFunc(typesOf(f.Type.Params), h.params, mayAccept) {
		return false
	}
	return h.result == "" || slices.Equal(typesOf(f.Type.Results), []string{h.result})
}

// typesOf returns the type of each parameter or result in a list, which may be nil.
func typesOf(list *ast.FieldList) (types []string) {
	if list == nil {
		return nil
	}
	for _, field := range list.List {
		for range max(len(field.Names), 1) {
			types = append(types, typeText(field.Type))
		}
	}
	return types
}

// mayAccept reports whether a parameter of one type may be passed a value of another.
func mayAccept(param, value string) bool {
	if param == value || param == "any" {
		return true
	}

	// A type that is declared as in "type Piles []int" accepts a list.
	isDeclaredType := !doc.IsPredeclared(param) && !strings.ContainsAny(param, "[*?")
	return value == "[]int" && isDeclaredType
}

// returnsError reports whether f exists, and returns only an error.
func returnsError(f *ast.FuncDecl) bool {
	return f != nil && f.Type.Results.NumFields() == 1 && typeText(f.Type.Results.List[0].Type) == "error"
}

// functions returns the declarations by name, with a method's as "Type.Name".
func (p *botPackage) functions() map[string]*ast.FuncDecl {
	funcs := map[string]*ast.FuncDecl{}
	for _, tree := range p.trees {
		for _, decl := range tree.Decls {
			f, isFunc := decl.(*ast.FuncDecl)
			if isFunc {
				funcs[strings.TrimPrefix(receiverOf(f)+"."+f.Name.Name, ".")] = f
			}
		}
	}
	return funcs
}

// botType returns the type whose Move method is the bot's move. It returns "" if the move is a
// plain function.
func (p *botPackage) botType(funcs map[string]*ast.FuncDecl, form protocol.Form) (string, error) {
	var movers, named []string
	for _, decl := range p.trees[0].Decls {
		f, isFunc := decl.(*ast.FuncDecl)
		if !isFunc || f.Recv == nil || !isMove(f, form) {
			continue
		}
		typ := receiverOf(f)
		movers = append(movers, typ)
		if funcs[typ+".Name"] != nil {
			named = append(named, typ)
		}
	}

	// A type that also has a Name is more likely the player than one without. A plain function Move
	// is more likely too.
	hasFunction := isMove(funcs["Move"], form)
	if len(named) > 0 || hasFunction {
		movers = named
	}

	own := slices.IndexFunc(movers, func(typ string) bool { return strings.EqualFold(typ, "MyPlayer") })
	switch {
	case own >= 0:
		return movers[own], nil
	case len(movers) == 1:
		return movers[0], nil
	case hasFunction:
		return "", nil
	case len(movers) > 1:
		return "", fmt.Errorf("several types have a Move method (%s). Name the right one MyPlayer",
			strings.Join(movers, ", "))
	}
	return "", errors.New("no bot found: write func Move(state []int) []int, with a capital M, " +
		"or a type with Name and Move methods")
}

// isMove reports whether f is a Move that can give an answer of that form.
func isMove(f *ast.FuncDecl, form protocol.Form) bool {
	if f == nil || f.Name.Name != "Move" || f.Type.Params.NumFields() != 1 {
		return false
	}
	takesList := strings.HasPrefix(typeText(f.Type.Params.List[0].Type), "[]")
	_, takesNamed := f.Type.Params.List[0].Type.(*ast.Ident) // which may stand for []int
	if takesList && form != protocol.Piles {
		return true
	}
	takesPiles := takesList || takesNamed
	return takesPiles && f.Type.Results.NumFields() == 1
}

// construct returns the code that creates a value of a type, and the code that calls its Move. It
// uses the type's constructor if that takes nothing, a seed or a name. Otherwise it uses the zero
// value.
func construct(typ string, funcs map[string]*ast.FuncDecl) (construction, move string) {
	move = "nimarenaBot.(*" + typ + ").Move(piles)"
	first := string([]rune(typ)[0])
	title := strings.ToUpper(first) + strings.TrimPrefix(typ, first)
	for _, name := range []string{"New" + title, "new" + title, "New"} {
		call, result := constructorCall(funcs[name], typ)
		switch {
		case result == typ:
			return "nimarenaValue := " + call + "; return &nimarenaValue", move
		case result == "*"+typ:
			return "return " + call, move
		case strings.HasSuffix(result, "NimPlayer"):
			return "return " + call, "nimarenaBot.(" + result + ").Move(piles)"
		}
	}
	return "return new(" + typ + ")", move
}

// constructorCall returns a call of f, and the type of its result. Both are empty if we do not know
// what to pass.
func constructorCall(f *ast.FuncDecl, typ string) (call, result string) {
	if f == nil || f.Type.Results.NumFields() != 1 || f.Type.Params.NumFields() > 1 {
		return "", ""
	}

	argument := ""
	if f.Type.Params.NumFields() == 1 {
		switch typeText(f.Type.Params.List[0].Type) {
		case "int64", "uint64":
			argument = "1"
		case "string":
			argument = strconv.Quote(typ)
		default:
			return "", ""
		}
	}
	return f.Name.Name + "(" + argument + ")", typeText(f.Type.Results.List[0].Type)
}

// typeText names a type, with "?" for the parts that no caller looks at. Package
// go/types could do it, but would add seconds to a student's first build.
func typeText(expr ast.Expr) string {
	switch e := expr.(type) {
	case *ast.Ident:
		return e.Name
	case *ast.StarExpr:
		return "*" + typeText(e.X)
	case *ast.SelectorExpr:
		return typeText(e.X) + "." + e.Sel.Name
	case *ast.ParenExpr:
		return typeText(e.X)
	case *ast.IndexExpr:
		return typeText(e.X) + "[?]"
	case *ast.IndexListExpr:
		return typeText(e.X) + "[?]"
	case *ast.InterfaceType:
		if e.Methods.NumFields() == 0 {
			return "any"
		}
	case *ast.ArrayType:
		if e.Len == nil {
			return "[]" + typeText(e.Elt)
		}
	}
	return "?"
}
