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
