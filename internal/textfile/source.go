package textfile

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"
)

// Source returns a program's text with plain line ends, well enough to search:
// bytes that are not UTF-8 stay as they are.
func Source(data []byte) string {
	text, _ := ReadAll(bytes.NewReader(data)) // reading memory cannot fail
	if !slices.Contains(text, '\r') {
		return string(text)
	}
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(text))
}

// IsUnicode reports whether data is UTF-8 or UTF-16.
func IsUnicode(data []byte) bool { return utf8.ValidString(Source(data)) }
