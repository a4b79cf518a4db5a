package ledger

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/course"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/sheet"
)

// grades returns grades.csv.
func (c *Class) grades(rubric *course.Course) *sheet.Sheet {
	table := &sheet.Sheet{Separator: ','}
	table.Header = strings.Fields("submission builds legal beats_random win_rate accuracy diagnoses note id " +
		"status score max")
	for _, l := range rubric.Rubric {
		table.Header = append(table.Header, sheet.AsText(l.Key()+"_points"))
	}
	table.Header = append(table.Header, "answer_accuracy", "student", "same_as")

	for _, r := range c.Rows() {
		points := make([]string, len(rubric.Rubric))
		for i, l := range r.Rubric {
			points[i] = course.Points(l.Points)
		}

		table.Rows = append(table.Rows, slices.Concat([]string{
			sheet.AsText(r.Name), string(r.Builds), string(r.Legal), string(r.BeatsRandom),
			formatRate(r.WinRate), formatRate(r.Accuracy), strings.Join(r.Diagnoses, " "),
			sheet.AsText(r.Note()), sheet.AsText(r.ID), r.Status, course.Points(r.Score), course.Points(&r.Max),
		}, points, []string{
			formatRate(r.AnswerAccuracy), sheet.AsText(string(r.Student)), sheet.AsText(strings.Join(r.SameAs, " | ")),
		}))
	}
	return table
}

func formatRate(share *float64) string {
	if share == nil {
		return ""
	}
	return strconv.FormatFloat(math.Round(*share*1e6)/1e6, 'f', -1, 64)
}

// keepEdits copies the instructor's edits of grades.csv into the fresh sheet. It is for a regrade,
// so it skips nimarena's own columns in the rows that the regrade has changed.
func (c *Class) keepEdits(fresh *sheet.Sheet, edited string, regraded []*Submission) {
	old, err := sheet.Parse(edited, func(s *sheet.Sheet) bool { return s.Column("submission") == 0 })
	if err != nil {
		return // The edited file is then kept in the folder edited.
	}

	c.notef("%s keeps your edits in the other rows, but they do not change any score. To set a score, use %s.",
		GradesName, MarksName)
	ownColumns := len(fresh.Header)
	for _, heading := range old.Header {
		if fresh.Column(heading) < 0 {
			fresh.Header = append(fresh.Header, heading)
		}
	}

	for _, row := range old.Rows {
		at := slices.IndexFunc(c.Entries, func(e *Entry) bool { return e.Label == sheet.Cell(row, 0) })
		firstKept := 0
		if at < 0 {
			at = len(fresh.Rows)
			fresh.Rows = append(fresh.Rows, nil)
		} else if c.Entries[at].rowHasChanged(regraded) {
			firstKept = ownColumns
		}

		for column := range row {
			to := fresh.Column(sheet.Cell(old.Header, column))
			if to >= firstKept {
				fresh.Rows[at] = sheet.With(fresh.Rows[at], to, row[column])
			}
		}
	}
}

// rowHasChanged reports whether this run has graded the student again, or has changed their score.
func (e *Entry) rowHasChanged(regraded []*Submission) bool {
	return slices.Contains(regraded, e.Author().Own()) || e.last == nil || e.last.Score != e.Row.ScoreText()
}

// dolosIndex returns the list of the students' programs, in the form that the plagiarism checker Dolos
// reads.
func (c *Class) dolosIndex() *sheet.Sheet {
	s := &sheet.Sheet{Separator: ',', Header: []string{"filename", "full_name", "label"}}
	listed := map[*Submission]bool{nil: true}
	for _, e := range c.Entries {
		own := e.Own()
		if listed[own] || own.Folder == "" || e.Partner != nil {
			continue
		}

		listed[own] = true
		files := own.Results.Program.Files
		if own.Results.Program.Bot != "" {
			files = []string{own.Results.Program.Bot}
		}

		name := sheet.AsText(cmp.Or(e.team.Name, e.Name))
		for _, file := range files {
			s.Rows = append(s.Rows, []string{sheet.AsText(own.Folder + "/" + file), name, sheet.AsText(string(e.ID))})
		}
	}
	return s
}
