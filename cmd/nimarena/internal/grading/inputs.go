package grading

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/course"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/download"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/sheet"
)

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
func (r *run) readFiles(context.Context) error {
	if err := r.readCourse(); err != nil {
		return err
	}
	if err := r.readGradebook(); err != nil {
		return err
	}
	return r.readRoster()
}

// readGradebook reads the gradebook, and drops what the folder knew only of an earlier one.
func (r *run) readGradebook() error {
	setup := &r.ledger.Setup
	text, err := r.readText(input{
		path: r.settings.Gradebook, isGiven: r.Given.Gradebook != "", stored: setup.Gradebook, read: sheet.ReadText,
	})
	if err != nil {
		return err
	}

	isUnchanged := text == setup.Gradebook
	setup.Gradebook = text
	if !isUnchanged {
		setup.Sent = nil
	}

	// Someone who repeats their first command on a new download names the old worksheet again.
	// Only --rescore with --gradebook says that an unchanged worksheet is current.
	isConfirmed := r.Rescore && r.Given.Gradebook != ""
	r.reusesGradebook = text != "" && isUnchanged && !isConfirmed
	if !r.reusesGradebook && r.folder.Ledger != nil {
		for _, s := range r.folder.Ledger.Submissions {
			s.AfterWorksheet = false
		}
	}
	return nil
}

func (r *run) readRoster() (err error) {
	setup := &r.ledger.Setup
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

	// The stored text may be older than the stored overrides, since a regrade updates only those.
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

// hasCourseFile reports whether the course file is on the disk, and not only stored in the folder.
func (r *run) hasCourseFile() bool {
	_, err := os.Stat(r.settings.CourseFile)
	return err == nil
}
