// Package guess decides which function of a bot is its move, and how to call one that is not standard.
// An adapter only lists the functions, and calls them.
package guess

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/players/external/internal/build"
	"github.com/nimarena/nimarena/players/external/internal/protocol"
)

const (
	mostCalls     = 400
	mostOfOneList = 24 // ways to fill one list of parameters
	mostFields    = 4  // of one object, in which the position is tried
)

// A Call is an expression, or a part of one.
type Call struct {
	Text     string
	Function protocol.Function

	// roles has a letter for each argument: p for the position, k for the limit, l for the number of
	// piles and s for a spare one. A capital agrees with the parameter's name. A dot ends the object's.
	roles string
}

func (c Call) hasPosition() bool { return strings.ContainsAny(c.roles, "pP") }

// hasMadeUp reports whether an argument besides the position has no name to go by.
func (c Call) hasMadeUp() bool { return strings.ContainsAny(c.roles, "skl") }

// outOfOrder matches a limit before the position, or a position that goes to the constructor
// while the method gets the limit, where no name says so.
var outOfOrder = regexp.MustCompile(`k[^.]*p|p.*\..*k`)

// A writer writes calls for a game of some number of piles.
type writer struct {
	*build.Syntax
	piles        int
	constructors []protocol.Function
}

// Calls returns the plausible calls of the functions in a game of that many piles, the likeliest first.
func Calls(functions []protocol.Function, syntax *build.Syntax, piles int) (calls []Call) {
	w := writer{Syntax: syntax, piles: piles}
	w.constructors = slices.DeleteFunc(slices.Clone(functions), func(f protocol.Function) bool { return !f.Makes })
	for _, f := range Sorted(functions) {
		if len(f.Params) > 1 && AppliesMove(f) || len(f.Params) == 0 && promise(f) < 1 {
			continue
		}
		own := w.callsOf(f)
		slices.SortStableFunc(own, func(a, b Call) int {
			return strings.Count(a.roles, "s") - strings.Count(b.roles, "s")
		})
		calls = append(calls, own[:min(len(own), mostOfOneList)]...)
	}
	return calls[:min(len(calls), mostCalls)]
}

func (w writer) callsOf(f protocol.Function) (calls []Call) {
	owners := w.holding(Call{Text: f.Holder}, f.Fields)
	if f.Owner != nil {
		owners = w.objects(*f.Owner)
	}
	for _, args := range w.lists(f.Params) {
		if f.Owner == nil && args.hasPosition() {
			calls = append(calls, Call{f.Name + "(" + args.Text + ")", f, args.roles})
			continue
		}
		for _, owner := range owners {
			call := Call{owner.Text + "." + ownName(f) + "(" + args.Text + ")", f, owner.roles + "." + args.roles}
			twice := args.hasPosition() && strings.HasPrefix(owner.Text, "given(")
			if call.hasPosition() && !twice {
				calls = append(calls, call)
			}
		}
	}
	return calls
}

// objects returns the ways to make an object: with its constructor alone, or with the position in a field.
func (w writer) objects(constructor protocol.Function) (all []Call) {
	// A constructor may be given a game, whose own constructor gets no more objects.
	w.constructors = slices.DeleteFunc(slices.Clone(w.constructors), func(other protocol.Function) bool {
		return gameName.has(constructor.Class) || !gameName.has(other.Class)
	})
	for _, args := range w.lists(constructor.Params) {
		made := Call{Text: constructor.Name + "(" + args.Text + ")", roles: args.roles}
		all = append(all, made)
		if !made.hasPosition() {
			all = append(all, w.holding(made, constructor.Fields)...)
		}
	}
	return all
}

// holding puts the position in each field that could be for it. If a name says so, no other is tried.
func (w writer) holding(object Call, fields []protocol.Param) []Call {
	byRole := map[string][]Call{}
	for _, field := range fields {
		for _, value := range w.positions(field) {
			text := fmt.Sprintf("given(%s, %q, %s)", object.Text, field.Name, value.Text)
			byRole[value.roles] = append(byRole[value.roles], Call{Text: text, roles: object.roles + value.roles})
		}
	}
	all := byRole["P"]
	if all == nil {
		all = byRole["p"]
	}
	return all[:min(len(all), mostFields)]
}

