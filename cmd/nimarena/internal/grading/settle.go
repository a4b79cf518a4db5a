package grading

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/course"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/ledger"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/sheet"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/student"
	"github.com/nimarena/nimarena/internal/disk"
)

// A run is one call of Grade.
type run struct {
	Job
	folder *ledger.Folder
	ledger *ledger.Ledger // the one that it will publish
	flags  ledger.Flags   // the given ones, over those of the run that it continues
	course *course.Course
	roster student.Roster
	notes  []string

	storedCourse string // the text that the last run had

	tools    map[string]*Tools // by their flags
	regraded []*ledger.Work
	class    *ledger.Class
	marks    *ledger.Marks
	private  map[string][]string // the course's own solutions, by their shapes
	result   *Result
	machine  error // the first fault that kept a work from being examined
}

// IsPathFlag reports whether a flag's value is a file or a folder.
func IsPathFlag(name string) bool {
	return slices.Contains(strings.Fields("include adapter logs html gradescope course gradebook roster"), name)
}

// absolute returns flags that mean the same in any folder.
func absolute(flags ledger.Flags) ledger.Flags {
	all := ledger.Flags{}
	for name, values := range flags {
		for _, value := range values {
			if IsPathFlag(name) && value != "" {
				value = disk.Resolve(value)
			}
			all[name] = append(all[name], value)
		}
	}
	return all
}

func start(job Job) (*run, error) {
	if job.Out == "" || disk.SameFile(job.Out, job.Download) {
		return nil, errors.New("grade needs --out FOLDER, a folder of its own for the grades and feedback")
	}
	folder, err := ledger.Open(job.Out)
	if err != nil {
		return nil, machineError(err)
	}
	r := &run{Job: job, folder: folder, tools: map[string]*Tools{}}
	if err := cmp.Or(r.settle(), r.checkPaths()); err != nil {
		return nil, errors.Join(err, folder.Close())
	}
	return r, nil
}

func (r *run) close() (err error) {
	for _, tools := range r.tools {
		err = errors.Join(err, tools.Close())
	}
	return machineError(errors.Join(err, r.folder.Close()))
}

// isWhole reports whether the run examines the whole download.
func (r *run) isWhole() bool { return !r.Rescore && r.Only == nil }

// settle starts the new ledger: from nothing, or from the run that this one continues.
func (r *run) settle() error {
	last, unfinished := r.folder.Ledger, r.folder.Unfinished
	r.ledger = &ledger.Ledger{}
	switch {
	case r.Resume && unfinished == nil:
		return fmt.Errorf("%s has no unfinished run to go on with: leave out --resume", r.Out)
	case r.Resume:
		r.ledger.Settings = unfinished.Settings
	case r.isWhole():
	case last == nil:
		return fmt.Errorf("%s has no complete run: grade the whole class first", r.Out)
	default:
		r.ledger = last
	}
	if last != nil {
		r.ledger.Shown = last.Shown
		r.ledger.Written = last.Written
	}
	s := &r.ledger.Settings
	if r.Only != nil && s.Course == "" && r.Flags.Get("course") != "" {
		return errors.New("the first run had no course file: to use one, grade the whole class again with --force")
	}
	r.flags = s.Flags.With(r.Flags)
	given := absolute(r.Flags)
	for name := range given.Examining() {
		// The seed is stored by itself, and a regrade's own flags are not the class's.
		if name == "seed" || r.Only != nil || r.Rescore && name != "encoding" {
			delete(given, name)
		}
	}
	s.Flags = s.Flags.With(given)
	return nil
}

// ownFlags returns the given flags in which a regrade, or a rescoring, differs from the class's run.
func (r *run) ownFlags() ledger.Flags {
	s := r.ledger.Settings
	class := s.Flags.With(ledger.Flags{"seed": {fmt.Sprint(s.Seed)}})
	own := absolute(r.Flags).Examining()
	maps.DeleteFunc(own, func(name string, values []string) bool {
		return name == "export" || slices.Equal(values, class[name])
	})
	return own
}

// checkPaths keeps the run's own files from replacing each other, or an input.
func (r *run) checkPaths() error {
	inputs := []string{r.flags.Get("gradebook"), r.flags.Get("roster")}
	if r.isWhole() {
		inputs = append(inputs, r.Download)
	}
	for _, name := range ledger.OwnNames {
		path := r.folder.Path(name)
		if disk.SameFile(path, r.flags.Get("html")) {
			return fmt.Errorf("%s is to be another kind of file: choose another name for --html", path)
		}
		if slices.ContainsFunc(inputs, func(input string) bool { return disk.SameFile(path, input) }) {
			return fmt.Errorf("%s is an input, and grade writes a file of that name: move it out of %s", path, r.Out)
		}
	}
	path := r.folder.Path(ledger.GradesName)
	grades, _, err := sheet.ReadText(path, "")
	if err == nil && r.folder.Ledger == nil && !strings.HasPrefix(grades, "submission,") {
		return fmt.Errorf("%s exists and is another kind of file: choose another --out", path)
	}
	if r.flags.Get("html") == "" {
		return nil
	}
	return disk.CheckOutput(r.flags.Get("html"), disk.PageOpening)
}

// mayGoOn reports whether an unfinished run has facts that this one can use, and refuses to lose any results.
func (r *run) mayGoOn() (bool, error) {
	var same bool
	old, s := r.folder.Unfinished, r.ledger.Settings
	if old != nil {
		was := old.Settings
		same = was.Seed == s.Seed && reflect.DeepEqual(was.Flags.Examining(), s.Flags.Examining()) &&
			was.Shared == s.Shared && (was.Asked == nil && was.Course == s.Course || maps.Equal(was.Asked, s.Asked))
	}
	switch {
	case same || r.Force || r.Resume:
	case old != nil && len(old.Works) > 0:
		return false, fmt.Errorf("%s has an unfinished run with other settings: "+
			"add --resume to go on with that, or --force to drop it", r.Out)
	case !r.folder.IsEmpty(r.flags.Get("html")):
		return false, fmt.Errorf("%s is not empty: choose another --out, or add --only NAME to grade one student "+
			"again, --rescore to take up new marks, or --force to grade them all again", r.Out)
	}
	return same, nil
}
