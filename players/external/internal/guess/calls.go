// Package guess decides which function of a bot is its move, and how to call one that is not standard.
// An adapter only lists the functions, and calls them.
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
	maxFieldsPerObject  = 4 // in which the position is tried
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

// hasMadeUpInput reports whether the call passes something besides the position with no name to go by.
func (c Call) hasMadeUpInput() bool {
	return slices.ContainsFunc(c.inputs(), func(in input) bool { return in.role != position && !in.named })
}

// hasUnusualOrder reports whether the call goes against the custom that the position comes
// before the limit, and belongs to the method rather than the object, with no name to say so.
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
		if f.Makes {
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

// isWorthCalling leaves out a game's own move(row, count), and the likes of main().
func isWorthCalling(f protocol.Function) bool {
	switch len(f.Params) {
	case 0:
		return promise(f) > 0
	case 1:
		return true
	}
	return !AppliesMove(f)
}

// A writer writes calls in one language, for a game of some number of piles.
type writer struct {
	*build.Syntax
	piles        int
	constructors []protocol.Function // of the objects that an argument may be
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
	// A player's constructor may be given a game. A game's gets no objects, which ends the recursion.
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

// withPositionInField returns the object with the position in each field that could
// be meant for it. If the name of a field says that it is, only such fields are tried.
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
