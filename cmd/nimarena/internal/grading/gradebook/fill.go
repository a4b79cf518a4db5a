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
	Notes            []string             // for the instructor, including each grade that the upload changes

	noted map[string]bool
}

// Fill enters the scores of the rows, and returns the files to upload. It changes the Book, so call
// it only once.
func (b *Book) Fill(rows []course.Row) (*Upload, error) {
	upload := &Upload{Notes: b.notes, noted: map[string]bool{}}
	var filled []*Line
	for _, r := range rows {
		l := b.Line(r.Student)
		switch {
		case l == nil || r.Score == nil:
		case l.locked != "":
			upload.notef("%s is left as it was: %s.", l, l.locked)
		default:
			// Moodle would put back the worksheet's grade over one that was entered since.
			isNew := b.enter(upload, l, r)
			if isNew || l.WasSent || b.System() != download.Moodle {
				filled = append(filled, l)
				upload.Sent = append(upload.Sent, l.ID)
			}
		}
	}

	out, notes := b.upload(filled)
	upload.Notes = append(upload.Notes, notes...)
	upload.Grades = out.PlainBytes()
	return upload, upload.pack(b.feedback(upload, rows))
}

func (upload *Upload) notef(format string, args ...any) {
	note := fmt.Sprintf(format, args...)
	if !upload.noted[note] {
		upload.Notes = append(upload.Notes, note)
		upload.noted[note] = true
	}
}

// enter puts a score in a line, and reports whether it differs from the grade that was there.
func (b *Book) enter(upload *Upload, l *Line, r course.Row) (isNew bool) {
	score := l.Scale(*r.Score, r.Max)
	if l.max > 0 && r.Max > 0 && l.max != r.Max {
		upload.notef("Scores are scaled from the rubric's %s points to the gradebook's %s.",
			course.Points(&r.Max), course.Points(&l.max))
	}

	if *r.Score > r.Max && score == l.max {
		upload.notef("Moodle takes no grade above the maximum, so bonus points beyond it are cut off.")
	}

	old, isNumber := l.Grade()
	isNew = !isNumber || !SameGrade(old, score)
	if isNew && l.grade != "" {
		upload.notef("%s has %s in the gradebook, and gets %s.", l, prose.SafeName(l.grade), course.Points(&score))
	}
	l.cells = sheet.With(l.cells, b.grade, b.format(score))
	return isNew
}

// feedback returns the text for each student who has a score, by its name in the zip file.
func (b *Book) feedback(upload *Upload, rows []course.Row) map[string]string {
	texts := map[string]string{}
	for name, team := range b.readers(rows) {
		if slices.ContainsFunc(team, hasScore) {
			texts[name] = sharedFeedback(team)
		}
	}

	var unreached []string
	for _, r := range rows {
		if hasScore(r) && !strings.Contains(texts[b.feedbackFile(r)], r.ScoreSheet()) {
			unreached = append(unreached, r.Name)
		}
	}

	if len(texts) == 0 {
		upload.notef("feedback.zip is empty. It holds feedback only for students who have a score, " +
			"and whom the course system can reach.")
	}
	if len(unreached) > 0 {
		slices.Sort(unreached)
		upload.notef("feedback.zip cannot reach %s. Send their feedback yourself, from the folder feedback.",
			prose.List(unreached, 20))
	}
	return texts
}

// readers returns the students who may see each file of feedback.
func (b *Book) readers(rows []course.Row) map[string][]course.Row {
	readers := map[string][]course.Row{}
	files := map[download.StudentID]string{}
	for _, r := range rows {
		if name := b.feedbackFile(r); name != "" {
			readers[name] = append(readers[name], r)
			files[r.Student] = name
		}
	}

	// Canvas shows the feedback on a group's submission to every member, and so to the sender's partners.
	for _, r := range rows {
		sender, name := b.Line(r.Partner), files[r.Partner]
		if sender != nil && sender.sentForGroup && name != "" {
			readers[name] = append(readers[name], r)
		}
	}
	return readers
}

func hasScore(r course.Row) bool { return r.Score != nil }

// feedbackFile returns the name under which the course system takes a student's feedback, or "" if there is none.
func (b *Book) feedbackFile(r course.Row) string {
	l := b.Line(r.Student)
	// Canvas finds the student by the file's name. Under anonymous grading they have no line.
	canReceive := l != nil || b.System() == download.Canvas
	switch {
	case canReceive && r.Origin.System == b.System() && r.Origin.Upload != "":
		return r.Origin.Upload
	case l != nil:
		return b.feedbackName(l)
	}
	return ""
}

// sharedFeedback returns the one text that a whole team gets. It must not show one member's own
// marks or comment to the others.
func sharedFeedback(team []course.Row) string {
	shared := team[0]
	var names []string
	for _, r := range team {
		names = append(names, r.Name)
		if r.Details != shared.Details {
			shared.Details = ""
		}
		if r.Comment != shared.Comment {
			shared.Comment = ""
		}
	}
	shared.Name = strings.Join(names, " and ")

	hasOtherMarks := func(r course.Row) bool {
		r.Comment = shared.Comment
		return r.ScoreSheet() != shared.ScoreSheet()
	}
	if slices.ContainsFunc(team, hasOtherMarks) {
		return fmt.Sprintf("Feedback for %s, from nimarena\n\n"+
			"Your team's members have different scores, so none is shown here. Ask your instructor for yours.\n\n%s",
			shared.Name, shared.Details)
	}
	return shared.Feedback()
}

// pack sets Feedback to a zip file of the texts.
func (upload *Upload) pack(texts map[string]string) error {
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
	upload.Feedback = packed.Bytes()
	return err
}
