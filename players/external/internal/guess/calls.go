// Package guess decides which function of a bot is its move, and how to call that function.
//
// [Standard] picks a move that needs no guessing. If there is none, [Calls] writes the calls that
// are worth trying. The caller has an adapter run each call on the [Positions], and adds the
// answers to a [Tally]. [Rank] then orders the results, and [WhyUnclear] says whether the best can
// be trusted.
package guess

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/nimarena/nimarena/players/external/internal/build"
	"github.com/nimarena/nimarena/players/external/internal/protocol"
)

const (
	maxCalls            = 400
	maxCallsPerFunction = 24
	maxFieldsPerObject  = 4 // how many fields are tried as the place for the position
)

// A Call is one way to ask a function for a move, such as Bot(k).choose(n).
type Call struct {
	Text     string
	Function protocol.Function

	objectInputs inputs // what goes into the object whose method is called: k, in the example
	methodInputs inputs // what goes into the function itself: n, in the example
}

func (c Call) inputs() inputs { return slices.Concat(c.objectInputs, c.methodInputs) }

func (c Call) hasPosition() bool { return c.inputs().has(position) }

// hasMadeUpInput reports whether the call passes a value, other than the position, that the name of
// its parameter does not ask for.
func (c Call) hasMadeUpInput() bool {
	return slices.ContainsFunc(c.inputs(), func(in input) bool { return in.role != position && !in.named })
}

// hasUnusualOrder reports whether the call passes its values in an order that few people would
// write. Usually the position comes before the limit, and goes to the method rather than the
// object. Values that were placed by the names of their parameters are never unusual.
func (c Call) hasUnusualOrder() bool {
	positionInObject := slices.Contains(c.objectInputs, input{role: position})
	limitInMethod := slices.Contains(c.methodInputs, input{role: limit})
	if positionInObject && limitInMethod {
		return true
	}
	return c.objectInputs.hasLimitFirst() || c.methodInputs.hasLimitFirst()
}

// Calls returns the plausible calls of the functions in a game of that many piles, the likeliest first.
func Calls(functions []protocol.Function, syntax *build.Syntax, piles int) []Call {
	w := writer{Syntax: syntax, piles: piles}
	for _, f := range functions {
		if f.IsConstructor {
			w.constructors = append(w.constructors, f)
		}
	}

	var all []Call
	for _, f := range Sorted(functions) {
		if !isWorthCalling(f) {
			continue
		}
		calls := w.callsOf(f)
		slices.SortStableFunc(calls, func(a, b Call) int {
			return cmp.Compare(a.inputs().count(filler), b.inputs().count(filler))
		})
		all = append(all, first(calls, maxCallsPerFunction)...)
	}
	return first(all, maxCalls)
}

// isWorthCalling reports whether a function could choose a move. It is false for functions such as
// main(), and for a game's own move(row, count).
func isWorthCalling(f protocol.Function) bool {
	switch len(f.Params) {
	case 0:
		return nameScore(f) > 0
	case 1:
		return true
	}
	return !AppliesMove(f)
}

// A writer writes calls in one language, for a game of some number of piles.
type writer struct {
	*build.Syntax
	piles        int
	constructors []protocol.Function // the constructors of objects that may be passed as arguments
}

// callsOf returns each call that gets the position to the function in some way.
func (w writer) callsOf(f protocol.Function) (calls []Call) {
	// A plain function has no object, but it may read the position from a variable of its file or class.
	objects := w.withPositionInField(expression{text: f.Holder}, f.Fields)
	if f.Owner != nil {
		objects = w.objects(*f.Owner)
	}

	for _, args := range w.argumentLists(f.Params) {
		passesPosition := args.inputs.has(position)
		if f.Owner == nil && passesPosition {
			text := fmt.Sprintf("%s(%s)", f.Name, args.text)
			calls = append(calls, Call{Text: text, Function: f, methodInputs: args.inputs})
			continue
		}

		for _, object := range objects {
			text := fmt.Sprintf("%s.%s(%s)", object.text, ownName(f), args.text)
			call := Call{Text: text, Function: f, objectInputs: object.inputs, methodInputs: args.inputs}
			setsFieldInVain := passesPosition && object.setsField
			if call.hasPosition() && !setsFieldInVain {
				calls = append(calls, call)
			}
		}
	}
	return calls
}

// objects returns the ways to make an object: with its constructor alone, or with the position in a field.
func (w writer) objects(constructor protocol.Function) (objects []expression) {
	// A player's constructor may be given a game. A game's constructor is given no object, which
	// ends the recursion.
	w.constructors = slices.DeleteFunc(slices.Clone(w.constructors), func(other protocol.Function) bool {
		return gameName.has(constructor.Class) || !gameName.has(other.Class)
	})

	for _, args := range w.argumentLists(constructor.Params) {
		object := expression{text: fmt.Sprintf("%s(%s)", constructor.Name, args.text), inputs: args.inputs}
		objects = append(objects, object)
		if !object.inputs.has(position) {
			objects = append(objects, w.withPositionInField(object, constructor.Fields)...)
		}
	}
	return objects
}

// withPositionInField returns an expression for each field of the object that could hold the
// position. If some fields have names such as "piles", it uses only those.
func (w writer) withPositionInField(object expression, fields []protocol.Param) []expression {
	var named, unnamed []expression
	for _, field := range fields {
		for _, value := range w.positions(field) {
			filled := expression{
				text:      fmt.Sprintf("given(%s, %q, %s)", object.text, field.Name, value.text),
				inputs:    slices.Concat(object.inputs, value.inputs),
				setsField: true,
			}

			if value.isNamedPosition() {
				named = append(named, filled)
			} else {
				unnamed = append(unnamed, filled)
			}
		}
	}

	if named != nil {
		return first(named, maxFieldsPerObject)
	}
	return first(unnamed, maxFieldsPerObject)
}

// first returns the first n items, or all if there are fewer.
func first[T any](items []T, n int) []T { return items[:min(len(items), n)] }
