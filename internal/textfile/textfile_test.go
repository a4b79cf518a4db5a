package textfile

import (
	"encoding/binary"
	"strings"
	"testing"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/stretchr/testify/require"
)

func FuzzEveryEncodingReadsTheSame(f *testing.F) {
	f.Add("é 李 😀\r\n")
	f.Add(strings.Repeat("😀", 3000))
	f.Fuzz(func(t *testing.T, s string) {
		if s = "#" + s; !utf8.ValidString(s) || strings.Contains(s, "\x00") {
			return
		}
		for _, marked := range []string{s, BOM + s} {
			files := [][]byte{[]byte(marked)}
			for _, order := range []binary.ByteOrder{binary.LittleEndian, binary.BigEndian} {
				data, err := binary.Append(nil, order, utf16.Encode([]rune(marked)))
				require.NoError(t, err)
				files = append(files, data)
			}
			for _, data := range files {
				got, guess, err := Decode(data, "gbk")
				require.NoError(t, err)
				require.Equal(t, s, got)
				require.Empty(t, guess)
			}
		}
	})
}

func TestANationalEncodingIsNamedOrGuessed(t *testing.T) {
	for _, c := range []struct{ data, encoding, text, guess string }{
		{"Jos\xe9,M\xfcller", "", "José,Müller", "Windows-1252"},
		{"\x93\x63\x92\x86", "", "田中", "Shift_JIS"},
		{"\xc0\xee\xc3\xf7", "", "李明", "GBK"},
		{"\xc8\xe2\xe0\xed", "windows-1251", "Иван", ""},
		{"Иван", "windows-1252", "Иван", ""},
	} {
		text, guess, err := Decode([]byte(c.data), c.encoding)
		require.NoError(t, err)
		require.Equal(t, c.text, text)
		require.Equal(t, c.guess, guess)
		require.NoError(t, CheckEncoding(guess))
	}
}

func TestAWrongEncodingIsRefused(t *testing.T) {
	require.ErrorContains(t, CheckEncoding("klingon"), `"klingon" is no known encoding`)
	_, _, err := Decode([]byte("Jos\xe9"), "klingon")
	require.ErrorContains(t, err, "no known encoding")
	_, _, err = Decode([]byte("Jos\xe9"), "utf-8")
	require.ErrorContains(t, err, "save it as UTF-8")
}
