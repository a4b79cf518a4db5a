package prose

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestText(t *testing.T) {
	assert.Equal(t, `\x1b[2J\r\u009b\u202e\xff`+"é 李\n\t", Safe("\x1b[2J\r\u009b\u202e\xffé 李\r\n\t"))
	assert.Equal(t, "a b…", SafeLine(" a\nbcd", 4))
}

func TestUnique(t *testing.T) {
	taken := map[string]bool{}
	for _, c := range [][2]string{{"A", "A"}, {"A (2)", "A (2)"}, {"a", "a (3)"}} {
		assert.Equal(t, c[1], UniqueName(c[0], taken))
	}
	long := strings.Repeat("é", maxNameLength)
	UniqueName(long, taken)
	second := UniqueName(long, taken)
	assert.Equal(t, second, SafeName(second), "the suffix survives another cleaning")
}

func FuzzText(f *testing.F) {
	f.Add("\x1b]0;title\a\r\r\n\xc2")
	f.Fuzz(func(t *testing.T, s string) {
		clean := Safe(s)
		require.True(t, utf8.ValidString(clean))
		require.False(t, strings.ContainsAny(clean, "\x00\a\b\r\x1b\u009b"))
		require.Equal(t, clean, Safe(clean))
		require.Equal(t, SafeName(s), SafeName(SafeName(s)))
	})
}
