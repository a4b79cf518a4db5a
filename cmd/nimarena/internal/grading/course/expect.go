package course

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/tournament/judge"
)

// maxLinesShown is the limit for each part of the report on a failed line.
const maxLinesShown = 60

// Printed records one run of the command of a rubric line.
type Printed struct {
	Input  string `json:"input,omitempty"`
	Output string `json:"output"` // with a line break wherever Enter was pressed
	// Typed has, for each line of Input that was typed, the offset in Output of that line break.
	Typed   []int  `json:"typed,omitempty"`
	Errors  string `json:"errors,omitempty"`  // why it did not start, or was stopped
	Failure string `json:"failure,omitempty"` // empty if it exited with 0 in time

	// MayExit says that the student's code has a call such as exit(), which could stop the course's
	// tests early.
	MayExit bool `json:"may_exit,omitempty"`
}

// judgeOutput says whether a command ended well, printed what the line expects, and printed nothing
// that the line rejects.
func (l Line) judgeOutput(printed Printed) Outcome {
	missing := firstMissing(printed.Output, l.Expect)
	rejected := sentencesFound(printed.Output, l.Reject)
	passed := printed.Failure == "" && missing < 0 && len(rejected) == 0
	switch {
	case passed && l.mayHaveBeenSkipped(printed):
		return OutcomeOf(judge.Unclear, "The tests printed nothing to show that they ran to their end, "+
			"and your code has a call such as exit(), which may have stopped them early.")
	case passed:
		return OutcomeOf(judge.Yes, "")
	case l.Hidden && len(l.With) > 0:
		return OutcomeOf(judge.No, "Your code did not pass the course's tests. What they printed is hidden.")
	case l.Hidden:
		return OutcomeOf(judge.No, "")
	}
	return OutcomeOf(judge.No, l.describeFailure(printed, missing, rejected))
}

// testSummary matches what unittest, pytest, doctest, JUnit, Node, Jest and Mocha print once some tests have passed.
var testSummary = regexp.MustCompile(`(?m)^Ran [1-9]\d* tests? in |\b[1-9]\d* (passed|passing|tests successful)\b|` +
	`^OK \([1-9]\d* tests?\)|^Tests run: [1-9]|^[#ℹ] pass [1-9]`)

// mayHaveBeenSkipped reports whether there is no evidence that the line's tests ran. A status
// of 0 is evidence only if it cannot have come from the student's own code.
func (l Line) mayHaveBeenSkipped(p Printed) bool {
	return p.MayExit && len(l.Expect) == 0 && !testSummary.MatchString(withoutEscapes(p.Output))
}

// describeFailure shows a student the run. It takes the index of the first expected text that was not
// found, and the rejected sentences that were found.
func (l Line) describeFailure(printed Printed, missing int, rejected []string) string {
	var b strings.Builder
	section := func(title, text string) {
		if strings.TrimSpace(text) != "" {
			fmt.Fprintf(&b, "%s:\n%s\n", title, prose.Indent(shortened(text), "  "))
		}
	}

	expected := make([]string, len(l.Expect))
	for i, text := range l.Expect {
		expected[i] = strings.TrimSpace(text)
		if i == missing {
			expected[i] += "    <- not found"
		}
	}

	if printed.Failure != "" {
		fmt.Fprintf(&b, "The command %s.\n", printed.Failure)
	}
	for _, sentence := range rejected {
		fmt.Fprintf(&b, "Your program printed %q, which is wrong for this input.\n", strings.TrimSpace(sentence))
	}

	section("Command", l.Run)
	transcript, untyped := printed.transcript()
	if len(printed.Typed) == 0 {
		printedOrNothing := transcript
		if strings.TrimSpace(transcript) == "" {
			printedOrNothing = "(nothing)"
		}
		section("Input", untyped)
		section("Expected, in this order", strings.Join(expected, "\n"))
		section("Printed", printedOrNothing)
	} else {
		section("Expected, in this order", strings.Join(expected, "\n"))
		section("Printed, with what was typed in [brackets]", transcript)
		section("Not typed, because the program did not ask for it", untyped)
	}
	section("Errors", printed.Errors)
	return strings.TrimSpace(b.String())
}

// transcript returns the output with each typed line in its place, and the rest of the input.
func (p Printed) transcript() (text, untyped string) {
	var b strings.Builder
	untyped = p.Input
	shown := 0
	for _, offset := range p.Typed {
		offset = min(max(offset, shown), len(p.Output)) // a stored file may have been edited

		var line string
		line, untyped, _ = strings.Cut(untyped, "\n")
		fmt.Fprintf(&b, "%s[%s]", p.Output[shown:offset], line)
		shown = offset
	}
	return withoutEscapes(b.String() + p.Output[shown:]), untyped
}

// shortened keeps the start and the end of a long text.
func shortened(text string) string {
	lines := strings.Split(strings.TrimRight(text, "\n"), "\n")
	if len(lines) > maxLinesShown {
		note := fmt.Sprintf("(%s left out)", prose.Count(len(lines)-maxLinesShown, "line"))
		lines = slices.Replace(lines, maxLinesShown/2, len(lines)-maxLinesShown/2, note)
	}

	for i, line := range lines {
		lines[i] = prose.SafeLine(line, 200)
	}
	return strings.Join(lines, "\n")
}
