package marking

import (
	"cmp"
	"errors"
	"strings"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/course"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/download"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/ledger"
	"github.com/nimarena/nimarena/internal/prose"
)

// A classView is all that the page needs to move between students. It comes
// with the answer to each save. The page's parts.mjs describes the fields.
type classView struct {
	Title     string         `json:"title"`
	Folder    string         `json:"folder"`
	Lines     []lineView     `json:"lines"`
	Students  []studentView  `json:"students"`
	Conflicts []conflictView `json:"conflicts"`
	Notices   []string       `json:"notices"`
	Problem   string         `json:"problem,omitempty"`
	Conflict  *string        `json:"conflict,omitempty"`
}

type lineView struct {
	Name   string  `json:"name"`
	Points float64 `json:"points"`
}

type studentView struct {
	ID         download.StudentID `json:"id"`
	Name       string             `json:"name"`
	Status     string             `json:"status"`
	Score      string             `json:"score"`
	Submission string             `json:"submission"`
	Marks      map[string]string  `json:"marks"`
	Shared     map[string]string  `json:"shared"`
	Lacks      []string           `json:"lacks"`
	Author     download.StudentID `json:"author,omitempty"`
	SameAs     []string           `json:"sameAs"`
}

type conflictView struct {
	Student download.StudentID `json:"student"`
	Column  string             `json:"column"`
	Kept    string             `json:"kept"`
	Other   string             `json:"other"`
}

// classView returns the class as it was last scored, with the problem that a request has met, if any.
func (s *Server) classView(problem error) classView {
	r := s.latest.Load()
	v := classView{
		Title: prose.SafeName(cmp.Or(r.Course.Name, "Marking")), Folder: folderKey(s.job.Out),
		Lines: []lineView{}, Conflicts: []conflictView{}, Notices: append([]string{}, r.Marks.Notices()...),
	}

	if problem != nil {
		v.Problem = prose.Safe(problem.Error())
	}
	if changed, ok := errors.AsType[changedError](problem); ok {
		v.Conflict = &changed.now
	}

	for _, l := range r.Course.Manual() {
		v.Lines = append(v.Lines, lineView{Name: l.Manual, Points: l.Points})
	}
	for _, e := range r.Class.Entries {
		v.Students = append(v.Students, r.studentView(e))
	}
	for _, c := range r.Marks.Conflicts(r.Class) {
		v.Conflicts = append(v.Conflicts, conflictView{
			Student: c.Entry.ID, Column: c.Column, Kept: c.Kept, Other: c.Other,
		})
	}
	return v
}

func (s *state) studentView(e *ledger.Entry) studentView {
	v := studentView{
		ID: e.ID, Name: e.Name, Status: e.Row.Status, Score: e.Row.ScoreText(), Submission: e.Row.Origin.Fingerprint,
		Marks: map[string]string{}, Shared: map[string]string{},
		Lacks: append([]string{}, e.BlankColumns(s.Course)...), SameAs: append([]string{}, e.Row.SameAs...),
	}
	if e.Row.Score != nil {
		v.Score += " of " + course.Points(&e.Row.Max)
	}
	if e.Partner != nil {
		v.Author = e.Author().ID
	}

	for _, column := range s.Class.Columns {
		v.Marks[column] = e.Typed(column)
		if shared := e.Shared(column); shared != "" {
			v.Shared[column] = shared
		}
	}
	return v
}

// A resultsView holds the notes and the feedback for one student.
type resultsView struct {
	Notes    []string `json:"notes"`
	Feedback string   `json:"feedback"`
}

func (s *state) results(id string) resultsView {
	e := s.Class.Entry(download.StudentID(id))
	if e == nil || e.Row.Status == course.Missing {
		return resultsView{Feedback: "Nothing was handed in. If this student worked with someone, fill in Partner."}
	}
	return resultsView{Notes: e.Row.Notes, Feedback: strings.TrimSpace(e.Row.ScoreSheet() + "\n" + e.Row.Details)}
}
