package command

import (
	"regexp"
	"strings"
)

var (
	// bareWord needs no quotes. PowerShell splits a word at a comma, and a flag at a point or a colon.
	bareWord = regexp.MustCompile(`^(-[\w-]*|[\pL\pN_./\\][\pL\pM\pN_./\\:=+-]*)$`)
	// powerShellEscapes keep what PowerShell would act on between double quotes.
	powerShellEscapes = strings.NewReplacer(`"`, `""`, "$", "`$", "`", "``", "“", "`“", "”", "`”", "„", "`„")
)

// quoteWindows uses double quotes, which PowerShell and the Command Prompt both know. Where
// the two cannot agree it writes for PowerShell, but the word stays quoted in the other too.
func quoteWindows(word string) string {
	if bareWord.MatchString(word) {
		return word
	}
	// A program would take a last backslash to escape the closing quote, so those are doubled.
	// PowerShell 7 passes on both, which names the same folder.
	lastBackslashes := word[len(strings.TrimRight(word, `\`)):]
	return `"` + powerShellEscapes.Replace(word) + lastBackslashes + `"`
}
