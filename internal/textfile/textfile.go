// Package textfile turns bytes into text, in the encodings in which editors and spreadsheets save it.
package textfile

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
)

// BOM is the byte order mark in UTF-8.
const BOM = "\ufeff"

// Decode returns a file's text, with its own line ends and no byte order mark.
// A file that is neither UTF-8 nor UTF-16 is read in the named encoding. If
// there is none, guess names the one that was assumed; see [Misread].
func Decode(data []byte, encoding string) (text, guess string, err error) {
	data, _ = ReadAll(bytes.NewReader(data)) // reading memory cannot fail
	if utf8.Valid(data) {
		return string(data), "", nil
	}
	if encoding == "" {
		text, guess = decodeByGuess(data)
		return text, guess, nil
	}
	named, err := htmlindex.Get(encoding)
	if err != nil {
		return "", "", CheckEncoding(encoding)
	}
	text, whole := decode(data, named)
	if !whole {
		return "", "", fmt.Errorf("it is neither UTF-8 nor %s: save it as UTF-8", encoding)
	}
	return text, "", nil
}

// CheckEncoding returns an error unless name is empty, or is an encoding that [Decode] knows.
func CheckEncoding(name string) error {
	if _, err := htmlindex.Get(name); err != nil && name != "" {
		return fmt.Errorf("%q is no known encoding: give one such as windows-1251, gbk or shift_jis", name)
	}
	return nil
}

// Misread returns what to tell of a file whose encoding was guessed.
func Misread(file, guess string) string {
	return fmt.Sprintf("%s is not UTF-8, and was read as %s. If that is wrong, save it as UTF-8, "+
		"or name its encoding with Options.Encoding.", file, guess)
}

// PlainLines makes every line end a line feed.
func PlainLines(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}

// Source returns a program's text well enough to search it, whatever its encoding.
func Source(data []byte) string {
	text, _, _ := Decode(data, "") // a guess cannot fail
	return PlainLines(text)
}

// Open returns r as UTF-8, and whether it was UTF-16, with or without a byte
// order mark. A mark stays in the text, as [BOM]. Other bytes stay as they are.
func Open(r io.Reader) (text *bufio.Reader, wasUTF16 bool) {
	in := bufio.NewReader(r)
	head, _ := in.Peek(2)
	var order unicode.Endianness
	switch {
	case len(head) < 2:
		return in, false
	case string(head) == "\xff\xfe" || head[0] != 0 && head[1] == 0:
		order = unicode.LittleEndian
	case string(head) == "\xfe\xff" || head[0] == 0 && head[1] != 0:
		order = unicode.BigEndian
	default:
		return bufio.NewReaderSize(in, 64<<10), false
	}
	return bufio.NewReader(unicode.UTF16(order, unicode.IgnoreBOM).NewDecoder().Reader(in)), true
}

// ReadAll returns all that [Open] gives, without a byte order mark.
func ReadAll(r io.Reader) ([]byte, error) {
	text, _ := Open(r)
	data, err := io.ReadAll(text)
	return bytes.TrimPrefix(data, []byte(BOM)), err
}
