// Package legacy decodes text that was saved in a national encoding, as older
// editors and spreadsheets do. Such a file does not say which, so this guesses.
package legacy

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/simplifiedchinese"

	"github.com/nimarena/nimarena/internal/textfile"
)

// A Reading is a text, and the encoding in which the bytes give it.
type Reading struct {
	Encoding string
	Text     string
}

// halfWidth matches what Chinese and Korean look like when taken for Japanese.
var halfWidth = regexp.MustCompile(`[\x{FF61}-\x{FF9F}]`)

// Readings returns the texts that data could be, the likeliest first, with plain
// line ends. There is always one. Korean and Big5 come out as other Chinese
// letters, which keeps a program's meaning.
func Readings(data []byte) []Reading {
	text := textfile.Source(data)
	if utf8.ValidString(text) {
		return []Reading{{"UTF-8", text}}
	}
	western := decode(text, "Windows-1252", charmap.Windows1252)
	shiftJIS := decode(text, "Shift JIS", japanese.ShiftJIS)
	gbk := decode(text, "GBK", simplifiedchinese.GBK)
	central := decode(text, "Windows-1250", charmap.Windows1250)
	cyrillic := decode(text, "Windows-1251", charmap.Windows1251)
	order := []Reading{shiftJIS, gbk, western, central, cyrillic}
	if halfWidth.MatchString(shiftJIS.Text) {
		order = []Reading{gbk, shiftJIS, western, central, cyrillic}
	}
	if mostlyAlone(text) {
		order = []Reading{western, central, shiftJIS, gbk, cyrillic}
	}
	var readings []Reading
	for _, r := range order {
		if !strings.ContainsRune(r.Text, utf8.RuneError) {
			readings = append(readings, r)
		}
	}
	if readings == nil {
		return []Reading{western}
	}
	return readings
}

func decode(text, name string, e encoding.Encoding) Reading {
	decoded, _ := e.NewDecoder().String(text) // a bad byte becomes utf8.RuneError
	return Reading{name, decoded}
}

// mostlyAlone reports whether the bytes beyond ASCII stand singly, as accented letters do.
func mostlyAlone(text string) bool {
	high, paired := 0, 0
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			high++
			if i > 0 && text[i-1] >= utf8.RuneSelf {
				paired++
			}
		}
	}
	return 3*paired < high
}
