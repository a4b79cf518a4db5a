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
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/download"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/sheet"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/settings"
	"github.com/nimarena/nimarena/internal/prose"
)

func (r *run) encoding() string { return r.inEffect().Encoding }

// An input is a file that a setting names, and whose text the folder stores.
type input struct {
	path    string
	isGiven bool   // whether this run's command line names the file
	stored  string // its text in the last run
	read    func(path, encoding string) (string, error)
}

// readText reads an input. If an earlier run named the file and it is now gone, readText returns
// the stored text.
func (r *run) readText(in input) (string, error) {
	if in.path == "" {
		return "", nil
	}

	text, err := in.read(in.path, r.encoding())
	if errors.Is(err, fs.ErrNotExist) && !in.isGiven && in.stored != "" {
		r.Notef("%s no longer exists, so nimarena uses the copy that is stored in %s.", in.path, r.Out)
		return in.stored, nil
	}

	if err == nil && strings.TrimSpace(text) == "" {
		err = fmt.Errorf("%s is empty", in.path)
	}
	return text, err
}

// readFiles reads the course file, the gradebook and the roster.
func (r *run) readFiles(context.Context) (err error) {
	if err := r.readCourse(); err != nil {
		return err
	}

	setup := &r.ledger.Setup
	lastGradebook := setup.Gradebook
	setup.Gradebook, err = r.readText(input{
		path: r.settings.Gradebook, isGiven: r.Given.Gradebook != "", stored: setup.Gradebook, read: sheet.ReadText,
	})
	if err != nil {
		return err
	}
	if setup.Gradebook != lastGradebook {
		setup.Sent = nil
	}

	r.reusesGradebook = lastGradebook != "" && setup.Gradebook == lastGradebook && r.Given.Gradebook == ""
	if !r.reusesGradebook && r.folder.Ledger != nil {
		for _, s := range r.folder.Ledger.Submissions {
			s.AfterWorksheet = false
		}
	}

	setup.Roster, err = r.readText(input{
		path: r.settings.Roster, isGiven: r.Given.Roster != "", stored: setup.Roster, read: sheet.ReadText,
	})
	if err != nil || setup.Roster == "" {
		return err
	}

	r.roster, err = download.ParseRoster(setup.Roster)
	if err != nil {
		return fmt.Errorf("%s: %w", r.settings.Roster, err)
	}
	return nil
}

// readCourse reads the course file as it is now. A regrade or a resumed run takes only the
// overrides from that file, so that the whole class has one rubric.
func (r *run) readCourse() error {
	setup, path := &r.ledger.Setup, r.settings.CourseFile
	r.course = course.Default()
	r.storedCourse = setup.Course
	if path == "" {
		setup.Course, setup.Overrides = "", nil
		return nil
	}

	text, err := r.readText(input{
		path: path, isGiven: r.Given.CourseFile != "", stored: setup.Course, read: course.ReadText,
	})
	if err != nil {
		return err
	}
	r.course, err = course.Parse(path, text)
	if err != nil {
		return err
	}
	if r.hasCourseFile() || setup.Overrides == nil {
		setup.Overrides = r.course.Overrides
	}

	if r.Only != nil || r.Resume {
		stored, err := course.Parse(path, setup.Course)
		if err != nil {
			return err
		}
		if !r.course.ScoresAs(stored) {
			r.Notef("%s has changed. This run applies only its overrides. "+
				"To apply the other changes, use --rescore or --force.", path)
		}
		r.course = stored
	}

	r.course.Overrides = setup.Overrides
	setup.Course = r.course.Text
	return nil
}

func (r *run) hasCourseFile() bool {
	_, err := os.Stat(r.settings.CourseFile)
	return err == nil
}

// checkResults refuses to score again if the course now needs results that the folder does not
// have.
func (r *run) checkResults(context.Context) error {
	const advice = "run your first command again with --force; marks and regrades are kept"
	if own := r.givenForRegrade(); !own.IsZero() {
		return fmt.Errorf("--rescore does not run the students' code, so it cannot take %s: %s",
			own.Words()[0], advice)
	}

	if r.ledger.Boards == nil { // version 1 did not store them
		tools, err := r.toolsFor(settings.Settings{})
		if err == nil {
			r.ledger.Rules = tools.Rules
			r.ledger.Boards = tools.Boards
		}
	}

	if !r.hasCourseFile() {
		return nil
	}

	asked, err := r.askedBefore()
	now, nowErr := r.course.Questions()
	if err := errors.Join(err, nowErr); err != nil {
		return err
	}

	maps.DeleteFunc(now, func(question, how string) bool { return asked[question] == how })
	if len(now) > 0 {
		return fmt.Errorf("%s has changed, and the results in %s no longer cover %s. Nothing was rescored. "+
			"To check the submissions again, %s",
			filepath.Base(r.course.Path), r.Out, prose.List(slices.Sorted(maps.Keys(now)), 10), advice)
	}
	return nil
}

// askedBefore returns the questions that the stored results answer. Version 1 did not store them,
// so they are worked out from its course file.
func (r *run) askedBefore() (asked map[string]string, err error) {
	setup := &r.ledger.Setup
	if setup.Asked != nil {
		return setup.Asked, nil
	}

	stored := course.Default()
	if r.storedCourse != "" {
		stored, err = course.Parse(r.course.Path, r.storedCourse)
	}
	if err == nil {
		setup.Asked, err = stored.Questions()
	}
	return setup.Asked, err
}
