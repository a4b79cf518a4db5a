package settings

import (
	"encoding/json"
	"fmt"
	"reflect"
)

// isText reports whether JSON has the field as a user writes it, because Go's own form is unclear.
// A time is "2s" and not 2000000000, and the takes may be "squares".
func (f field) isText() bool {
	kind := f.form.goType.Kind()
	return kind == reflect.Int64 || kind == reflect.Struct
}

// MarshalJSON writes an object with the settings that are set, by their names.
func (s Settings) MarshalJSON() ([]byte, error) {
	object := map[string]any{}
	for _, f := range fields {
		switch {
		case !f.isSet(&s):
		case f.isText():
			object[f.name] = f.texts(&s)[0]
		default:
			object[f.name] = f.valueIn(&s).Interface()
		}
	}
	return json.Marshal(object)
}

// UnmarshalJSON reads what MarshalJSON writes. It refuses a setting that it does not know,
// since to ignore that one could change a grade.
func (s *Settings) UnmarshalJSON(data []byte) error {
	var object map[string]json.RawMessage
	if err := json.Unmarshal(data, &object); err != nil {
		return err
	}

	for name, raw := range object {
		f, ok := fieldNamed(name)
		if !ok {
			return fmt.Errorf("unknown setting %q", name)
		}
		texts, err := f.textsFromJSON(raw)
		if err != nil {
			return fmt.Errorf("the setting %s: %w", name, err)
		}
		value, err := f.form.parse(texts) // A stored number is not held to today's maximum.
		if err != nil {
			return fmt.Errorf("the setting %s: %w", name, err)
		}
		f.put(s, value)
	}
	return nil
}

// textsFromJSON returns a stored value as a user would write it, so that it is checked like a flag.
// Graded folders before version 3 store each value as just such a list of texts.
func (f field) textsFromJSON(raw json.RawMessage) ([]string, error) {
	var texts []string
	if json.Unmarshal(raw, &texts) == nil {
		return texts, nil
	}

	if f.isText() {
		var text string
		err := json.Unmarshal(raw, &text)
		return []string{text}, err
	}

	value := reflect.New(f.form.goType)
	err := json.Unmarshal(raw, value.Interface())
	return f.form.format(value.Elem()), err
}
