package protocol

import (
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func FuzzProtocol(f *testing.F) {
	f.Add("hi\nname A B\r\nmove 0 1\nmove 1 0 2\nerror 2 oops\n")
	f.Add("nimarena function {\"name\":\"f\"}\nnimarena skipped a\tb\nname\nmove 1 1 2 ; 0 2\n")
	f.Fuzz(func(t *testing.T, output string) {
		c := New(io.Discard, strings.NewReader(output), io.Discard)
		_, _ = c.Greet(Greeting{}, "")
		answer, err := c.Ask([]int{1, 2})
		if err != nil {
			return
		}
		require.Regexp(t, `move[ \t]+\+?0*1`, output)
		next, err := answer.Read(RowCount, []int{1, 2})
		if err == nil {
			require.True(t, next[0] == 1 || next[1] == 2, "a pair changes one pile at most")
		}
	})
}
