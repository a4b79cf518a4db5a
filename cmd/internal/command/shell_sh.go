package command

import (
	"strings"

	"github.com/kballard/go-shellquote"
)

// quotePOSIX prefers one pair of quotes to backslashes, which are hard to read in a call.
func quotePOSIX(word string) string {
	if shellquote.Join(word) == word && !strings.HasPrefix(word, "#") {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
