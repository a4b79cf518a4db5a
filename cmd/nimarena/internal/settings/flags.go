package settings

import (
	"reflect"
	"strings"

	"github.com/spf13/pflag"
)

// Bind adds the flag for a field of s, as in s.Bind(flags, &s.Seed, "the seed").
// The field gets its default, unless the command has given it another already.
func (s *Settings) Bind(flags *pflag.FlagSet, field any, usage string) {
	f := s.fieldAt(field)
	f.applyDefault(s)

	flag := flags.VarPF(flagValue{s, f}, f.name, "", usage)
	if f.isSwitch() {
		flag.NoOptDefVal = "true"
	}
}

// IsFlag reports whether a flag stands for a setting.
func IsFlag(flag *pflag.Flag) bool {
	_, ok := flag.Value.(flagValue)
	return ok
}

// Words returns the settings that are set, as the words of a command line.
func (s Settings) Words() []string {
	var words []string
	for name, text := range s.All() {
		f, _ := fieldNamed(name)
		switch {
		case !f.isSwitch():
			words = append(words, "--"+name, text)
		case text == "true":
			words = append(words, "--"+name)
		default:
			words = append(words, "--"+name+"=false")
		}
	}
	return words
}

func (f field) isSwitch() bool { return f.form.goType.Kind() == reflect.Bool }

// A flagValue lets package pflag read and write one field.
type flagValue struct {
	settings *Settings
	field    field
}

func (v flagValue) Type() string { return v.field.form.placeholder }

func (v flagValue) String() string {
	if !v.field.isSet(v.settings) {
		return ""
	}
	return strings.Join(v.field.texts(v.settings), ",")
}

// Set replaces the value. A flag for a list may be repeated, and adds to the list.
// An empty text empties the list, so that it can replace a list that a course or a folder has.
func (v flagValue) Set(text string) error {
	texts := []string{text}
	if v.field.form.isList {
		texts = append(v.field.texts(v.settings), text)
		if text == "" {
			texts = nil
		}
	}

	value, err := v.field.parse(texts)
	if err != nil {
		return err
	}
	v.field.put(v.settings, value)
	return nil
}
