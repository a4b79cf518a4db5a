package record

import (
	"encoding/json"
	"os"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/require"
)

// FuzzScanner holds the scanner against encoding/json. The fuzzer cannot guess
// a sum, so each line is given the sum of its own bytes.
func FuzzScanner(f *testing.F) {
	data, err := os.ReadFile("testdata/v1.jsonl")
	require.NoError(f, err)
	s := newScanner([]player{{Name: "Zoë <李>"}, {Name: "Genius"}, {Name: `"`}})
	for line := range strings.Lines(string(data)) {
		body, _, _ := strings.Cut(line, `,"sum"`)
		f.Add(body)
		f.Add(strings.Replace(body, `"game":`, `"game":0`, 1))
	}
	f.Fuzz(func(t *testing.T, body string) {
		_, sum, _ := s.scan([]byte(body), 7)
		text := sum.appendEnding([]byte(body))
		got, next, ok := s.scan(text, 7)
		if !ok {
			return
		}
		var line game
		require.NoError(t, json.Unmarshal(text, &line))
		require.Equal(t, line.game(), got)
		line.Sum = ""
		_, want, err := chain(7).link(line)
		require.NoError(t, err)
		require.Equal(t, want, next)
	})
}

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
