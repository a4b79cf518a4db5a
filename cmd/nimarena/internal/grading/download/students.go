package download

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/nimarena/nimarena/internal/prose"
)

// Students is a set of students that can be searched. The zero value is empty and ready to use.
type Students struct {
	byID    index[StudentID]
	byLabel index[string] // by each text that a person may type for a student
	byLogin index[string]
}

// An index finds the students who have a key.
type index[Key ~string] map[Key][]*Student

func (x *index[Key]) add(key Key, s *Student) {
	if *x == nil {
		*x = index[Key]{}
	}
	if key != "" && !slices.Contains((*x)[key], s) {
		(*x)[key] = append((*x)[key], s)
	}
}

// labelKey lets a typed text match in any letter case and any Unicode form.
func labelKey(text string) string {
	return strings.ToLower(strings.ToUpper(norm.NFC.String(strings.TrimSpace(text))))
}

// loginKey also allows for the leading zeros that a spreadsheet drops.
func loginKey(login string) string { return labelKey(strings.TrimLeft(login, "0")) }

// labelKeys returns the keys of all that a person may type for the student.
func (s *Student) labelKeys() []string {
	var keys []string
	for _, text := range slices.Concat([]string{string(s.ID), s.Name, s.Number}, s.Aliases, s.Logins) {
		keys = append(keys, labelKey(text))
	}
	return keys
}

// Fits reports whether a text that a person has typed is the student's ID, number, login or name.
func (s *Student) Fits(text string) bool {
	key := labelKey(text)
	return key != "" && (s.Has(typedID(text)) || slices.Contains(s.labelKeys(), key))
}

func typedID(text string) StudentID { return StudentID(norm.NFC.String(strings.TrimSpace(text))) }

// Insert adds a student without merging. Call it again after the student has gained an ID or a
// name.
func (all *Students) Insert(s *Student) {
	for _, id := range s.IDs() {
		all.byID.add(id, s)
	}
	for _, key := range s.labelKeys() {
		all.byLabel.add(key, s)
	}
	for _, login := range s.Logins {
		all.byLogin.add(loginKey(login), s)
	}
}

// Merge returns the set's own record of a person, which it makes if the person is new.
// IDs of two systems are one person only by a login that nobody else holds.
func (all *Students) Merge(person Student) *Student {
	same := all.SameAs(&person)
	if same == nil {
		for _, login := range person.Logins {
			for _, s := range all.byLogin[loginKey(login)] {
				if s.ID.System() != person.ID.System() && !slices.Contains(same, s) {
					same = append(same, s)
				}
			}
		}
	}

	s := &person
	if len(same) == 1 {
		s = same[0]
		s.Also = union(s.Also, person.Also, person.ID)
		s.Aliases = union(s.Aliases, person.Aliases, person.Name, person.Number)
		s.Logins = union(s.Logins, person.Logins)
	}
	all.Insert(s)
	return s
}

// WithID returns the students who have an ID.
func (all *Students) WithID(id StudentID) []*Student { return all.byID[id] }

// SameAs returns the students who have an ID in common with another.
func (all *Students) SameAs(other *Student) []*Student {
	var same []*Student
	for _, id := range other.IDs() {
		for _, s := range all.byID[id] {
			if !slices.Contains(same, s) {
				same = append(same, s)
			}
		}
	}
	return same
}

// Fitting returns the students whom a typed text [Student.Fits]. An ID wins over any other match.
func (all *Students) Fitting(text string) []*Student {
	if exact := all.byID[typedID(text)]; exact != nil {
		return exact
	}
	return all.byLabel[labelKey(text)]
}

// Find returns the one student whom a person means, or nil if nobody fits. It refuses to choose among several.
func (all *Students) Find(text string) (*Student, error) {
	found := all.Fitting(text)
	switch len(found) {
	case 0:
		return nil, nil
	case 1:
		return found[0], nil
	}

	var names []string
	for _, s := range found {
		names = append(names, s.String())
	}
	return nil, fmt.Errorf("%.80q could be any of %s: write the ID, such as %s",
		text, prose.List(names, 10), found[0].ID)
}
