package cli

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/cmd/internal/command"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/course"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/ledger"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/report"
	"github.com/nimarena/nimarena/internal/disk"
	"github.com/nimarena/nimarena/internal/prose"
)

// scopeOf says on which boards the class was checked.
func scopeOf(r *grading.Result) string {
	var boards []string
	for _, board := range r.Boards {
		boards = append(boards, prose.Piles(board))
	}
	return "within " + strings.Join(boards, " and ")
}

// notesOf returns the notes for the instructor, with one on any submissions that match nobody.
func notesOf(r *grading.Result) []string {
	if len(r.Unmatched) == 0 {
		return r.Notes
	}
	note := "These submissions match nobody in the gradebook: " + strings.Join(r.Unmatched, ", ") +
		". To say whose they are, add --roster FILE."
	return append(slices.Clone(r.Notes), note)
}

// writeClassPage writes the page of the whole class, if there is to be one.
func writeClassPage(r *grading.Result) error {
	if r.Page == "" {
		return nil
	}
	body := report.Grades{Rows: r.Submissions, Notes: notesOf(r), Statistics: r.Statistics, Plays: r.Course.Plays()}
	page := report.Class(body, r.Rules, scopeOf(r), r.Seed, r.Command)
	return command.Failed(disk.WriteAtomically(r.Page, page.Write))
}

// showClass writes the page, and prints the rows that were graded.
func (a *app) showClass(r *grading.Result, out string, asJSON bool) error {
	if r.Complete {
		a.noteNextSteps(r, out)
	}
	return errors.Join(writeClassPage(r), a.Print(asJSON, r, func() string { return classText(r) }))
}

// classText returns the report on a class. After a regrade, it has only the rows that were graded again.
func classText(r *grading.Result) string {
	text := "Grades.\n\n"
	if r.Course.Plays() && r.Boards != nil {
		text = fmt.Sprintf("Grades at %v, %s. Seed %d.\n\n", r.Rules, scopeOf(r), r.Seed)
	}

	if r.Regraded != nil {
		text += classTable(r.Regraded, r.Course.Plays())
	} else {
		text += classTable(r.Submissions, r.Course.Plays()) + statisticsText(r.Statistics)
	}

	if notes := notesOf(r); len(notes) > 0 {
		text += "\n" + prose.Safe(strings.Join(notes, "\n")) + "\n"
	}
	return text
}

// noteNextSteps says where the results are, and what comes next.
func (a *app) noteNextSteps(r *grading.Result, out string) {
	a.Notef("See %s and %s.", filepath.Join(out, ledger.GradesName), filepath.Join(out, ledger.FeedbackDir))
	needsInstructor := func(row course.Row) bool { return row.Status == course.Unmarked || row.Status == course.Review }
	if slices.ContainsFunc(r.Submissions, needsInstructor) {
		a.Notef("To read and mark the submissions, run: %s",
			command.ShellLine("nimarena", "mark", command.ShellArgument(out)))
	}
	if r.Column != "" {
		a.Notef("Upload %s, which has the column %s filled in, and %s.",
			filepath.Join(out, ledger.GradebookName), r.Column, filepath.Join(out, ledger.UploadName))
	}
}

// classTable writes a class's grades, and then why each row in review is there.
func classTable(rows []course.Row, plays bool) string {
	// A course with no bot has no columns on play.
	columns := func(all ...string) []string {
		if plays {
			return all
		}
		return slices.Delete(all, 3, 7)
	}

	var cells [][]string
	var review strings.Builder
	for _, r := range rows {
		cells = append(cells, columns(
			r.Name, r.ScoreText(), string(r.Builds), string(r.Legal), string(r.BeatsRandom),
			r.WinRateText(), course.Percent(r.AnswerAccuracy), remarks(r),
		))
		if r.Status == course.Review {
			fmt.Fprintf(&review, "\n%s\n", prose.Wrap("Review "+r.Name+": "+r.Note(), 80))
		}
	}

	header := columns("Submission", "Score", "Builds", "Legal", "Beats Random", "Win rate", "Accuracy", "Remarks")
	align := strings.Join(columns("l", "r", "l", "l", "l", "r", "r", "l"), "")
	return prose.Table(align, header, cells) + review.String()
}

// maxRemarkLength is where each remark is cut, so that a long one hides no other.
const maxRemarkLength = 32

// remarks says what the columns do not: first the lines on which the student lost points, and then the row's notes.
func remarks(r course.Row) string {
	var lost []string
	for _, l := range r.Rubric {
		hasColumn := course.Line{Check: l.Check}.Plays() || l.Check == course.Builds
		if l.Points != nil && *l.Points < l.Max && !hasColumn {
			lost = append(lost, fmt.Sprintf("%s (%s of %s)",
				prose.SafeLine(l.Check, maxRemarkLength), course.Points(l.Points), course.Points(&l.Max)))
		}
	}

	var all []string
	if lost != nil {
		all = append(all, "lost points on "+prose.List(lost, 3))
	}
	for _, note := range r.Notes {
		if note != "flawless" || lost == nil { // That word is about the bot's play alone.
			all = append(all, prose.SafeLine(note, maxRemarkLength))
		}
	}
	return strings.Join(append(all, r.Diagnoses...), " | ")
}

// widestBar is the width of a histogram bar that stands for the whole class.
const widestBar = 40

// statisticsText returns the tables that describe the class as a whole.
func statisticsText(s course.Statistics) string {
	isEmpty := func(c course.Count) bool { return c.Count == 0 }
	histogram := slices.DeleteFunc(slices.Clone(s.Histogram), isEmpty)
	scoreTitle := fmt.Sprintf("Score (median %s of %s)", course.Points(s.Median), course.Points(&s.Max))

	return "\n" + s.Totals + "\n" +
		countsTable(scoreTitle, histogram) +
		countsTable("Passed", s.Passed) +
		countsTable("Commonest diagnoses", s.Diagnoses) +
		averagesTable(s)
}

// countsTable returns a table with a bar for each count, or nothing if there are no counts.
func countsTable(title string, counts []course.Count) string {
	if len(counts) == 0 {
		return ""
	}

	var cells [][]string
	for _, c := range counts {
		bar := ""
		if c.Count > 0 { // The width is rounded up, so that one student still shows.
			bar = strings.Repeat("#", (c.Count*widestBar+c.Of-1)/max(c.Of, 1))
		}
		cells = append(cells, []string{c.Label, prose.Number(c.Count), c.Share(), bar})
	}
	return "\n" + prose.Table("lrrl", []string{title, "Students", "Share", ""}, cells)
}

// averagesTable returns a table of the marks that were given by hand, or nothing if there are none.
func averagesTable(s course.Statistics) string {
	var cells [][]string
	for _, a := range s.Marked {
		if a.Marked > 0 {
			cells = append(cells, []string{a.Label, prose.Number(a.Marked), a.Text()})
		}
	}
	if cells == nil {
		return ""
	}
	return "\n" + prose.Table("lrr", []string{"Marked by hand", "Students", "Average"}, cells)
}
