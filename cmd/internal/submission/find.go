// Package submission finds the students' bots in a course system's export.
package submission

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/internal/plain"
)

// A Submission is all that one student handed in.
type Submission struct {
	Name    string   // unique, and safe to print
	Paths   []string // its files and folders in the export
	Bot     string   // the file to run, unless there is a Problem
	Folder  string   // the folder around Bot that is the student's own, if any
	Problem string
	Remark  string // what a reader should know of the choice of Bot
	Late    bool

	id    string
	files []file
}

// A file is one of a submission, with the name that the student gave it.
type file struct{ path, name string }

var (
	canvas      = regexp.MustCompile(`^(.+?)(_LATE|_late)?_(\d+)_\d+_(.+)$`)
	moodle      = regexp.MustCompile(`^(.+)()_(\d+)_assignsubmission_[a-z]+_?(.*)$`)
	gradescope  = regexp.MustCompile(`^submission_\d+$`)
	resubmitted = regexp.MustCompile(`(-\d+)+(\.\w+)$`) // what Canvas adds to a name it has seen
)

func isLitter(name string) bool {
	return name[0] == '.' || slices.Contains([]string{"__macosx", "__pycache__", "node_modules", "venv", "thumbs.db",
		"desktop.ini", "submission_metadata.yml"}, strings.ToLower(name))
}

// isEnvironment reports whether dir is a Python environment, under any name.
func isEnvironment(dir string) bool {
	_, noVenv := os.Lstat(filepath.Join(dir, "pyvenv.cfg"))
	_, noConda := os.Lstat(filepath.Join(dir, "conda-meta"))
	return noVenv == nil || noConda == nil
}

// A Finder finds bots.
type Finder struct {
	Entry    string   // the name of the file to prefer
	Course   []string // folders of the course's own files, whose copies are nobody's bot
	Call     string   // what will be called, if not the standard move
	AnyFiles bool     // an adapter or a command is the bot, whatever the files are
	Skip     []string // other paths that are no submissions
}

// Class returns a submission for each student in dir, by name.
func (f Finder) Class(dir string) ([]*Submission, error) {
	entries, err := f.list(dir)
	if err != nil {
		return nil, err
	}
	if len(entries) == 0 {
		return nil, fmt.Errorf("%s has no submissions: it should hold a file or a folder for each student", dir)
	}
	only := filepath.Join(dir, entries[0].Name())
	if len(entries) == 1 && f.isClass(only) {
		return f.Class(only)
	}
	all := group(dir, entries, true)
	// Names such as hw_3_1001_ann.py only look like Canvas's, if they make the whole class one student.
	if len(all) == 1 && len(filter(all[0].files, file.looksLikeBot)) > 1 && !moodle.MatchString(entries[0].Name()) {
		all = group(dir, entries, false)
	}
	taken, course := map[string]bool{}, f.courseFiles()
	for _, s := range all {
		s.Name = plain.Unique(plain.Name(s.Name), taken)
		s.choose(f, course)
	}
	return all, nil
}

// One returns the submission that is all of dir.
func (f Finder) One(dir string) *Submission {
	s := &Submission{Name: plain.Name(filepath.Base(dir))}
	s.add(dir, "", os.ModeDir)
	s.choose(f, f.courseFiles())
	return s
}

func (f Finder) list(dir string) ([]os.DirEntry, error) {
	entries, err := os.ReadDir(dir)
	return slices.DeleteFunc(entries, func(e os.DirEntry) bool {
		return isLitter(e.Name()) || slices.ContainsFunc(slices.Concat(f.Course, f.Skip), func(s string) bool {
			return sameFile(s, filepath.Join(dir, e.Name()))
		})
	}), err
}

// isClass tells the folder that unpacking an export adds from a lone student's.
func (f Finder) isClass(dir string) bool {
	entries, _ := f.list(dir) // a file, or an unreadable folder, is one submission
	bots := 0
	for _, s := range group(dir, entries, true) {
		if s.id != "" || gradescope.MatchString(s.Name) {
			return true
		}
		if (file{name: s.Name}).isCalled(f.Entry) {
			return false
		}
		bots += min(1, len(filter(s.files, file.looksLikeBot)))
	}
	return bots > 1
}

// group gathers each student's files and folders.
func group(dir string, entries []os.DirEntry, tryCanvas bool) (all []*Submission) {
	byKey, namesakes := map[string]*Submission{}, map[string]int{}
	for _, e := range entries {
		name, id, own := e.Name(), "", e.Name()
		m := moodle.FindStringSubmatch(name)
		if m == nil && tryCanvas && !e.IsDir() {
			m = canvas.FindStringSubmatch(name)
		}
		if m != nil {
			name, id, own = m[1], m[3], resubmitted.ReplaceAllString(m[4], "$2")
		}
		s := byKey[name+"/"+id]
		if s == nil {
			s = &Submission{Name: name, id: id}
			all, byKey[name+"/"+id] = append(all, s), s
			namesakes[name]++
		}
		s.Late = s.Late || m != nil && m[2] != ""
		s.add(filepath.Join(dir, e.Name()), own, e.Type())
	}
	for _, s := range all {
		if namesakes[s.Name] > 1 && s.id != "" {
			s.Name += "_" + s.id
		}
	}
	return all
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// add takes no links, which could lead to another student's work.
func (s *Submission) add(path, name string, kind os.FileMode) {
	s.Paths = append(s.Paths, path)
	if kind.IsRegular() {
		s.files = append(s.files, file{path, name})
	}
	if !kind.IsDir() {
		return
	}
	err := filepath.WalkDir(path+string(filepath.Separator), func(p string, d os.DirEntry, err error) error {
		switch {
		case err != nil || filepath.Clean(p) == filepath.Clean(path):
			return err
		case d.IsDir() && (isLitter(d.Name()) || isEnvironment(p)):
			return filepath.SkipDir
		case !isLitter(d.Name()) && d.Type().IsRegular():
			s.files = append(s.files, file{p, d.Name()})
		}
		return nil
	})
	if err != nil {
		s.Problem = plain.Line("cannot be read: "+err.Error(), 300)
	}
}
