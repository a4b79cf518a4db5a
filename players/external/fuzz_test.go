package external

import (
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func FuzzProtocol(f *testing.F) {
	f.Add("hi\nname A B\r\nmove 0 1\nmove 1 0 2\nerror 2 oops\n")
	f.Fuzz(func(t *testing.T, output string) {
		chatter := tail{log: &log{to: io.Discard}}
		c := newConversation(io.Discard, strings.NewReader(output), &chatter)
		_, _ = c.greet()
		if _, err := c.ask([]int{1, 2}); err == nil {
			require.Regexp(t, `move[ \t][\s\pZ\x{85}\v]*\+?0*1`, output)
		}
		require.LessOrEqual(t, len(chatter.String()), tailBytes+1)
	})
}

func FuzzSources(f *testing.F) {
	f.Add("package a.b; /* class X */ public class A { class B {} }")
	f.Add("package p\ntype T int\nfunc (T) Move(s []int) []int { return s }\nfunc NewT(seed int64) T")
	f.Add("from ..a import (b,\n c); require('./../x')")
	f.Fuzz(func(t *testing.T, source string) {
		require.NotContains(t, parseJava([]byte(source)).place("Bot"), "..")
		if g, err := parseGo("a.go", []byte(source)); err == nil {
			require.Contains(t, g.glue, "func NimarenaBot")
		}
		j := &job{Source: Source{Path: resolve("bots/a.py")}}
		for _, path := range append(j.pythonImports(j.Path, []byte(source)), j.javascriptImports(j.Path, []byte(source))...) {
			require.True(t, strings.HasPrefix(path, resolve("bots")), path)
		}
	})
}
