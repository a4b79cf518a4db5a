package textfile

import (
	"bytes"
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
				got, err := ReadAll(bytes.NewReader(data))
				require.NoError(t, err)
				require.Equal(t, s, string(got))
			}
		}
	})
}
