package guess

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/players/external/internal/protocol"
)

// argumentLists returns the ways to fill some parameters. No list passes two values with the same
// role, except for fillers.
func (w writer) argumentLists(params []protocol.Param) []expression {
	lists := []expression{{}}
	for _, p := range params {
		arguments := w.arguments(p)
		var longer []expression
		for _, list := range lists {
			for _, argument := range arguments {
				if !list.inputs.repeats(argument.inputs) {
					longer = append(longer, list.then(argument))
				}
			}
		}
		lists = first(longer, maxCalls)
	}

	if w.fitsOnePileEach(params) {
		sizes := make([]string, w.piles)
		for i := range sizes {
			sizes[i] = fmt.Sprintf("piles[%d]", i)
		}
		lists = append(lists, value(strings.Join(sizes, ", "), position, false))
	}
	return lists
}

// fitsOnePileEach reports whether each parameter could be the size of one pile, as in choose(a, b, c).
func (w writer) fitsOnePileEach(params []protocol.Param) bool {
	takesNoNumber := func(p protocol.Param) bool { return !mayHold(p, "int") }
	return w.piles > 1 && len(params) == w.piles && !slices.ContainsFunc(params, takesNoNumber)
}

// arguments returns what could be passed for a parameter, the likeliest first.
func (w writer) arguments(p protocol.Param) []expression {
	if settled := w.settledArguments(p); settled != nil {
		return settled
	}

	positions := w.positions(p)
	arguments := slices.Concat(positions, w.gamesFor(p))
	isForPosition := slices.ContainsFunc(positions, expression.isNamedPosition)
	switch {
	case p.Kind == "object":
		return append(arguments, fillers(wrap(p, w.Null))...)
	case isForPosition, !mayHold(p, "int"), actionName.has(p.Name):
		return arguments
	}

	// The parameter is a number whose name tells nothing, so every role is tried.
	if w.piles != 1 {
		arguments = append(arguments, value(w.Length, pileCount, false))
	}
	arguments = append(arguments, value("k", limit, false))
	return append(arguments, fillers("0", "1")...)
}

// settledArguments returns the arguments for a parameter whose type or name shows that it is not
// for the position. For any other parameter it returns nil.
func (w writer) settledArguments(p protocol.Param) []expression {
	switch {
	case p.Kind == "bool", mayHold(p, "bool") && flagName.has(p.Name):
		return fillers(w.False, w.True)
	case mayHold(p, "text") && levelName.has(p.Name):
		return fillers(`"hard"`, `"easy"`)
	case p.Kind == "text", mayHold(p, "text") && textName.has(p.Name):
		return fillers(`"Computer"`)
	case mayHold(p, "int") && depthName.has(p.Name):
		return fillers("30", "0")
	case mayHold(p, "int") && limitName.has(p.Name):
		return []expression{value("k", limit, true)}
	case mayHold(p, "list") && takesName.has(p.Name):
		return []expression{value(wrap(p, "takes"), limit, true)}
	case p.Kind == "other":
		return fillers(wrap(p, "0"))
	}
	return nil
}

// positions returns the forms of the position that a parameter or a field could hold.
func (w writer) positions(p protocol.Param) (forms []expression) {
	if limitName.has(p.Name) || flagName.has(p.Name) {
		return nil
	}
	if w.piles == 1 && mayHold(p, "int") {
		forms = append(forms, value("n", position, pileName.has(p.Name)))
	}
	if mayHold(p, "list") {
		forms = append(forms, value(wrap(p, "piles"), position, boardName.has(p.Name)))
	}
	return forms
}

// gamesFor returns the game objects that a parameter could take. Each is an object of one of the
// bot's own classes, with the position in it.
func (w writer) gamesFor(p protocol.Param) (games []expression) {
	wantsSomeGame := p.Kind == "" && gameName.has(p.Name)
	for _, constructor := range w.constructors {
		makesGame := gameName.has(constructor.Class) || len(w.constructors) == 1
		fitsByName := wantsSomeGame && makesGame
		if constructor.Class != p.Class && !fitsByName {
			continue
		}

		for _, object := range w.objects(constructor) {
			if object.inputs.has(position) {
				games = append(games, object)
			}
		}
	}
	return games
}

// mayHold reports whether a parameter is of that kind, or of an unknown one.
func mayHold(p protocol.Param, kind string) bool { return p.Kind == kind || p.Kind == "" }

// wrap converts a value to the parameter's own type, such as a List<Integer>.
func wrap(p protocol.Param, text string) string {
	return strings.Replace(cmp.Or(p.Wrap, "%s"), "%s", text, 1)
}
