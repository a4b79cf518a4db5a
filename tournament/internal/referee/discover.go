package referee

import (
	"iter"
	"reflect"
	"slices"

	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/players"
)

const (
	// mostLayers bounds the unwrapping of a player that leads back to itself.
	mostLayers = 16
	// deepestHeld bounds the search for a player that is held but not unwrapped.
	deepestHeld = 4
)

// layersOf returns a player, the player inside it, and so on.
func layersOf(p players.NimPlayer) (layers []players.NimPlayer) {
	for p != nil && len(layers) < mostLayers {
		layers = append(layers, p)
		wrapper, wraps := p.(players.Wrapper)
		if wraps {
			p = wrapper.Unwrap()
		} else {
			p = embeddedPlayer(p)
		}
	}
	return layers
}

// find returns an Ability of the outermost layer that has it, or nil.
func find[Ability any](layers []players.NimPlayer) (found Ability) {
	for _, layer := range layers {
		ability, has := layer.(Ability)
		if has {
			return ability
		}
	}
	return found
}

// fieldsOf yields the fields of a struct, or of one that v points to, with those of the structs that it embeds.
func fieldsOf(v reflect.Value) iter.Seq2[reflect.StructField, reflect.Value] {
	v = reflect.Indirect(v)
	return func(yield func(reflect.StructField, reflect.Value) bool) {
		if v.Kind() != reflect.Struct {
			return
		}
		fields := reflect.VisibleFields(v.Type())
		// Of two embedded players, the shallower is the one whose methods are promoted.
		slices.SortStableFunc(fields, func(a, b reflect.StructField) int { return len(a.Index) - len(b.Index) })
		for _, field := range fields {
			value, err := v.FieldByIndexErr(field.Index) // it fails behind a nil pointer
			if err == nil && !yield(field, value) {
				return
			}
		}
	}
}

// embeddedPlayer returns a player that p embeds as an interface, which hides its optional methods.
func embeddedPlayer(p players.NimPlayer) players.NimPlayer {
	for field, value := range fieldsOf(reflect.ValueOf(p)) {
		if field.Anonymous && field.IsExported() && value.Kind() == reflect.Interface {
			inner, _ := value.Interface().(players.NimPlayer)
			if inner != nil {
				return inner
			}
		}
	}
	return nil
}

func implements[Ability any](t reflect.Type) bool {
	ability := reflect.TypeFor[Ability]()
	return t.Implements(ability) || reflect.PointerTo(t).Implements(ability)
}

// embeds reports whether p may have an Ability from an embedded player, which
// would go round a Move of p's own.
func embeds[Ability any](p players.NimPlayer) bool {
	for field := range fieldsOf(reflect.ValueOf(p)) {
		if field.Anonymous && implements[Ability](field.Type) {
			return true
		}
	}
	return false
}

// holdsPreparer reports whether v is a player that wants to be told the rules, or leads to one
// through other players and lists of them. It goes at most depth steps, since players may form a ring.
func holdsPreparer(v reflect.Value, depth int) bool {
	if v.Kind() == reflect.Interface {
		v = v.Elem()
	}
	if !v.IsValid() || depth < 0 {
		return false
	}
	t := v.Type()
	hears := implements[players.Preparer](t) || implements[players.RuleSetter](t) || implements[players.TakesSetter](t)
	if hears && implements[players.NimPlayer](t) {
		return true
	}
	for held := range heldBy(v) {
		if holdsPreparer(held, depth-1) {
			return true
		}
	}
	return false
}

// heldBy yields the fields of a player, or the members of a list of players.
// It leaves maps alone, since reading one that another goroutine writes would end the program.
func heldBy(v reflect.Value) iter.Seq[reflect.Value] {
	return func(yield func(reflect.Value) bool) {
		isList := v.Kind() == reflect.Slice || v.Kind() == reflect.Array
		if isList && implements[players.NimPlayer](v.Type().Elem()) {
			for _, member := range v.Seq2() {
				if !yield(member) {
					return
				}
			}
		} else if implements[players.NimPlayer](v.Type()) {
			for _, value := range fieldsOf(v) {
				if !yield(value) {
					return
				}
			}
		}
	}
}

// RulesWarning returns what to tell the author of a player that keeps the rules from the one inside it.
func (t Traits) RulesWarning(rules nim.Rules) string {
	if !t.hidesPreparer || rules == (nim.Rules{}) {
		return ""
	}
	return t.Name + " holds another player, which is never told the rules and so plays plain misère Nim. " +
		"Give it a method Unwrap() players.NimPlayer that returns that player."
}
