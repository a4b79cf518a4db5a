package prose

import (
	"strings"

	"github.com/jedib0t/go-pretty/v6/text"
)

// Indent puts prefix before each line of s, and drops a last line break.
func Indent(s, prefix string) string {
	return prefix + strings.ReplaceAll(strings.TrimRight(s, "\n"), "\n", "\n"+prefix)
}

// Wrap breaks each line of s at spaces into lines of about width columns.
// An indented line may be a command to paste, and is left whole.
func Wrap(s string, width int) string {
	var lines []string
	for line := range strings.SplitSeq(s, "\n") {
		if strings.HasPrefix(line, " ") {
			lines = append(lines, line)
			continue
		}

		fits := width // a longer word may be a path, which must not be cut
		for word := range strings.FieldsSeq(line) {
			fits = max(fits, text.StringWidthWithoutEscSequences(word))
		}

		for padded := range strings.SplitSeq(text.WrapSoft(line, fits), "\n") {
			lines = append(lines, strings.TrimRight(padded, " "))
		}
	}
	return strings.Join(lines, "\n")
}

// Paragraphs joins the texts that are not empty, with a blank line between them and a line break at the end.
func Paragraphs(texts ...string) string {
	var paragraphs []string
	for _, text := range texts {
		if text != "" {
			paragraphs = append(paragraphs, strings.TrimRight(text, "\n")+"\n")
		}
	}
	return strings.Join(paragraphs, "\n")
}
