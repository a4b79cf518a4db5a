// Package textfile reads text in the encodings in which editors save it.
package textfile

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"io"
	"unicode/utf16"
	"unicode/utf8"
)

// BOM is the byte order mark in UTF-8.
const BOM = "\ufeff"

// Open returns r as UTF-8, and whether it was UTF-16, with or without a byte
// order mark. A mark stays in the text, as [BOM].
func Open(r io.Reader) (text *bufio.Reader, wasUTF16 bool) {
	in := bufio.NewReaderSize(r, 64<<10)
	switch head, _ := in.Peek(2); {
	case len(head) < 2:
	case string(head) == "\xff\xfe" || head[0] != 0 && head[1] == 0:
		return bufio.NewReader(&decoder{in: in, order: binary.LittleEndian}), true
	case string(head) == "\xfe\xff" || head[0] == 0 && head[1] != 0:
		return bufio.NewReader(&decoder{in: in, order: binary.BigEndian}), true
	}
	return in, false
}

// ReadAll returns all of r as UTF-8, without a byte order mark.
func ReadAll(r io.Reader) ([]byte, error) {
	text, _ := Open(r)
	data, err := io.ReadAll(text)
	return bytes.TrimPrefix(data, []byte(BOM)), err
}

type decoder struct {
	in    io.Reader
	order binary.ByteOrder
	unit  [2]byte
	out   bytes.Buffer
}

func (d *decoder) Read(p []byte) (int, error) {
	for d.out.Len() < len(p) {
		r, err := d.next()
		if err != nil && d.out.Len() == 0 {
			return 0, err
		} else if err != nil {
			break
		}
		if utf16.IsSurrogate(r) {
			low, _ := d.next() // at the end of input, the pair decodes as invalid
			r = utf16.DecodeRune(r, low)
		}
		d.out.WriteRune(r)
	}
	return d.out.Read(p)
}

func (d *decoder) next() (rune, error) {
	n, err := io.ReadFull(d.in, d.unit[:])
	if n == 1 {
		return utf8.RuneError, nil
	} else if err != nil {
		return 0, err
	}
	return rune(d.order.Uint16(d.unit[:])), nil
}
