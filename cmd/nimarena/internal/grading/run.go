package grading

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/course"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/download"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/ledger"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/settings"
	"github.com/nimarena/nimarena/internal/disk"
)

// A run is one call of Grade.
type run struct {
	Job
	folder *ledger.Folder
	ledger *ledger.Ledger // the ledger that the run will publish

	// These are the run's inputs.
	settings        settings.Settings // the given settings, over those that the folder has stored
	course          *course.Course
	storedCourse    string // the text of the course file in the last run
	roster          download.Roster
	reusesGradebook bool // whether the gradebook is an earlier run's, and may be older than the download

	// The run's steps fill these in.
	notes    []string
	tools    map[string]*Tools // by the settings in which they differ from the class's
	regraded []*ledger.Submission
	class    *ledger.Class
	marks    *ledger.Marks
	private  map[string][]string // the names of the course's own solutions, by their shapes
	result   *Result

	machineErr error // the first fault of the machine that kept a submission from being examined
}

// start locks the folder, and works out which stored settings and results the run starts from.
func start(job Job) (*run, error) {
	if job.Out == "" || disk.SameFile(job.Out, job.Download) {
		return nil, errors.New("grade needs --out FOLDER, a folder of its own for the grades and feedback")
	}

	folder, err := ledger.Open(job.Out)
	if err != nil {
		return nil, machineError(err)
	}

	r := &run{Job: job, folder: folder, tools: map[string]*Tools{}}
	if err := r.resolveSettings(); err != nil {
		return nil, errors.Join(err, folder.Close())
	}
	return r, nil
}

func (r *run) close() error {
	var err error
	for _, tools := range r.tools {
		err = errors.Join(err, tools.Close())
	}
	return machineError(errors.Join(err, r.folder.Close()))
}

// examinesAll reports whether the run examines the whole download.
func (r *run) examinesAll() bool { return !r.Rescore && r.Only == nil }

// checkPaths keeps the run's own files from replacing each other, an input or a file of another kind.
// The course file has to be read first, because it may name paths too.
func (r *run) checkPaths(context.Context) error {
	inEffect := r.inEffect()
	inputs := inEffect.Only(settings.Input).Paths()
	if r.examinesAll() {
		inputs = append(inputs, r.Download)
	}

	for _, name := range ledger.OwnNames {
		path := r.folder.Path(name)
		if disk.SameFile(path, inEffect.HTML) {
			return fmt.Errorf("grade writes %s itself: choose another name for --html", path)
		}
		if slices.ContainsFunc(inputs, func(input string) bool { return disk.SameFile(path, input) }) {
			return fmt.Errorf("%s is an input, and grade writes a file of that name: move it out of %s", path, r.Out)
		}
	}

	path := r.folder.Path(ledger.GradesName)
	grades, err := os.ReadFile(path)
	isOurs := r.folder.Ledger != nil || strings.HasPrefix(disk.SourceText(grades), "submission,")
	if err == nil && !isOurs {
		return fmt.Errorf("%s exists, and nimarena did not write it: choose another --out", path)
	}

	if inEffect.HTML == "" {
		return nil
	}
	err = disk.CheckOutput(inEffect.HTML, disk.PageOpening)
	if err != nil && r.Given.HTML == "" {
		return fmt.Errorf("%w\nThe course file or an earlier run has chosen that file for the class page. "+
			"To choose another, give grade --html FILE. For no page, give it --html ''", err)
	}
	return err
}
