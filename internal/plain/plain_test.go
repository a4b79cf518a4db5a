package plain

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestText(t *testing.T) {
	assert.Equal(t, `\x1b[2J\r\u009b\u202e\xff`+"é 李\n\t", Text("\x1b[2J\r\u009b\u202e\xffé 李\r\n\t"))
	assert.Equal(t, "a b…", Line(" a\nbcd", 4))
}

func TestUnique(t *testing.T) {
	taken := map[string]bool{}
	for _, c := range [][2]string{{"A", "A"}, {"A (2)", "A (2)"}, {"a", "a (3)"}} {
		assert.Equal(t, c[1], Unique(c[0], taken))
	}
	long := strings.Repeat("é", longestName)
	Unique(long, taken)
	second := Unique(long, taken)
	assert.Equal(t, second, Name(second), "the suffix survives another cleaning")
}

func FuzzText(f *testing.F) {
	f.Add("\x1b]0;title\a\r\r\n\xc2")
	f.Fuzz(func(t *testing.T, s string) {
		clean := Text(s)
		require.True(t, utf8.ValidString(clean))
		require.False(t, strings.ContainsAny(clean, "\x00\a\b\r\x1b\u009b"))
		require.Equal(t, clean, Text(clean))
		require.Equal(t, Name(s), Name(Name(s)))
	})
}
