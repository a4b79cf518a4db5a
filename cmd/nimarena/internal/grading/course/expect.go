package course

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/tournament/judge"
)

// mostLinesShown is for each of the input, the output and the errors of a failed line.
const mostLinesShown = 40

// judgeOutput says whether a command ended well and printed what the line expects, in that order.
func (l Line) judgeOutput(p Printed) Outcome {
	lacking := firstMissing(p.Output, l.Expect)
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
