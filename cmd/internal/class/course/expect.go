package course

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/nimarena/nimarena/internal/plain"
	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/tournament/judge"
)

// mostLinesShown is for each of the input, the output and the errors of a failed line.
const mostLinesShown = 40

// judgeOutput says whether a command ended well and printed what the line expects, in that order.
func (l Line) judgeOutput(p Printed) Outcome {
	lacking := firstLacking(p.Output, l.Expect)
	if p.Failure == "" && lacking < 0 {
		return OutcomeOf(judge.Yes, "")
	}
	if l.Hidden {
		return OutcomeOf(judge.No, "")
	}
	var why strings.Builder
	if p.Failure != "" {
		fmt.Fprintf(&why, "The command %s.\n", p.Failure)
	}
	expected := make([]string, len(l.Expect))
	for i, text := range l.Expect {
		expected[i] = strings.TrimSpace(text)
		if i == lacking {
			expected[i] += "    <- not found"
		}
	}
	for _, part := range [][2]string{
		{"Command", l.Run}, {"Input", p.Input}, {"Expected, in this order", strings.Join(expected, "\n")},
		{"Printed", cmp.Or(p.Output, "(nothing)")}, {"Errors", p.Errors},
	} {
		if part[1] != "" {
			fmt.Fprintf(&why, "%s:\n%s\n", part[0], prose.Indent(shortened(part[1]), "  "))
		}
	}
	return OutcomeOf(judge.No, strings.TrimSpace(why.String()))
}

// firstLacking returns the index of the first text that does not follow the one before, or -1.
func firstLacking(output string, expect []string) int {
	output = normalized(output)
	for i, text := range expect {
		found := pattern(text).FindStringIndex(output)
		if found == nil {
			return i
		}
		output = output[found[1]:]
	}
	return -1
}

var (
	digits = regexp.MustCompile(`\d+`)
	// terminalCode matches a colour, or the clearing of the screen, as it is written to be safe to print.
	terminalCode = regexp.MustCompile(`\\x1b\[[\d;]*[A-Za-z]`)
)

// normalized drops colours and letter case, and brackets each number so that 1 is not found in 12.
func normalized(text string) string {
	text = terminalCode.ReplaceAllString(text, "")
	text = digits.ReplaceAllString(strings.ToLower(text), "\x02$0\x03")
	return strings.Join(strings.Fields(text), " ")
}

// pattern finds a text with any white space. It has to start where a word does, so that valid is not found in invalid.
func pattern(text string) *regexp.Regexp {
	var parts []string
	start := ""
	for i, char := range strings.ReplaceAll(normalized(text), " ", "") {
		parts = append(parts, regexp.QuoteMeta(string(char)))
		if i == 0 && unicode.IsLower(char) {
			start = `(?:^|\P{Ll})`
		}
	}
	return regexp.MustCompile(start + strings.Join(parts, " ?"))
}

// shortened keeps the start and the end of a long text.
func shortened(text string) string {
	lines := strings.Split(strings.TrimRight(text, "\n"), "\n")
	if len(lines) > mostLinesShown {
		note := fmt.Sprintf("(%s left out)", prose.Count(len(lines)-mostLinesShown, "line"))
		lines = slices.Replace(lines, mostLinesShown/2, len(lines)-mostLinesShown/2, note)
	}
	for i, line := range lines {
		lines[i] = plain.Line(line, 200)
	}
	return strings.Join(lines, "\n")
}
