// Package marking serves the page on which an instructor reads the students' work and fills in marks.csv.
package marking

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/nimarena/nimarena/cmd/internal/loopback"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/ledger"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/student"
	"github.com/nimarena/nimarena/internal/textfile"
)

//go:embed assets
var assets embed.FS

// A Server shows one graded folder. Each save scores the class again, so the gradebook and the feedback follow.
type Server struct {
	job    grading.Job
	latest atomic.Pointer[state]

	scoring sync.Mutex
	told    map[string]bool // the notes that the terminal has shown
}

// A state is the class as it was last scored.
type state struct{ *grading.Result }

// Open scores the class in job.Out.
func Open(ctx context.Context, job grading.Job) (*Server, error) {
	job.Rescore = true
	s := &Server{job: job, told: map[string]bool{}}
	return s, s.score(ctx, nil)
}

func (s *Server) score(ctx context.Context, edit func(*ledger.Class, *ledger.Marks) error) error {
	job := s.job
	job.Edit = edit
	job.LeaveMarks = edit == nil
	job.Notef = func(format string, args ...any) { s.tell(fmt.Sprintf(format, args...)) }
	result, err := grading.Grade(ctx, job)
	if err != nil {
		return err
	}
	for _, note := range result.Notes {
		s.tell(note)
	}
	s.latest.Store(&state{result})
	return nil
}

func (s *Server) tell(note string) {
	if !s.told[note] {
		s.job.Notef("%s", note)
	}
	s.told[note] = true
}

// refresh takes up what a spreadsheet, or a run of grade, has changed.
func (s *Server) refresh(ctx context.Context) error {
	s.scoring.Lock()
	defer s.scoring.Unlock()
	return s.score(context.WithoutCancel(ctx), nil)
}

// Result returns the class as it is when any save that has begun is finished.
func (s *Server) Result() *grading.Result {
	s.scoring.Lock()
	defer s.scoring.Unlock()
	return s.latest.Load().Result
}

// Handler returns the page, and what it asks for.
func (s *Server) Handler() http.Handler {
	files, _ := fs.Sub(assets, "assets") // it is a valid name
	mux := http.NewServeMux()
	mux.Handle("GET /", loopback.Files(files))
	answer := func(pattern string, find func(*http.Request) any) {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Type", "application/json")
			_ = json.NewEncoder(w).Encode(find(r)) // the page says so if no answer comes
		})
	}
	answer("GET /class", func(r *http.Request) any { return s.classView(s.refresh(r.Context())) })
	answer("GET /results", func(r *http.Request) any { return s.latest.Load().results(r.FormValue("of")) })
	answer("GET /files", func(r *http.Request) any { return s.latest.Load().files(s.job.Out, r.FormValue("of")) })
	answer("POST /mark", func(r *http.Request) any { return s.classView(s.save(r)) })
	return mux
}

// A change is one cell, as the page had it and as it should be.
type change struct {
	Student      student.ID
	Column       string
	Before, Text string
}

// A conflict says that a cell is no longer what the page had.
type conflict struct{ now string }

func (c conflict) Error() string {
	return fmt.Sprintf("it was changed elsewhere meanwhile, and %s now has %q", ledger.MarksName, c.now)
}

const largestChange = 1 << 20

func (s *Server) save(r *http.Request) error {
	var c change
	if err := json.NewDecoder(http.MaxBytesReader(nil, r.Body, largestChange)).Decode(&c); err != nil {
		return err
	}
	c.Text = strings.TrimSpace(textfile.PlainLines(c.Text))
	s.scoring.Lock()
	defer s.scoring.Unlock()
	// A save that has begun is finished, even if the tab is closed.
	return s.score(context.WithoutCancel(r.Context()), func(class *ledger.Class, marks *ledger.Marks) error {
		e := class.Entry(c.Student)
		if e == nil || !slices.Contains(class.Columns, c.Column) {
			return errors.New("the class or the rubric has changed: reload the page")
		}
		now := e.Typed(c.Column)
		if now != c.Before && now != c.Text {
			return conflict{now}
		}
		marks.Set(e, c.Column, c.Text)
		return nil
	})
}
