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

// languages are those that have an adapter.
func languages() []*build.Language {
	return []*build.Language{golang.Language(), python.Language(), java.Language(), javascript.Language()}
}

// extensions returns those of all the languages.
func extensions() (all []string) {
	for _, l := range languages() {
		all = append(all, l.Extensions...)
	}
	return all
}

// languageOf returns nil for a file in none of the languages.
func languageOf(path string) *build.Language {
	for _, l := range languages() {
		if l.Has(path) {
			return l
		}
	}
	return nil
}

func languageNamed(name string) (*build.Language, error) {
	var names []string
	for _, l := range languages() {
		if slices.Contains(l.Names, strings.ToLower(name)) {
			return l, nil
		}
		names = append(names, l.Names[0])
	}
	last := len(names) - 1
	return nil, fmt.Errorf("unknown language %q: choose %s or %s", name, strings.Join(names[:last], ", "), names[last])
}

// IsSource reports whether path has the extension of a language with an adapter.
func IsSource(path string) bool { return languageOf(path) != nil }

var className = regexp.MustCompile(`^\p{Lu}[\pL\pN_]*$`)

// Starter returns a working bot in a language (go, python, java or js), and
// where to save it: at path, with the language's extension if it has none.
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

// Language returns go, python, java or js for a source's file name, and otherwise nothing.
func Language(name string) string {
	l := languageOf(name)
	if l == nil {
		return ""
	}
	return l.Names[0]
}

// Code returns a source with that file name, less its comments.
func Code(name string, source []byte) string {
	l := languageOf(name)
	if l == nil {
		return string(source)
	}
	return l.WithoutComments(name, source)
}
