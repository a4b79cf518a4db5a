package course

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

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
// A text does not start inside a word, so that valid is not found in invalid.
func firstLacking(output string, expect []string) int {
	output, inWord := squeezed(output)
	at := 0
	for i, text := range expect {
		text, _ = squeezed(text)
		for at < len(output) && (inWord[at] || !strings.HasPrefix(output[at:], text)) {
			at++
		}
		if !strings.HasPrefix(output[at:], text) {
			return i
		}
		at += len(text)
	}
	return -1
}

var (
	digits = regexp.MustCompile(`\d+`)
	// terminalCode matches a colour, or the clearing of the screen, as it is written to be safe to print.
	terminalCode = regexp.MustCompile(`\\x1b\[[\d;]*[A-Za-z]`)
)

// squeezed drops colours, letter case and white space, and brackets each number so that 1 is not
// found in 12. For each byte that is left, it says whether a word went on there.
func squeezed(text string) (left string, inWord []bool) {
	text = terminalCode.ReplaceAllString(text, "")
	text = digits.ReplaceAllString(strings.ToLower(text), "\x02$0\x03")
	inWord = make([]bool, len(text))
	var b strings.Builder
	last := ' '
	for _, char := range text {
		if !unicode.IsSpace(char) {
			inWord[b.Len()] = unicode.IsLower(last) && unicode.IsLower(char)
			b.WriteRune(char)
		}
		last = char
	}
	return b.String(), inWord
}

// shortened keeps the start and the end of a long text.
func shortened(text string) string {
	lines := strings.Split(strings.TrimRight(text, "\n"), "\n")
	if len(lines) > mostLinesShown {
		note := fmt.Sprintf("(%s left out)", prose.Count(len(lines)-mostLinesShown, "line"))
		lines = slices.Replace(lines, mostLinesShown/2, len(lines)-mostLinesShown/2, note)
	}
	for i, line := range lines {
		lines[i] = prose.SafeLine(line, 200)
	}
	return strings.Join(lines, "\n")
}