// lists returns the ways to fill parameters, with the position, the limit and the length at most once each.
func (w writer) lists(params []protocol.Param) []Call {
	all := []Call{{}}
	for _, p := range params {
		var longer []Call
		for _, list := range all {
			for _, arg := range w.arguments(p) {
				once := strings.ToLower(strings.ReplaceAll(arg.roles, "s", ""))
				if !strings.ContainsAny(strings.ToLower(list.roles), once) && len(longer) < mostCalls {
					text := strings.TrimPrefix(list.Text+", "+arg.Text, ", ")
					longer = append(longer, Call{Text: text, roles: list.roles + arg.roles})
				}
			}
		}
		all = longer
	}
	takesNoNumber := func(p protocol.Param) bool { return p.Kind != "" && p.Kind != "int" }
	if len(params) == w.piles && w.piles > 1 && !slices.ContainsFunc(params, takesNoNumber) {
		var each []string
		for i := range w.piles {
			each = append(each, fmt.Sprintf("piles[%d]", i))
		}
		all = append(all, Call{Text: strings.Join(each, ", "), roles: "p"})
	}
	return all
}

// arguments returns what could be passed for a parameter. Its type and its name rule out the rest.
func (w writer) arguments(p protocol.Param) []Call {
	unknown := p.Kind == ""
	number := unknown || p.Kind == "int"
	switch {
	case p.Kind == "bool" || unknown && flagName.has(p.Name):
		return spare(w.False, w.True)
	case (unknown || p.Kind == "text") && levelName.has(p.Name):
		return spare(`"hard"`, `"easy"`)
	case p.Kind == "text" || unknown && textName.has(p.Name):
		return spare(`"Computer"`)
	case number && depthName.has(p.Name):
		return spare("30", "0")
	case number && limitName.has(p.Name):
		return []Call{{Text: "k", roles: "K"}}
	case (unknown || p.Kind == "list") && takesName.has(p.Name):
		return []Call{{Text: wrap(p, "takes"), roles: "K"}}
	case p.Kind == "other":
		return spare(wrap(p, "0"))
	}
	all := w.positions(p)
	named := slices.ContainsFunc(all, func(c Call) bool { return c.roles == "P" })
	for _, constructor := range w.constructors {
		class := constructor.Class
		if class == p.Class || unknown && gameName.has(p.Name) && (gameName.has(class) || len(w.constructors) == 1) {
			objects := slices.DeleteFunc(w.objects(constructor), func(c Call) bool { return !c.hasPosition() })
			all = append(all, objects...)
		}
	}
	switch {
	case p.Kind == "object":
		return append(all, spare(wrap(p, w.Null))...)
	case named || !number || actionName.has(p.Name):
		return all
	case w.piles == 1:
		all = append(all, Call{Text: "k", roles: "k"})
	default:
		all = append(all, Call{Text: w.Length, roles: "l"}, Call{Text: "k", roles: "k"})
	}
	return append(all, spare("0", "1")...)
}

// positions returns the forms of the position that a parameter or a field could hold.
func (w writer) positions(p protocol.Param) (all []Call) {
	role := func(names pattern) string { return []string{"p", "P"}[oneIf(names.has(p.Name))] }
	if limitName.has(p.Name) || flagName.has(p.Name) {
		return nil
	}
	if w.piles == 1 && (p.Kind == "" || p.Kind == "int") {
		all = append(all, Call{Text: "n", roles: role(pileName)})
	}
	if p.Kind == "" || p.Kind == "list" {
		all = append(all, Call{Text: wrap(p, "piles"), roles: role(boardName)})
	}
	return all
}

func wrap(p protocol.Param, text string) string {
	return strings.Replace(cmp.Or(p.Wrap, "%s"), "%s", text, 1)
}

func spare(values ...string) (all []Call) {
	for _, value := range values {
		all = append(all, Call{Text: value, roles: "s"})
	}
	return all
}
