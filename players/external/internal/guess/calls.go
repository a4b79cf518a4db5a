// Package guess works out how to call a bot that has no standard move.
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
	mostParams = 4 // of a method and its constructor together
	mostCalls  = 300
)

// A role is what an argument tells the bot. A call has the position once, and no other role twice.
type role int

const (
	filler role = iota
	wholeBoard
	onlyPile
	limit
	length
	roles
)

type argument struct {
	text string
	role role
}

var (
	likelyName  = regexp.MustCompile(`(?i)best|optimal|smart|choose|comput|strateg|move|play($|[^e])|take|turn`)
	trainerName = regexp.MustCompile(`(?i)train|learn|evolve`)
	actionName  = regexp.MustCompile(`(?i)^(action|move|ply|row|pile|heap)$`)
)

// Calls returns the plausible calls of the functions in a game of that many piles, the likeliest first.
func Calls(functions []protocol.Function, syntax *build.Syntax, piles int) (calls []string) {
	functions = slices.Clone(functions)
	unlikely := func(f protocol.Function) int {
		if likelyName.MatchString(f.Name) {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(functions, func(a, b protocol.Function) int { return cmp.Compare(unlikely(a), unlikely(b)) })
	for _, f := range functions {
		params := f.Params
		if f.Owner != nil {
			params = slices.Concat(f.Owner.Params, f.Params)
		}
		isGetter := len(f.Params) == 0 && !likelyName.MatchString(f.Name)
		if len(params) > mostParams || isGetter {
			continue
		}
		for _, args := range combinations(params, syntax, piles) {
			calls = append(calls, write(f, args))
		}
		if len(params) == piles && piles > 1 && !slices.ContainsFunc(params, takesNoNumber) {
			calls = append(calls, write(f, eachPile(piles)))
		}
	}
	return calls[:min(len(calls), mostCalls)]
}

// Trainer returns a function that seems to train a player, or nothing.
func Trainer(functions []protocol.Function) string {
	for _, f := range functions {
		if trainerName.MatchString(f.Name) {
			return f.String()
		}
	}
	return ""
}

// AppliesMove reports whether the function called move takes a move, as a game's does, and not the piles.
func AppliesMove(g protocol.Greeting) bool {
	return slices.ContainsFunc(g.Functions, func(f protocol.Function) bool {
		return f.Name == "move" && len(f.Params) == 1 && actionName.MatchString(f.Params[0].Name)
	})
}

func takesNoNumber(p protocol.Param) bool { return p.Kind != "" && p.Kind != "int" || p.Wrap != "" }

func eachPile(piles int) (args []string) {
	for i := range piles {
		args = append(args, fmt.Sprintf("piles[%d]", i))
	}
	return args
}

func write(f protocol.Function, args []string) string {
	own := len(args) - len(f.Params)
	call := f.Name + "(" + strings.Join(args[own:], ", ") + ")"
	if f.Owner != nil {
		return f.Owner.Name + "(" + strings.Join(args[:own], ", ") + ")." + call
	}
	return call
}

func combinations(params []protocol.Param, syntax *build.Syntax, piles int) (all [][]string) {
	var extend func(args []string, used [roles]int)
	extend = func(args []string, used [roles]int) {
		positions := used[wholeBoard] + used[onlyPile]
		if positions > 1 || used[limit] > 1 || used[length] > 1 {
			return
		}
		if len(args) == len(params) {
			if positions == 1 && used[length] <= used[wholeBoard] {
				all = append(all, args)
			}
			return
		}
		for _, a := range arguments(params[len(args)], syntax, piles) {
			next := used
			next[a.role]++
			extend(append(slices.Clip(args), a.text), next)
		}
	}
	extend(nil, [roles]int{})
	return all
}

// arguments returns what could be passed for a parameter.
func arguments(p protocol.Param, syntax *build.Syntax, piles int) (all []argument) {
	wrap := func(text string) string { return strings.Replace(cmp.Or(p.Wrap, "%s"), "%s", text, 1) }
	unknown := p.Kind == ""
	if p.Kind == "text" || unknown && strings.Contains(strings.ToLower(p.Name), "name") {
		return []argument{{`"Computer"`, filler}}
	}
	if p.Kind == "object" {
		return []argument{{wrap(syntax.Null), filler}}
	}
	if piles == 1 && (unknown || p.Kind == "int") {
		all = append(all, argument{wrap("n"), onlyPile})
	}
	if unknown || p.Kind == "list" {
		all = append(all, argument{wrap("piles"), wholeBoard})
	}
	if p.Wrap != "" {
		return all
	}
	if unknown || p.Kind == "int" {
		all = append(all, argument{"k", limit}, argument{syntax.Length, length})
	}
	if unknown || p.Kind == "bool" {
		all = append(all, argument{syntax.False, filler}, argument{syntax.True, filler})
	}
	return all
}
