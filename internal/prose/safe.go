package prose

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// maxNameLength is in characters; it leaves room for a student's full name and an id.
const maxNameLength = 80

// Safe escapes control characters, direction overrides and invalid UTF-8, but
// keeps line breaks and tabs. Applying it twice changes nothing more.
func Safe(s string) string {
	var b strings.Builder
	for s = strings.ReplaceAll(s, "\r\n", "\n"); s != ""; {
		r, size := utf8.DecodeRuneInString(s)
		acts := r == utf8.RuneError && size == 1 ||
			unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
		if acts && r != '\n' && r != '\t' {
			b.WriteString(strings.Trim(strconv.QuoteToASCII(s[:size]), `"`))
		} else {
			b.WriteString(s[:size])
		}
		s = s[size:]
	}
	return b.String()
}

// SafeLine is [Safe] on one line of at most limit characters.
func SafeLine(s string, limit int) string {
	s = strings.TrimSpace(strings.NewReplacer("\n", " ", "\t", " ").Replace(Safe(s)))
	if utf8.RuneCountInString(s) > limit {
		s = string([]rune(s)[:limit-1]) + "…"
	}
	return s
}

// SafeName is [SafeLine] with the limit for a player's name.
func SafeName(s string) string { return SafeLine(s, maxNameLength) }

// UniqueName returns name, with a suffix such as " (2)" if it is taken in any
// letter case, and marks the result as taken.
func UniqueName(name string, taken map[string]bool) string {
	unique := name
	for n := 2; taken[strings.ToLower(unique)]; n++ {
		suffix := " (" + strconv.Itoa(n) + ")"
		unique = SafeLine(name, maxNameLength-len(suffix)) + suffix
	}
	taken[strings.ToLower(unique)] = true
	return unique
}
