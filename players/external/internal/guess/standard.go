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
		// A move of the wrong type is not to be replaced by another method.
		nearMiss := slices.IndexFunc(functions, func(other protocol.Function) bool {
			return other.Class == f.Class && isNearMiss(other, form)
		})
		if nearMiss >= 0 {
			why = fmt.Errorf("nimarena found %s, but the method must be declared as public int[] move(int[] state)",
				functions[nearMiss])
		}
		if isMove(f, form) && (nearMiss < 0 || ownName(f) == "move") {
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
		if f.Ref != best.Ref && slices.Equal(rank(f), rank(best)) && (!f.Exported || f.Gives != "") {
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

func isMove(f protocol.Function, form protocol.Form) bool {
	named := ownName(f) == "move"
	switch {
	case f.Ref == "" || f.Imported && f.Class != "" && !isMyPlayer(f):
		return false
	case f.Gives == "":
		return (named || f.Exported && f.Class == "") && (len(f.Params) == 1 || len(f.Params) == 0 && f.Loose)
	case len(f.Params) != 1 || f.Params[0].Kind != "list" || f.Params[0].Wrap != "":
		return false
	case named:
		return f.Gives == "list" || form != protocol.Piles
	}
	return f.Gives == "list" && f.Public
}

func isNearMiss(f protocol.Function, form protocol.Form) bool {
	return f.Gives != "" && ownName(f) == "move" && len(f.Params) == 1 && f.Params[0].Kind != "int" && !isMove(f, form)
}

func isMyPlayer(f protocol.Function) bool { return strings.EqualFold(f.Class, "MyPlayer") }

// rank is least for the function with the best claim.
func rank(f protocol.Function) []int {
	ownFunction := f.Class == "" && !f.Imported
	return []int{
		oneIf(!f.Exported), oneIf(ownName(f) != "move"), oneIf(Doubtful(f) && !isMyPlayer(f)),
		oneIf(!ownFunction), oneIf(!isMyPlayer(f)), oneIf(f.Class != ""), oneIf(f.Base),
	}
}

// canMake reports whether a method's object needs nothing, or only a name.
func canMake(f protocol.Function) bool {
	if f.Owner == nil || f.Owner.Loose || len(f.Owner.Params) == 0 {
		return true
	}
	first := f.Owner.Params[0]
	return len(f.Owner.Params) == 1 && (first.Name == "name" && first.Kind == "" || first.Kind == "text")
}

// Doubtful reports whether a standard move may only look like one.
func Doubtful(f protocol.Function) bool {
	if f.Gives != "" {
		return ownName(f) != "move" // its types show that it takes the piles, but not what it gives
	}
	class := strings.Fields("class " + words(f.Class))
	takesOne := len(f.Params) == 1 && oneName.has(f.Params[0].Name)
	return ownName(f) != "move" || AppliesMove(f) || takesOne || gameName.has(class[len(class)-1])
}

// AppliesMove reports whether a function takes a move, as a game's does.
func AppliesMove(f protocol.Function) bool {
	return slices.ContainsFunc(f.Params, func(p protocol.Param) bool {
		return actionName.has(p.Name) && !limitName.has(p.Name) && p.Kind != "bool"
	})
}
