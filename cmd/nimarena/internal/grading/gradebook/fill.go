package gradebook

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/course"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/download"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/sheet"
	"github.com/nimarena/nimarena/internal/prose"
)

// An Upload is what goes back to the course system.
type Upload struct {
	Grades, Feedback []byte               // a CSV file and a zip file
	Sent             []download.StudentID // the students who have a row in Grades
	Notes            []string             // what the instructor should know, each score that it changes among that

	noted map[string]bool
}

// Fill enters the scores of the rows. It spends the Book.
func (b *Book) Fill(rows []course.Row) (*Upload, error) {
	u := &Upload{Notes: b.notes, noted: map[string]bool{}}
	var filled []*Line
	for _, r := range rows {
		l := b.Line(r.Student)
		switch {
		case l == nil || r.Score == nil:
		case l.locked != "":
			u.notef("%s is left as it was: %s.", l, l.locked)
		default:
			// Moodle would put back the worksheet's grade over one that was entered since.
			isNew := b.enter(u, l, r)
			if isNew || l.WasSent || b.System() != download.Moodle {
				filled = append(filled, l)
				u.Sent = append(u.Sent, l.ID)
			}
		}
	}
	out, notes := b.upload(filled)
	u.Notes = append(u.Notes, notes...)
	u.Grades = out.Bare()
	return u, u.pack(b.feedback(u, rows))
}

func (u *Upload) notef(format string, args ...any) {
	note := fmt.Sprintf(format, args...)
	if !u.noted[note] {
		u.Notes = append(u.Notes, note)
		u.noted[note] = true
	}
}

// enter puts a score in a line, and reports whether it differs from the grade that was there.
func (b *Book) enter(u *Upload, l *Line, r course.Row) (isNew bool) {
	score := l.Scale(*r.Score, r.Max)
	if l.max > 0 && r.Max > 0 && l.max != r.Max {
		u.notef("Scores are scaled from the rubric's %s points to the gradebook's %s.",
			course.Points(&r.Max), course.Points(&l.max))
	}
	if *r.Score > r.Max && score == l.max {
		u.notef("Moodle takes no grade above the maximum, so bonus points beyond it are cut off.")
	}

	old, isNumber := l.Grade()
	isNew = !isNumber || !SameGrade(old, score)
	if isNew && l.grade != "" {
		u.notef("%s has %s in the gradebook, and gets %s.", l, prose.SafeName(l.grade), course.Points(&score))
	}
	l.cells = sheet.With(l.cells, b.grade, b.format(score))
	return isNew
}

// feedback returns the texts for those who have a score, by their names in the zip file.
func (b *Book) feedback(u *Upload, rows []course.Row) map[string]string {
	readers := map[string][]course.Row{}
	var unreached []string
	for _, r := range rows {
		name := ""
		l := b.Line(r.Student)
		if r.Origin.System == b.System() && (l != nil || b.System() == download.Canvas) {
			name = r.Origin.Upload // Canvas needs no line for it, as under anonymous grading
		}
		if name == "" && l != nil {
			name = b.feedbackName(l)
		}
		if name != "" {
			readers[name] = append(readers[name], r)
		} else if r.Score != nil {
			unreached = append(unreached, r.Name)
		}
	}
	texts := map[string]string{}
	for name, team := range readers {
		if slices.ContainsFunc(team, func(r course.Row) bool { return r.Score != nil }) {
			texts[name] = sharedFeedback(team)
		}
		for _, r := range team {
			if r.Score != nil && !strings.Contains(texts[name], r.ScoreSheet()) {
				unreached = append(unreached, r.Name)
			}
		}
	}
	slices.Sort(unreached)
	if len(texts) == 0 {
		u.notef("feedback.zip is empty: it is only for those with a score whom the system can reach in bulk.")
	}
	if len(unreached) > 0 {
		u.notef("feedback.zip cannot reach %s: send their texts from the folder feedback.", prose.List(unreached, 20))
	}
	return texts
}

// sharedFeedback is for a team that gets one text, which must not show one member's own marks to the others.
func sharedFeedback(team []course.Row) string {
	shared := team[0]
	var names []string
	for _, r := range team {
		names = append(names, r.Name)
	}
	shared.Name = strings.Join(names, " and ")
	if slices.ContainsFunc(team, func(r course.Row) bool { return r.Details != shared.Details }) {
		shared.Details = ""
	}
	if slices.ContainsFunc(team, func(r course.Row) bool { return r.ScoreSheet() != shared.ScoreSheet() }) {
		return fmt.Sprintf("Feedback for %s, from nimarena\n\n"+
			"Your marks differ: ask your instructor for your own.\n\n%s", shared.Name, shared.Details)
	}
	return shared.Feedback()
}

func (u *Upload) pack(texts map[string]string) error {
	var packed bytes.Buffer
	out := zip.NewWriter(&packed)
	for _, name := range slices.Sorted(maps.Keys(texts)) {
		f, err := out.Create(name)
		if err == nil {
			_, err = io.WriteString(f, texts[name])
		}
		if err != nil {
			return err
		}
	}
	err := out.Close()
	u.Feedback = packed.Bytes()
	return err
}
