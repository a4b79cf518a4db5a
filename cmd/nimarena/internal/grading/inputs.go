package grading

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/course"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/sheet"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/student"
	"github.com/nimarena/nimarena/internal/prose"
)

func (r *run) encoding() string {
	if r.flags.Get("encoding") != "" || r.course == nil {
		return r.flags.Get("encoding")
	}
	return strings.Join(r.course.Values("encoding"), "")
}

// readText reads the file that a flag names. If that is an earlier run's and is gone, its stored text will do.
func (r *run) readText(flag, stored string) (string, error) {
	path := r.flags.Get(flag)
	if path == "" {
		return "", nil
	}
	text, note, err := sheet.ReadText(path, r.encoding())
	if errors.Is(err, fs.ErrNotExist) && r.Flags[flag] == nil && stored != "" {
		r.Notef("%s is gone, so its copy in %s is used.", path, r.Out)
		return stored, nil
	}
	if err == nil && strings.TrimSpace(text) == "" {
		err = fmt.Errorf("%s is empty", path)
	}
	r.notes = append(r.notes, note)
	return text, err
}

func (r *run) readFiles(context.Context) (err error) {
	s := &r.ledger.Settings
	if err := r.readCourse(); err != nil {
		return err
	}
	s.Gradebook, err = r.readText("gradebook", s.Gradebook)
	if err != nil {
		return err
	}
	s.Roster, err = r.readText("roster", s.Roster)
	if err != nil || s.Roster == "" {
		return err
	}
	r.roster, err = student.ParseRoster(s.Roster)
	if err != nil {
		return fmt.Errorf("%s: %w", r.flags.Get("roster"), err)
	}
	return nil
}

// readCourse takes the file as it is now. A regrade, or a run that is resumed, takes only
// the overrides from that, so that the whole class has one rubric.
func (r *run) readCourse() error {
	s := &r.ledger.Settings
	path := r.flags.Get("course")
	r.course = course.Default()
	if path == "" {
		return nil
	}
	text, err := r.readText("course", s.Course)
	if err != nil {
		return err
	}
	now, err := course.Parse(path, text)
	if err != nil {
		return err
	}
	if r.hasCourseFile() || s.Overrides == nil {
		s.Overrides = now.Overrides
	}
	if r.Only != nil || r.Resume {
		text = s.Course
	}
	r.course, err = course.Parse(path, text)
	if err != nil {
		return err
	}
	if !now.ScoresAs(r.course) {
		r.Notef("%s has changed. Its overrides apply now, and the rest with --rescore or --force.", path)
	}
	r.course.Overrides = s.Overrides
	r.storedCourse = s.Course
	s.Course = text
	return nil
}

func (r *run) hasCourseFile() bool {
	_, err := os.Stat(r.flags.Get("course"))
	return err == nil
}

// checkFacts refuses to score again by a course that asks what the stored facts do not answer.
func (r *run) checkFacts(context.Context) error {
	const advice = "run your first command again with --force; marks and regrades are kept"
	if len(r.ownFlags()) > 0 {
		return fmt.Errorf("--rescore runs nothing, so it cannot take %s: %s", r.ownFlags().Words()[0], advice)
	}
	if r.ledger.Boards == nil { // version 1 did not store them
		tools, err := r.toolsFor(nil)
		if err == nil {
			r.ledger.Rules = tools.Rules
			r.ledger.Boards = tools.Boards
		}
	}
	if !r.hasCourseFile() {
		return nil
	}
	asked, err := r.askedBefore()
	now, failure := r.course.Questions()
	if err := errors.Join(err, failure); err != nil {
		return err
	}
	maps.DeleteFunc(now, func(question, how string) bool { return asked[question] == how })
	if len(now) > 0 {
		return fmt.Errorf("%s now needs facts that %s lacks, on %s. Nothing was changed. To get them, %s",
			filepath.Base(r.course.Path), r.Out, prose.List(slices.Sorted(maps.Keys(now)), 10), advice)
	}
	return nil
}

// askedBefore returns the questions that the stored facts answer. Version 1 has only its course file.
func (r *run) askedBefore() (asked map[string]string, err error) {
	s := &r.ledger.Settings
	if s.Asked != nil {
		return s.Asked, nil
	}
	first := course.Default()
	if r.storedCourse != "" {
		first, err = course.Parse(r.course.Path, r.storedCourse)
	}
	if err == nil {
		s.Asked, err = first.Questions()
	}
	return s.Asked, err
}
