package record

import (
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/require"
)

func FuzzLines(f *testing.F) {
	f.Add("a\r\nbbbbbbbbbbbbbbb\r\rc\n\nd")
	f.Fuzz(func(t *testing.T, text string) {
		in := scanLines(iotest.OneByteReader(strings.NewReader(text)))
		var lines []string
		for in.Scan() {
			require.Regexp(t, `\A[^\r\n]*(\r\n|\r|\n)?\z`, in.Text())
			lines = append(lines, in.Text())
		}
		require.Equal(t, text, strings.Join(lines, ""))
		require.NotContains(t, strings.Join(lines, "\x00\x01"), "\r\x00\x01\n")
	})
}
