package textfile

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
)

const (
	western  = "Windows-1252"
	central  = "Windows-1250"
	cyrillic = "Windows-1251"
	shiftJIS = "Shift_JIS"
	gbk      = "GBK"
)

// halfWidth matches what Chinese and Korean look like when taken for Japanese.
var halfWidth = regexp.MustCompile(`[\x{FF61}-\x{FF9F}]`)

// decodeByGuess reads text that was saved in a national encoding, which such a file does not name.
// Korean and Big5 come out as other Chinese letters, which keeps a program's meaning.
func decodeByGuess(data []byte) (text, guess string) {
	decodeAs := func(name string) (string, bool) {
		named, _ := htmlindex.Get(name) // it knows these
		return decode(data, named)
	}
	order := []string{shiftJIS, gbk, western, central, cyrillic}
	japanese, _ := decodeAs(shiftJIS)
	if halfWidth.MatchString(japanese) {
		order = []string{gbk, shiftJIS, western, central, cyrillic}
	}
	if mostlyAlone(data) {
		order = []string{western, central, shiftJIS, gbk, cyrillic}
	}
	for _, name := range order {
		text, whole := decodeAs(name)
		if whole {
			return text, name
		}
	}
	text, _ = decodeAs(western)
	return text, western
}

// decode also reports whether every byte had a meaning.
func decode(data []byte, e encoding.Encoding) (text string, whole bool) {
	text, err := e.NewDecoder().String(string(data))
	return text, err == nil && !strings.ContainsRune(text, utf8.RuneError)
}

// mostlyAlone reports whether the bytes beyond ASCII stand singly, as accented letters do.
func mostlyAlone(data []byte) bool {
	high, paired := 0, 0
	for i := range data {
		if data[i] >= utf8.RuneSelf {
			high++
			if i > 0 && data[i-1] >= utf8.RuneSelf {
				paired++
			}
		}
	}
	return 3*paired < high
}
