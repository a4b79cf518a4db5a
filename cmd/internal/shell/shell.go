// Package shell writes commands for a user to paste.
package shell

import (
	"strings"

	"github.com/kballard/go-shellquote"

	"github.com/nimarena/nimarena/internal/plain"
)

// Line quotes words for a POSIX shell, and keeps the line safe to print.
func Line(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = quotePOSIX(strings.ReplaceAll(plain.Text(word), "\n", `\n`))
	}
	return strings.Join(quoted, " ")
}

// quotePOSIX prefers one pair of quotes to backslashes, which are hard to read in a call.
func quotePOSIX(word string) string {
	if shellquote.Join(word) == word && !strings.HasPrefix(word, "#") {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

// Argument keeps a path from being taken for a flag.
func Argument(path string) string {
	if strings.HasPrefix(path, "-") {
		return "./" + path
	}
	return path
}
