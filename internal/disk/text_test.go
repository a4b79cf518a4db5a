package disk

import (
	"encoding/binary"
	"strings"
	"testing"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func FuzzUnicodeReadsTheSameWhateverIsNamed(f *testing.F) {
	f.Add("é 李 😀\r\n\ufffd")
	f.Add(strings.Repeat("😀", 3000))
	f.Fuzz(func(t *testing.T, text string) {
		text = "#" + text
		if !utf8.ValidString(text) || strings.Contains(text, "\x00") {
			return
		}

		files := [][]byte{[]byte(text), []byte(BOM + text)}
		for _, order := range []binary.ByteOrder{binary.LittleEndian, binary.BigEndian} {
			data, err := binary.Append(nil, order, utf16.Encode([]rune(BOM+text)))
			require.NoError(t, err)
			files = append(files, data)
		}

		for _, data := range files {
			got, err := DecodeText(data, "gbk")
			require.NoError(t, err)
			require.Equal(t, text, got)
		}
	})
}

func TestAnotherEncodingIsReadOnlyIfItIsNamed(t *testing.T) {
	for _, c := range []struct{ data, encoding, text string }{
		{"a\r\nJos\xe9", "windows-1252", "a\r\nJosé"},
		{"a\r\x93\x63\x92\x86", "shift_jis", "a\r田中"},
		{"a\n\xc8\xe2\xe0\xed", "windows-1251", "a\nИван"},
	} {
		text, err := DecodeText([]byte(c.data), c.encoding)
		require.NoError(t, err)
		assert.Equal(t, c.text, text)

		text, err = DecodeText([]byte(c.data), "")
		assert.Equal(t, &BadBytesError{Line: 2}, err)
		assert.Contains(t, text, "\ufffd")
	}
}

func TestUTF16NeedsItsMarkOrItsName(t *testing.T) {
	_, err := DecodeText([]byte("a\x00b\x00"), "")
	require.ErrorContains(t, err, "line 1 is not UTF-8")

	text, err := DecodeText([]byte("a\x00b\x00"), "utf-16le")
	require.NoError(t, err)
	assert.Equal(t, "ab", text)
}

func TestAWrongEncodingIsRefused(t *testing.T) {
	require.ErrorContains(t, CheckEncoding("klingon"), `"klingon" is not a known encoding`)

	_, err := DecodeText([]byte("Jos\xe9"), "shift_jis")
	require.ErrorContains(t, err, "line 1 is neither UTF-8 nor shift_jis")
}
