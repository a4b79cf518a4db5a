package guess

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/players/external/internal/protocol"
)

// ErrNoMove means that no function has the standard shape.
var ErrNoMove = errors.New("it has no standard move")

// Standard returns the function that is the bot's move with no guessing, or says why there is none.
func Standard(functions []protocol.Function, form protocol.Form) (protocol.Function, error) {
	var moves []protocol.Function
	why := ErrNoMove
	for _, f := range functions {
		// If a class has a method move with the wrong types, we report that rather than play
		// another method.
		nearMiss := slices.IndexFunc(functions, func(other protocol.Function) bool {
			return other.Class == f.Class && isNearMiss(other, form)
		})
		if nearMiss >= 0 {
			why = fmt.Errorf("nimarena found %s, but the method must be declared as public int[] move(int[] state)",
				functions[nearMiss])
		}

		isOverruled := nearMiss >= 0 && ownName(f) != "move"
		if isMove(f, form) && !isOverruled {
			moves = append(moves, f)
		}
	}

	if moves == nil {
		return protocol.Function{}, why
	}

	slices.SortStableFunc(moves, func(a, b protocol.Function) int {
		return cmp.Or(slices.Compare(rank(a), rank(b)), oneIf(!canMake(a))-oneIf(!canMake(b)))
	})
	best := moves[0]

	for _, f := range moves {
		isTied := f.Ref != best.Ref && slices.Equal(rank(f), rank(best))
		// JavaScript can export one function in several ways, so a tie between its exports is harmless.
		isUntypedExport := f.Exported && f.Returns == ""
		if isTied && !isUntypedExport {
			return protocol.Function{}, fmt.Errorf("several functions could be the move, such as %s and %s. "+
				"Name the right one move, and put it in a class MyPlayer", best, f)
		}
	}

	if !canMake(best) {
		return protocol.Function{}, fmt.Errorf("nimarena could not create %s, because its constructor needs %s. "+
			"Add a constructor with no parameters", best.Class, describeParams(best.Owner.Params))
	}
	return best, nil
}

// describeParams lists parameters with what is known of their types, as in "int limit, String name".
func describeParams(params []protocol.Param) string {
	var names []string
	for _, p := range params {
		names = append(names, strings.TrimSpace(p.Class+" "+p.Name))
	}
	return strings.Join(names, ", ")
}

// isMove reports whether a function has the name and the parameters of a standard move.
func isMove(f protocol.Function, form protocol.Form) bool {
	isImportedMethod := f.Imported && f.Class != "" && !isMyPlayer(f)
	if f.Ref == "" || isImportedMethod {
		return false
	}

	named := ownName(f) == "move"
	if f.Returns == "" { // the language declares no types
		isExportedFunction := f.Exported && f.Class == ""
		mayTakeOne := len(f.Params) == 0 && f.Loose
		takesOne := len(f.Params) == 1 || mayTakeOne
		return takesOne && (named || isExportedFunction)
	}

	takesPiles := len(f.Params) == 1 && f.Params[0].Kind == "list" && f.Params[0].Wrap == ""
	switch {
	case !takesPiles:
		return false
	case named:
		return f.Returns == "list" || form != protocol.Piles
	}
	return f.Returns == "list" && f.Public
}

// isNearMiss reports whether a method is called move, but is declared with the wrong types.
func isNearMiss(f protocol.Function, form protocol.Form) bool {
	isTypedMove := f.Returns != "" && ownName(f) == "move"
	return isTypedMove && len(f.Params) == 1 && f.Params[0].Kind != "int" && !isMove(f, form)
}

func isMyPlayer(f protocol.Function) bool { return strings.EqualFold(f.Class, "MyPlayer") }

// rank returns a key to sort by, which is lowest for the function most likely to be the move.
func rank(f protocol.Function) []int {
	ownFunction := f.Class == "" && !f.Imported
	return []int{
		oneIf(!f.Exported), oneIf(ownName(f) != "move"), oneIf(IsSuspect(f) && !isMyPlayer(f)),
		oneIf(!ownFunction), oneIf(!isMyPlayer(f)), oneIf(f.Class != ""), oneIf(f.Base),
	}
}

// canMake reports whether we can create a method's object. Its constructor must need nothing, or
// only a name.
func canMake(f protocol.Function) bool {
	if f.Owner == nil || f.Owner.Loose || len(f.Owner.Params) == 0 {
		return true
	}
	first := f.Owner.Params[0]
	isUntypedName := first.Name == "name" && first.Kind == ""
	isName := isUntypedName || first.Kind == "text"
	return len(f.Owner.Params) == 1 && isName
}

// IsSuspect reports whether a function may only look like a standard move. Such a function must be
// tried before it is trusted.
func IsSuspect(f protocol.Function) bool {
	if f.Returns != "" {
		return ownName(f) != "move" // its types fit, but it may be a helper
	}
	class := strings.Fields("class " + words(f.Class))
	takesOne := len(f.Params) == 1 && oneName.has(f.Params[0].Name)
	return ownName(f) != "move" || AppliesMove(f) || takesOne || gameName.has(class[len(class)-1])
}

// AppliesMove reports whether a function seems to be given a move to carry out, rather than to
// choose one.
func AppliesMove(f protocol.Function) bool {
	return slices.ContainsFunc(f.Params, func(p protocol.Param) bool {
		return actionName.has(p.Name) && !limitName.has(p.Name) && p.Kind != "bool"
	})
}
