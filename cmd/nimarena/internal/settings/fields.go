package settings

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// A field is one setting, as its tags describe it.
type field struct {
	index       int // the field's index in Settings
	name        string
	properties  Property
	form        form
	defaultText string // the default, as a user would write it
	max         int    // 0 if there is no maximum
}

// fields describes each setting, in the order of their names.
var fields = describeFields()

// describeFields reads the tags. A mistake in one is a bug, which stops the program at its start.
func describeFields() []field {
	var all []field
	for declared := range reflect.TypeFor[Settings]().Fields() {
		if !declared.IsExported() {
			continue
		}

		tag := declared.Tag
		f := field{index: declared.Index[0], name: tag.Get("name"), defaultText: tag.Get("default")}
		f.max, _ = strconv.Atoi(tag.Get("max")) // Most fields have no such tag.
		f.form = forms[cmp.Or(tag.Get("form"), declared.Type.String())]
		if f.name == "" || f.form.goType != declared.Type || f.index >= 64 {
			panic("settings: " + declared.Name + " needs a name, a form that fits its type, and a bit in explicit")
		}

		for word := range strings.FieldsSeq(tag.Get("is")) {
			if propertyByWord[word] == 0 {
				panic("settings: " + declared.Name + " has the unknown property " + word)
			}
			f.properties |= propertyByWord[word]
		}
		all = append(all, f)
	}

	slices.SortFunc(all, func(a, b field) int { return strings.Compare(a.name, b.name) })
	return all
}

func fieldNamed(name string) (field, bool) {
	at := slices.IndexFunc(fields, func(f field) bool { return f.name == name })
	if at < 0 {
		return field{}, false
	}
	return fields[at], true
}

// fieldAt returns the field of s that pointer points to.
func (s *Settings) fieldAt(pointer any) field {
	for _, f := range fields {
		if f.valueIn(s).Addr().Interface() == pointer {
			return f
		}
	}
	panic(fmt.Sprintf("settings: this %T does not point to a field of these Settings", pointer))
}

// is reports whether the field has any of the properties.
func (f field) is(properties Property) bool { return f.properties&properties != 0 }

// key returns the field's name in a course file.
func (f field) key() string { return strings.ReplaceAll(f.name, "-", "_") }

// valueIn returns the field's value in s.
func (f field) valueIn(s *Settings) reflect.Value { return reflect.ValueOf(s).Elem().Field(f.index) }

func (f field) isExplicit(s *Settings) bool { return s.explicit&(1<<f.index) != 0 }

func (f field) isSet(s *Settings) bool { return f.isExplicit(s) || !f.valueIn(s).IsZero() }

// put sets the field explicitly.
func (f field) put(s *Settings, value reflect.Value) {
	f.valueIn(s).Set(value)
	s.explicit |= 1 << f.index
}

// texts returns the field's value as a user would write it. Only a list has more than one text.
func (f field) texts(s *Settings) []string { return f.form.format(f.valueIn(s)) }

// parse reads a value that a user wrote.
func (f field) parse(texts []string) (reflect.Value, error) {
	value, err := f.form.parse(texts)
	if err == nil && f.max > 0 && value.Int() > int64(f.max) {
		err = fmt.Errorf("give a whole number from 1 to %d", f.max)
	}
	return value, err
}

// applyDefault gives the field its default, unless the field is set.
func (f field) applyDefault(s *Settings) {
	if f.defaultText == "" || f.isSet(s) {
		return
	}
	value, err := f.parse([]string{f.defaultText})
	if err != nil {
		panic("settings: the default of " + f.name + ": " + err.Error())
	}
	f.valueIn(s).Set(value)
}
