package course

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
)

var (
	tabIndent = regexp.MustCompile(`(?m)^ *\t`)
	codeFence = regexp.MustCompile("(?m)^ *```")
	// quotedPath has a backslash between double quotes, where YAML takes it for an escape.
	quotedPath = regexp.MustCompile(`[:,\[-] *"[^"\n]*\\`)
)

// explainSyntax adds the likely remedy to an error of the YAML parser.
func explainSyntax(text string, err error) error {
	problem := strings.TrimPrefix(err.Error(), "yaml: ")
	fence := codeFence.FindStringIndex(text)
	switch {
	case strings.HasPrefix(text, `{\rtf`) || strings.HasPrefix(text, "PK\x03\x04"):
		return errors.New("it is a word processor's document: save it as plain text")
	case fence != nil:
		line := 1 + strings.Count(text[:fence[0]], "\n")
		return fmt.Errorf("line %d: ``` is not part of a course file: remove each such line", line)
	case tabIndent.MatchString(text):
		problem += "; indent with spaces, not tabs"
	case quotedPath.MatchString(text):
		problem += `; in a path between double quotes, write / for \`
	}
	return errors.New(problem)
}
