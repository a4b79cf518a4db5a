// Package marking serves the page on which an instructor reads the students' submissions and fills in marks.csv.
package marking

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nimarena/nimarena/cmd/internal/loopback"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/download"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/ledger"
	"github.com/nimarena/nimarena/internal/disk"
)

//go:embed assets
var assets embed.FS

// A Server shows one graded folder. Each save scores the class again, so the gradebook and the feedback follow.
type Server struct {
	job    grading.Job
	latest atomic.Pointer[state]

	scoring    sync.Mutex      // held while the class is scored; guards the fields below
	shownNotes map[string]bool // the notes that the terminal has shown
	sheet      sheetVersion    // marks.csv as the last scoring left it
}

// A state is the class as it was last scored.
type state struct{ *grading.Result }

// Open scores the class in job.Out.
func Open(ctx context.Context, job grading.Job) (*Server, error) {
	job.Rescore = true
	s := &Server{job: job, shownNotes: map[string]bool{}}
	s.sheet = s.statSheet()
	return s, s.score(ctx, nil)
}

// Finish waits for any save that has begun, and applies what a spreadsheet has saved since.
// It returns the class even if that fails, as it was last scored.
func (s *Server) Finish(ctx context.Context) (*grading.Result, error) {
	// The first scoring tells the terminal what has changed. The second
	// finds no change, so its notes describe only the class as it stands.
	err := s.score(ctx, nil)
	if err == nil {
		err = s.score(ctx, nil)
	}
	if err != nil {
		err = fmt.Errorf("the grades do not include the latest changes to %s: %w", ledger.MarksName, err)
	}
	return s.latest.Load().Result, err
}

// score applies an edit, which may be nil, and scores the class. It
// finishes even if ctx ends, as it does when the tab is closed.
func (s *Server) score(ctx context.Context, edit func(*ledger.Class, *ledger.Marks) error) error {
	s.scoring.Lock()
	defer s.scoring.Unlock()
	s.awaitSpreadsheet()

	job := s.job
	job.Edit = edit
	job.Notef = func(format string, args ...any) { s.showNote(fmt.Sprintf(format, args...)) }
	result, err := grading.Grade(context.WithoutCancel(ctx), job)
	s.sheet = s.statSheet()
	if err != nil {
		return err
	}

	for _, note := range result.Notes {
		s.showNote(note)
	}
	s.latest.Store(&state{result})
	return nil
}

// showNote prints a note in the terminal, unless it was printed before.
func (s *Server) showNote(note string) {
	if !s.shownNotes[note] {
		s.job.Notef("%s", note)
	}
	s.shownNotes[note] = true
}

// A sheetVersion changes whenever marks.csv does. It is zero while the file is missing.
type sheetVersion struct{ size, modified int64 }

func (s *Server) statSheet() sheetVersion {
	info, err := os.Stat(filepath.Join(s.job.Out, ledger.MarksName))
	if err != nil {
		return sheetVersion{}
	}
	return sheetVersion{size: info.Size(), modified: info.ModTime().UnixNano()}
}

// awaitSpreadsheet waits until marks.csv has stopped changing. The page reloads the class as soon as the
// instructor turns to it, which may be while their spreadsheet has written only a part of the file.
func (s *Server) awaitSpreadsheet() {
	const (
		pause    = 200 * time.Millisecond
		maxWaits = 10
	)
	for range maxWaits {
		now := s.statSheet()
		if now == s.sheet {
			return
		}
		s.sheet = now
		time.Sleep(pause)
	}
}

// Handler serves the page and the requests that its scripts make.
func (s *Server) Handler() http.Handler {
	files, _ := fs.Sub(assets, "assets") // Sub fails only for an invalid name.
	mux := http.NewServeMux()
	mux.Handle("GET /", loopback.Files(files))
	mux.HandleFunc("GET /open", s.serveFile)

	answer := func(pattern string, find func(*http.Request) any) {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Type", "application/json")
			_ = json.NewEncoder(w).Encode(find(r)) // The page reports a missing answer.
		})
	}
	answer("GET /class", func(r *http.Request) any { return s.classView(s.score(r.Context(), nil)) })
	answer("GET /results", func(r *http.Request) any { return s.latest.Load().results(r.FormValue("of")) })
	answer("GET /files", func(r *http.Request) any { return s.latest.Load().files(s.job.Out, r.FormValue("of")) })
	answer("POST /mark", func(r *http.Request) any { return s.classView(s.save(r)) })
	return mux
}

// A change is an edit of one cell. Before is the text that the page last saw there.
type change struct {
	Student      download.StudentID
	Column       string
	Before, Text string
}

// A changedError reports that a cell has changed since the page last saw it.
type changedError struct{ now string }

func (e changedError) Error() string {
	return fmt.Sprintf("A spreadsheet or another tab has changed it, and %s now has %q", ledger.MarksName, e.now)
}

const maxChangeBytes = 1 << 20

// save applies the change in a request, unless the cell has changed since the page last saw it.
func (s *Server) save(r *http.Request) error {
	var c change
	if err := json.NewDecoder(http.MaxBytesReader(nil, r.Body, maxChangeBytes)).Decode(&c); err != nil {
		return err
	}
	c.Text = strings.TrimSpace(disk.PlainLines(c.Text))

	return s.score(r.Context(), func(class *ledger.Class, marks *ledger.Marks) error {
		e := class.Entry(c.Student)
		if e == nil || !slices.Contains(class.Columns, c.Column) {
			return errors.New("the class or the rubric has changed: reload the page")
		}
		if now := e.Typed(c.Column); now != c.Before && now != c.Text {
			return changedError{now}
		}
		marks.Set(e, c.Column, c.Text)
		return nil
	})
}
