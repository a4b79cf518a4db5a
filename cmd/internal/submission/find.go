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
	return name[0] == '.' || slices.Contains([]string{"__macosx", "__pycache__", "node_modules", "venv", "thumbs.db", "desktop.ini", "submission_metadata.yml"}, strings.ToLower(name))
}

// Find returns a submission for each student in dir, by name. It prefers a bot
// called entry, and passes over the folders in skip.
func Find(dir, entry string, skip ...string) ([]*Submission, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	entries = slices.DeleteFunc(entries, func(e os.DirEntry) bool {
		return isLitter(e.Name()) || slices.ContainsFunc(skip, func(s string) bool { return sameFile(s, filepath.Join(dir, e.Name())) })
	})
	if len(entries) == 1 && entries[0].IsDir() && isExport(filepath.Join(dir, entries[0].Name())) {
		return Find(filepath.Join(dir, entries[0].Name()), entry, skip...)
	}
	if len(entries) == 0 {
		return nil, fmt.Errorf("%s has no submissions: it should hold a file or a folder for each student", dir)
	}

	var all []*Submission
	byKey, namesakes := map[string]*Submission{}, map[string]int{}
	for _, e := range entries {
		path, name, id, own := filepath.Join(dir, e.Name()), e.Name(), "", e.Name()
		m := moodle.FindStringSubmatch(name)
		if m == nil {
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
		s.add(path, own, e.Type())
	}
	taken := map[string]bool{}
	for _, s := range all {
		if namesakes[s.Name] > 1 && s.id != "" {
			s.Name += "_" + s.id
		}
		s.Name = plain.Unique(plain.Name(s.Name), taken)
		s.choose(entry)
	}
	return all, nil
}

// Single returns the submission that is all of dir.
func Single(dir, entry string) *Submission {
	s := &Submission{Name: plain.Name(filepath.Base(dir))}
	s.add(dir, "", os.ModeDir)
	s.choose(entry)
	return s
}

// isExport tells the folder that unpacking an export adds from a lone student's.
func isExport(dir string) bool {
	entries, _ := os.ReadDir(dir) // an unreadable folder becomes a submission that says so
	return slices.ContainsFunc(entries, func(e os.DirEntry) bool {
		return gradescope.MatchString(e.Name()) || moodle.MatchString(e.Name()) || canvas.MatchString(e.Name())
	})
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
		case isLitter(d.Name()) && d.IsDir():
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
