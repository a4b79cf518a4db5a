package sheet

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

func hasB(s *Sheet) bool { return s.Column("b") >= 0 }

func TestASheetReadsAlikeHoweverItIsSaved(t *testing.T) {
	const clean = "a,b\nLée,\"two\nlines\"\n"
	must := func(s string, err error) string { require.NoError(t, err); return s }
	for name, saved := range map[string]string{
		"mark and CRLF": "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":            strings.ReplaceAll(clean, "\n", "\r"),
		"semicolons":    "sep=;\n" + strings.ReplaceAll(clean, ",", ";"),
		"tabs":          strings.ReplaceAll(clean, ",", "\t"),
		"title":         "Grades,\n" + clean,
		"spaces":        strings.ReplaceAll(clean, ",", ", "),
		"Windows-1252":  must(charmap.Windows1252.NewEncoder().String(clean)),
		"UTF-16":        must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)),
	} {
		path := filepath.Join(t.TempDir(), "a.csv")
		require.NoError(t, os.WriteFile(path, []byte(saved), 0o600))
		text, err := ReadText(path, "")
		if name == "Windows-1252" {
			require.ErrorContains(t, err, "a.csv: line 2 is not UTF-8")
			require.ErrorContains(t, err, "--encoding windows-1252")
			text, err = ReadText(path, "windows-1252")
		}
		require.NoError(t, err)
		s, err := Parse(text, hasB)
		require.NoError(t, err, name)
		assert.Equal(t, [][]string{{"Lée", "two\nlines"}}, s.Rows, name)
	}
}

func TestACellIsNotTakenForTheHeader(t *testing.T) {
	s, err := Parse("a;b\n1;Good, b\n", hasB)
	require.NoError(t, err)
	assert.Equal(t, [][]string{{"1", "Good, b"}}, s.Rows)
}

func TestAStrayQuoteIsRefusedWithItsLine(t *testing.T) {
	_, err := Parse("sep=,\na,b\n\"Ng, \"Bo\",1\n", hasB)
	assert.ErrorContains(t, err, "line 3 has a quotation mark")
}

func TestNumbers(t *testing.T) {
	for cell, want := range map[string]float64{
		"12": 12, "12,5": 12.5, ".5": 0.5, "−5": -5, "+5": 5, "1.25E+01": 12.5,
		"100.000": 100, "1,000.50": 1000.5, "1.000,50": 1000.5,
	} {
		got, err := Number(cell)
		require.NoError(t, err, cell)
		assert.InDelta(t, want, got, 0, cell)
	}
	for _, cell := range []string{"", "#REF!", "NaN", "Inf", "５０", "50 pts", "1,000", "12/15", "1.5.2026", "1e3", "50%"} {
		_, err := Number(cell)
		assert.ErrorContains(t, err, "not a clear number", cell)
	}
}

func FuzzSheet(f *testing.F) {
	f.Add("a,b\n=1,\"x;@y\"\n")
	f.Add("'==' compares;'=' assigns")
	f.Fuzz(func(t *testing.T, text string) {
		require.NotRegexp(t, `(^|;)[\s\pZ"]*[=+\-@＝＋－＠]`, AsText(text))
		require.Equal(t, strings.TrimSpace(text), Typed([]string{AsText(text)}, 0))
		s, err := Parse(text, hasB)
		if err != nil {
			return
		}
		again, err := Parse(string(s.PlainBytes()), hasB)
		require.NoError(t, err)
		require.LessOrEqual(t, len(again.Rows), len(s.Rows)+len(s.Above))
	})
}
