package java

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func FuzzSource(f *testing.F) {
	f.Add("package a.b; /* class X */ public class A { class B {} }")
	f.Fuzz(func(t *testing.T, source string) {
		parsed := parse(source)
		require.NotContains(t, parsed.place("Bot"), "..")
		require.Equal(t, strings.Count(source, "\n"), strings.Count(parsed.withCalls([]string{"f(\n)"}, false), "\n"))
	})
}

func FuzzPool(f *testing.F) {
	f.Add([]byte("\xca\xfe\xba\xbe\x00\x00\x00\x34\x00\x03\x07\x00\x02\x01\x00\x01A"))
	f.Fuzz(func(t *testing.T, data []byte) {
		require.LessOrEqual(t, len(readPool(data).names(func(string) bool { return false })), len(data))
	})
}
