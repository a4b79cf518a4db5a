package disk

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// BOM is the byte order mark in UTF-8.
const BOM = "\ufeff"

// A BadBytesError says that a file has bytes that are not text in its encoding.
type BadBytesError struct {
	Line     int    // the first line with such bytes, counted from 1
	Encoding string // the encoding that was named, if any
}

func (e *BadBytesError) Error() string {
	if e.Encoding != "" {
		return fmt.Sprintf("line %d is neither UTF-8 nor %s text: save the file as UTF-8", e.Line, e.Encoding)
	}
	return fmt.Sprintf("line %d is not UTF-8 text: save the file as UTF-8", e.Line)
}

// NewTextReader returns a reader of r's text in UTF-8, without a byte order mark. It does not check the bytes.
func NewTextReader(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}

// DecodeText returns a file's text, with its own line ends and no byte order mark.
// The encoding, which may be empty, applies only to a file that is not Unicode.
//
// If some bytes are not text, the error is a [*BadBytesError], and the text has
// replacement characters in their place.
func DecodeText(data []byte, encoding string) (string, error) {
	data, _ = io.ReadAll(NewTextReader(bytes.NewReader(data))) // Reading memory cannot fail.
	text := string(data)
	if utf8.ValidString(text) && !strings.ContainsRune(text, 0) {
		return text, nil
	}

	named, err := htmlindex.Get(cmp.Or(encoding, "utf-8"))
	if err != nil {
		return "", CheckEncoding(encoding)
	}
	text, _ = named.NewDecoder().String(text) // A decoder replaces what it cannot read.
	bad := strings.IndexAny(text, "\x00\ufffd")
	if bad < 0 {
		return text, nil
	}
	return text, &BadBytesError{Line: 1 + strings.Count(PlainLines(text[:bad]), "\n"), Encoding: encoding}
}

// CheckEncoding returns an error unless name is empty, or is an encoding that [DecodeText] knows.
func CheckEncoding(name string) error {
	if _, err := htmlindex.Get(name); err != nil && name != "" {
		return fmt.Errorf("%q is not a known encoding: give one such as windows-1252, gbk or shift_jis", name)
	}
	return nil
}

// PlainLines makes every line end a line feed.
func PlainLines(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}

// SourceText returns a file's text with plain line ends, and with replacement characters for any bad bytes.
func SourceText(data []byte) string {
	text, _ := DecodeText(data, "")
	return PlainLines(text)
}
