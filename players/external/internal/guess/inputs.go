package guess

import "slices"

// A role is what a value in a call stands for.
type role int

const (
	position  role = iota // the piles, or the only pile
	limit                 // the most that a move may take, or the allowed takes
	pileCount             // the number of piles
	filler                // a constant such as 0, for a parameter that needs something
)

// An input is one value that a call passes.
type input struct {
	role  role
	named bool // whether the name of its parameter or field suggests that role
}

// inputs lists the values that a call passes, from left to right.
type inputs []input

func (all inputs) has(r role) bool { return all.count(r) > 0 }

func (all inputs) count(r role) (n int) {
	for _, in := range all {
		if in.role == r {
			n++
		}
	}
	return n
}

// repeats reports whether the two lists share a role other than filler.
func (all inputs) repeats(others inputs) bool {
	return slices.ContainsFunc(others, func(in input) bool { return in.role != filler && all.has(in.role) })
}

// hasLimitFirst reports whether a limit comes before a position, and neither was placed by name.
func (all inputs) hasLimitFirst() bool {
	at := slices.Index(all, input{role: limit})
	return at >= 0 && slices.Contains(all[at:], input{role: position})
}

// An expression is a part of a call: an argument, a list of arguments, or an object.
type expression struct {
	text      string
	inputs    inputs
	setsField bool // whether it is an object with the position put in a field
}

// value returns an expression that is a single input.
func value(text string, r role, named bool) expression {
	return expression{text: text, inputs: inputs{{role: r, named: named}}}
}

func fillers(texts ...string) (values []expression) {
	for _, text := range texts {
		values = append(values, value(text, filler, false))
	}
	return values
}

func (e expression) isNamedPosition() bool {
	return slices.Contains(e.inputs, input{role: position, named: true})
}

// then returns a list of arguments with one more at its end.
func (e expression) then(argument expression) expression {
	if e.text == "" {
		return argument
	}
	return expression{text: e.text + ", " + argument.text, inputs: slices.Concat(e.inputs, argument.inputs)}
}
