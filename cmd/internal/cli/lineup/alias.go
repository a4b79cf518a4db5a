package lineup

import (
	"path/filepath"
	"slices"
	"strings"
	"unicode"
)

// PublicName returns the player's own name, or "" if that might tell whose it is.
func (p Player) PublicName() string {
	if p.Spec.Builtin.New != nil {
		return p.Spec.Builtin.Name
	}
	return publicName(p.ownName, p.Spec, p.others)
}

func publicName(name string, own Spec, all []Spec) string {
	lower := strings.ToLower(name)
	file := strings.ToLower(filepath.Base(own.Source.Path))
	if strings.HasPrefix(file, lower) || strings.ContainsFunc(name, unicode.IsDigit) {
		return "" // a bot with no name has its file's, and a number may be an id
	}
	for _, word := range words(strings.Join(own.identities(), " ")) {
		if strings.Contains(lower, word) || sharesThreeLetters(lower, word) {
			return ""
		}
		if slices.ContainsFunc(words(name), func(w string) bool { return strings.Contains(word, w) }) {
			return ""
		}
	}
	for _, other := range all {
		for _, word := range words(strings.Join(other.identities(), " ")) {
			if len(word) >= 3 && strings.Contains(lower, word) {
				return ""
			}
		}
	}
	return name
}

// identities returns what may name the people behind a player.
func (s Spec) identities() []string {
	if s.Builtin.New != nil {
		return nil
	}
	names := []string{s.Label}
	for _, p := range s.people {
		user, _, _ := strings.Cut(p.Email, "@")
		names = append(names, p.Name, p.ID, user)
	}
	return names
}

func words(text string) []string {
	all := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) })
	return slices.DeleteFunc(all, func(word string) bool { return len(word) < 2 })
}

// sharesThreeLetters finds "Ann Lee" in "leeann", which is how Canvas writes her name.
func sharesThreeLetters(text, word string) bool {
	letters := []rune(word)
	for i := range max(len(letters)-2, 0) {
		if strings.Contains(text, string(letters[i:i+3])) {
			return true
		}
	}
	return false
}
