package command

import (
	"strings"

	"github.com/nimarena/nimarena/internal/prose"
)

// ShellLine quotes words for this system's shell, and keeps the line safe to print.
func ShellLine(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = quote(strings.ReplaceAll(prose.Safe(word), "\n", `\n`))
	}
	return strings.Join(quoted, " ")
}

// ShellArgument keeps a path from being taken for a flag.
func ShellArgument(path string) string {
	if strings.HasPrefix(path, "-") {
		return "./" + path
	}
	return path
}
