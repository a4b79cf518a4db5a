package external

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/players/external/internal/build"
	"github.com/nimarena/nimarena/players/external/internal/golang"
	"github.com/nimarena/nimarena/players/external/internal/java"
	"github.com/nimarena/nimarena/players/external/internal/javascript"
	"github.com/nimarena/nimarena/players/external/internal/python"
)

// languages returns the languages that have an adapter.
func languages() []*build.Language {
	return []*build.Language{golang.Language(), python.Language(), java.Language(), javascript.Language()}
}

// extensions returns the file extensions of all the languages.
func extensions() (all []string) {
	for _, l := range languages() {
		all = append(all, l.Extensions...)
	}
	return all
}

// languageOf returns the language of a file, or nil if it is in none of them.
func languageOf(path string) *build.Language {
	for _, l := range languages() {
		if l.Has(path) {
			return l
		}
	}
	return nil
}

// languageNamed returns the language that a user means by a name such as "js".
func languageNamed(name string) (*build.Language, error) {
	var names []string
	for _, lang := range languages() {
		if slices.Contains(lang.Names, strings.ToLower(name)) {
			return lang, nil
		}
		names = append(names, lang.Names[0])
	}
	last := len(names) - 1
	return nil, fmt.Errorf("unknown language %q: choose %s or %s", name, strings.Join(names[:last], ", "), names[last])
}

// IsSource reports whether path has the extension of a language with an adapter.
func IsSource(path string) bool { return languageOf(path) != nil }

// className matches a name that a class can have in all the languages.
var className = regexp.MustCompile(`^\p{Lu}[\pL\pN_]*$`)

// Starter returns the source of a working bot in a language (go, python, java or js). It also
// returns the file to save it in. That is path, with the language's extension added if it has none.
func Starter(lang, path string) (file string, source []byte, err error) {
	l, err := languageNamed(lang)
	if err != nil {
		return "", nil, err
	}
	if filepath.Ext(path) == "" {
		path += l.Extensions[0]
	}
	if !slices.Contains(l.Extensions, filepath.Ext(path)) {
		return "", nil, fmt.Errorf("%s is not a name for a %s bot: end it in %s", path, l.Names[0], l.Extensions[0])
	}

	text, err := l.Starter(path)
	stem := build.Stem(path)
	if className.MatchString(stem) && stem != "String" {
		text = strings.ReplaceAll(text, "MyBot", stem)
	}
	return path, []byte(text), err
}

// Language returns go, python, java or js for the name of a source file, and "" for any other name.
func Language(name string) string {
	l := languageOf(name)
	if l == nil {
		return ""
	}
	return l.Names[0]
}

// Code returns a source without its comments. The file's name tells which language it is in. A
// source in no known language is returned whole.
func Code(name string, source []byte) string {
	l := languageOf(name)
	if l == nil {
		return string(source)
	}
	return l.WithoutComments(name, source)
}
