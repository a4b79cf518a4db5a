package marking

import (
	"cmp"
	"errors"
	"strings"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/course"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/student"
	"github.com/nimarena/nimarena/internal/prose"
)

// A classView is all that the page needs to move between students. It comes with the answer to each save.
type classView struct {
	Title    string        `json:"title"`
	Lines    []lineView    `json:"lines"` // those that are marked by hand
	Students []studentView `json:"students"`
	Problem  string        `json:"problem,omitempty"`
	Conflict *string       `json:"conflict,omitempty"` // what the cell has now
}

type lineView struct {
	Name   string  `json:"name"`
	Points float64 `json:"points"`
}

type studentView struct {
	ID      student.ID        `json:"id"`
	Name    string            `json:"name"`
	Status  string            `json:"status"`
	Score   string            `json:"score"`
	Work    string            `json:"work"`              // changes when their files do
	Marks   map[string]string `json:"marks"`             // their own cells
	Partner student.ID        `json:"partner,omitempty"` // whose cells count where theirs are empty
}

func (s *Server) classView(problem error) classView {
	r := s.latest.Load()
	v := classView{Title: prose.SafeName(cmp.Or(r.Course.Name, "Marking")), Lines: []lineView{}}
	if problem != nil {
		v.Problem = prose.Safe(problem.Error())
	}
	var c conflict
	if errors.As(problem, &c) {
		v.Conflict = &c.now
	}
	for _, l := range r.Course.Manual() {
		v.Lines = append(v.Lines, lineView{l.Manual, l.Points})
	}
	for _, e := range r.Class.Entries {
		own := studentView{
			ID: e.ID, Name: e.Name, Status: e.Row.Status, Score: e.Row.ScoreText(), Work: e.Row.Origin.Fingerprint,
			Marks: map[string]string{},
		}
		if e.Row.Score != nil {
			own.Score += " of " + course.Points(&e.Row.Max)
		}
		if e.Partner != nil {
			own.Partner = e.Partner.ID
		}
		for _, column := range r.Class.Columns {
			own.Marks[column] = e.Typed(column)
		}
		v.Students = append(v.Students, own)
	}
	return v
}

// A resultsView is what was found out about one student.
type resultsView struct {
	Notes    []string `json:"notes"`
	Feedback string   `json:"feedback"`
	SameAs   []string `json:"sameAs"`
}

func (s *state) results(id string) resultsView {
	e := s.Class.Entry(student.ID(id))
	if e == nil || e.Row.Status == course.Missing {
		return resultsView{Feedback: "Nothing was handed in. If they worked with somebody, fill in the partner."}
	}
	return resultsView{e.Row.Notes, strings.TrimSpace(e.Row.ScoreSheet() + "\n" + e.Row.Details), e.Row.SameAs}
}
