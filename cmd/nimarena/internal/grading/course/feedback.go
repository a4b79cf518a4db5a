package course

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/nimarena/nimarena/internal/prose"
)

var checkTitles = map[string]string{
	Files:       "All the required files are there",
	Compiles:    "Compiles",
	Builds:      "Builds and starts",
	Legal:       "Answers every position legally and in time",
	BeatsRandom: "Beats Random more than half the time",
	Accuracy:    "Finds the winning moves",
}

// Title returns the title under which a student sees a line.
func (c *Course) Title(l Line) string {
	switch {
	case l.Check == Compiles && c.Implements != "":
		return "Compiles, and implements " + prose.SafeName(c.Implements)
	case l.Above != 0 && l.Above != 0.5:
		return "Beats Random in more than " + prose.Percent(l.Above) + " of its games"
	}
	return cmp.Or(checkTitles[l.Check], l.Key())
}

// Feedback returns the text for the student. Its first line says what the text is, because Canvas
// shows it under the name of one of the student's own files.
func (r Row) Feedback() string {
	return fmt.Sprintf("Feedback for %s, from nimarena\n\n%s\n%s", r.Name, r.ScoreSheet(), r.Details)
}

// OwnSheet returns the score sheet for a student who checks their own submission. The row must have
// been scored by [Course.Automatic]. The lines that are marked by hand are listed after it.
func (c *Course) OwnSheet(r Row) string {
	sheet := r.ScoreSheet()
	for _, l := range c.Manual() {
		if l.Points > 0 {
			sheet += fmt.Sprintf("Your instructor marks %s by hand, for up to %s more points.\n",
				l.Manual, Points(&l.Points))
		}
	}
	return sheet
}

// ScoreSheet shows a student how their score came about.
func (r Row) ScoreSheet() string {
	var b strings.Builder
	switch {
	case r.Status == Review:
		b.WriteString("Score: none yet. nimarena could not decide all the points, so your instructor will.\n")
	case r.Status == Unmarked:
		b.WriteString("Score: none yet. Your instructor has not finished marking.\n")
	case r.Max == 0 && Points(r.Score) == "0":
		b.WriteString("Score: none of the points can be checked here.\n")
	default:
		fmt.Fprintf(&b, "Score: %s of %s\n", Points(r.Score), Points(&r.Max))
	}

	for _, l := range r.Rubric {
		b.WriteString(l.sheetLines())
	}

	if r.Penalty > 0 {
		fmt.Fprintf(&b, "  %5s %7s Penalty for being %s\n", "-"+Points(&r.Penalty), "", r.LateText())
	}
	if r.Adjust != 0 {
		fmt.Fprintf(&b, "  %+5g %7s Adjusted by your instructor\n", r.Adjust, "")
	}

	if r.Override != "" {
		fmt.Fprintf(&b, "\nYour instructor has set this score: %s\n", r.Override)
	}
	if r.Comment != "" {
		fmt.Fprintf(&b, "\nFrom your instructor:\n%s\n", r.Comment)
	}
	return b.String()
}

// sheetLines returns the text that a score sheet shows for one line of the rubric.
func (l LineResult) sheetLines() string {
	if !l.IsShown() {
		return ""
	}

	var text string
	title := l.Title + l.BonusText()
	switch {
	case l.Max == 0:
		text = fmt.Sprintf("%15s %s\n", "not passed", title)
	case l.Points == nil:
		text = fmt.Sprintf("     up to %-4s %s: not decided\n", Points(&l.Max), title)
	default:
		text = fmt.Sprintf("  %5s of %-4s %s\n", Points(l.Points), Points(&l.Max), title)
	}

	if l.Why != "" {
		text += prose.Indent(l.Why, strings.Repeat(" ", 18)) + "\n"
	}
	return text
}

// IsShown reports whether a student is shown the line. A line with no points is
// shown only if it has failed, since it may be the reason why another line earns nothing.
func (l LineResult) IsShown() bool {
	hasFailed := l.Points != nil && !l.Passed
	return l.Max > 0 || (hasFailed && l.Check != Accuracy)
}

// BonusText returns what follows the title of a bonus line, and is empty for any other line.
func (l LineResult) BonusText() string {
	if l.Bonus {
		return " (bonus)"
	}
	return ""
}

// LateText says how late the submission was, if it was.
func (r Row) LateText() string {
	switch {
	case r.LateDays > 0:
		return prose.Count(int(r.LateDays), "day") + " late"
	case r.Late:
		return "late"
	}
	return ""
}
