package referee

import (
	"errors"
	"reflect"
	"slices"

	"github.com/nimarena/nimarena/players"
)

var errShared = errors.New("the constructor returned the same player twice, and one player cannot be in two games " +
	"at once or play after it is closed: make a new one in each call")

// withState returns those of a player's layers that its games may change.
func withState(layers []players.NimPlayer) []players.NimPlayer {
	return slices.DeleteFunc(slices.Clone(layers), func(layer players.NimPlayer) bool {
		v := reflect.ValueOf(layer)
		return v.Kind() != reflect.Pointer || v.IsNil() || !mayChange(v.Type().Elem())
	})
}

// mayChange reports whether a type holds more than names and functions.
func mayChange(t reflect.Type) bool {
	if t.Kind() != reflect.Struct {
		return t.Kind() != reflect.String && t.Kind() != reflect.Func
	}
	for field := range t.Fields() {
		if mayChange(field.Type) {
			return true
		}
	}
	return false
}

// sharesWith reports whether two players are one, at least in part.
func (t Traits) sharesWith(other Traits) bool {
	return slices.ContainsFunc(t.state, func(p players.NimPlayer) bool { return slices.Contains(other.state, p) })
}
