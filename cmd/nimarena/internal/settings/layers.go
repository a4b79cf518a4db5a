package settings

import (
	"iter"
	"reflect"
	"slices"
)

// Defaults returns the settings that apply when nobody sets any.
func Defaults() Settings {
	var s Settings
	for _, f := range fields {
		f.applyDefault(&s)
	}
	return s
}

// With returns a copy of s in which each setting that is set in other takes its value from other.
func (s Settings) With(other Settings) Settings {
	for _, f := range fields {
		if f.isSet(&other) {
			f.put(&s, f.valueIn(&other))
		}
	}
	return s
}

// filter returns the settings of s for which keep is true.
func (s Settings) filter(keep func(field) bool) Settings {
	var kept Settings
	for _, f := range fields {
		if f.isSet(&s) && keep(f) {
			f.put(&kept, f.valueIn(&s))
		}
	}
	return kept
}

// Only returns the settings that have any of the properties.
func (s Settings) Only(properties Property) Settings {
	return s.filter(func(f field) bool { return f.is(properties) })
}

// Except returns the settings that have none of the properties.
func (s Settings) Except(properties Property) Settings {
	return s.filter(func(f field) bool { return !f.is(properties) })
}

// Explicit returns the settings that came from a flag, from a file or through [Settings.With].
// It leaves out the defaults.
func (s Settings) Explicit() Settings {
	return s.filter(func(f field) bool { return f.isExplicit(&s) })
}

// DifferentFrom returns the settings that are set in s, and are not set to the same value in other.
func (s Settings) DifferentFrom(other Settings) Settings {
	return s.filter(func(f field) bool {
		return !f.isSet(&other) || !slices.Equal(f.texts(&s), f.texts(&other))
	})
}

// Equal reports whether the same settings are set in both, to the same values.
func (s Settings) Equal(other Settings) bool { return slices.Equal(s.Words(), other.Words()) }

// IsZero reports whether nothing is set.
func (s Settings) IsZero() bool {
	return !slices.ContainsFunc(fields, func(f field) bool { return f.isSet(&s) })
}

// Has reports whether a field of s is set, as in s.Has(&s.Seed).
func (s *Settings) Has(field any) bool { return s.fieldAt(field).isSet(s) }

// Unset clears a field of s, as in s.Unset(&s.Seed).
func (s *Settings) Unset(field any) {
	f := s.fieldAt(field)
	f.valueIn(s).SetZero()
	s.explicit &^= 1 << f.index
}

// WithSeed returns s with that seed, which counts as set even if it is 0.
func (s Settings) WithSeed(seed uint64) Settings {
	s.fieldAt(&s.Seed).put(&s, reflect.ValueOf(seed))
	return s
}

// MapPaths returns s with each file and folder replaced by what change makes of it.
func (s Settings) MapPaths(change func(path string) string) Settings {
	for _, f := range fields {
		if !f.is(Path) || f.valueIn(&s).IsZero() {
			continue
		}

		paths := f.texts(&s)
		for i, path := range paths {
			paths[i] = change(path)
		}
		value, _ := f.form.parse(paths) // Any text is a valid path.
		f.valueIn(&s).Set(value)
	}
	return s
}

// All yields the name and the text of each setting that is set, in the order of the names.
// A list yields its name once for each item.
func (s Settings) All() iter.Seq2[string, string] {
	return func(yield func(name, text string) bool) {
		for _, f := range fields {
			if !f.isSet(&s) {
				continue
			}
			for _, text := range f.texts(&s) {
				if !yield(f.name, text) {
					return
				}
			}
		}
	}
}

// Paths returns the files and folders that are set.
func (s Settings) Paths() []string {
	var paths []string
	for _, path := range s.Only(Path).All() {
		paths = append(paths, path)
	}
	return paths
}
