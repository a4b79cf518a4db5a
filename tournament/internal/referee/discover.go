package referee

import (
	"iter"
	"reflect"

	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/players"
)

// mostLayers bounds the unwrapping of a player that leads back to itself.
const mostLayers = 16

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

// fieldsOf yields the fields of a player that is a struct, or points to one.
func fieldsOf(p players.NimPlayer) iter.Seq2[reflect.StructField, reflect.Value] {
	v := reflect.Indirect(reflect.ValueOf(p))
	if v.Kind() != reflect.Struct {
		v = reflect.ValueOf(struct{}{})
	}
	return v.Fields()
}

// embeddedPlayer returns a player that p embeds as an interface, which hides its optional methods.
func embeddedPlayer(p players.NimPlayer) players.NimPlayer {
	for field, value := range fieldsOf(p) {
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
	for field := range fieldsOf(p) {
		if field.Anonymous && implements[Ability](field.Type) {
			return true
		}
	}
	return false
}

// holdsPreparer reports whether one of p's fields is a player that wants to be told the rules.
func holdsPreparer(p players.NimPlayer) bool {
	for _, value := range fieldsOf(p) {
		if value.Kind() == reflect.Interface && !value.IsNil() {
			value = value.Elem()
		}
		t := value.Type()
		if implements[players.NimPlayer](t) && (implements[players.Preparer](t) || implements[players.RuleSetter](t)) {
			return true
		}
	}
	return false
}

// RulesWarning returns what to tell the author of a player that keeps the rules from the one inside it.
func (t Traits) RulesWarning(rules nim.Rules) string {
	if !t.hidesPreparer || rules == (nim.Rules{}) {
		return ""
	}
	return t.Name + " holds another player, which is never told the rules and so plays plain misère Nim. " +
		"Give it a method Unwrap() players.NimPlayer that returns that player."
}
