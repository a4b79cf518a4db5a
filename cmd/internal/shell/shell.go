// Package shell writes commands for a user to paste.
package shell

import (
	"strings"

	"github.com/nimarena/nimarena/internal/prose"
)

// Line quotes words for this system's shell, and keeps the line safe to print.
func Line(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = quote(strings.ReplaceAll(prose.Safe(word), "\n", `\n`))
	}
	return strings.Join(quoted, " ")
}

// Argument keeps a path from being taken for a flag.
func Argument(path string) string {
	if strings.HasPrefix(path, "-") {
		return "./" + path
	}
	return path
}
