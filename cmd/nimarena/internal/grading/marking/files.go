package marking

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/course"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/download"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/handout"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/ledger"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/submission"
	"github.com/nimarena/nimarena/internal/disk"
	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/players/external"
)

// These limit how much the page shows of one student's files. The other files are only listed.
const (
	maxFileBytes = 100 << 10
	maxBytes     = 300 << 10
	maxFiles     = 200
)

const emptyNote = "This file is empty."

// A fileView is a file as the page shows it. Each run is a kind of token, such as "keyword",
// and its text. The page never treats the text as markup.
type fileView struct {
	Name    string      `json:"name"`
	Runs    [][2]string `json:"runs"`
	Note    string      `json:"note,omitempty"` // why the file is not shown
	Path    string      `json:"path,omitempty"` // where a file that is not shown can be found
	Link    string      `json:"link,omitempty"` // the address that opens such a file
	Program bool        `json:"program"`        // whether the file is compared for same_as
}

// files returns the files of the student with an ID. The ID may instead
// name a private file of the course that some student's program matches.
func (s *state) files(out, id string) []fileView {
	e := s.Class.Entry(download.StudentID(id))
	if e == nil {
		return s.privateFiles(id)
	}
	own := e.Author().Own()
	if own == nil {
		return []fileView{}
	}
	if !filepath.IsLocal(own.Folder) {
		const note = "The files are missing from the graded folder: grade the download again with --force."
		return []fileView{{Name: "The files", Note: note}}
	}

	dir := filepath.Join(out, ledger.SourcesDir, own.Folder)
	program := own.Results.Program
	names, err := s.studentsFiles(dir, program)
	if err != nil {
		return []fileView{{Name: "The files", Note: prose.Safe(err.Error())}}
	}

	views := s.show(dir, names, func(name string) bool {
		return name == program.Bot || slices.Contains(program.Files, name)
	})
	for i, name := range names[:min(len(names), maxFiles)] {
		if views[i].Runs == nil && views[i].Note != emptyNote {
			views[i].Path = prose.Safe(disk.Resolve(filepath.Join(dir, name)))
			views[i].Link = openLink(own.Folder + "/" + name)
		}
	}
	return views
}

// studentsFiles returns the names of the files in dir, in the order in which they are shown.
// It leaves out the files that the student was given and has not changed.
func (s *state) studentsFiles(dir string, program course.Program) ([]string, error) {
	paths, err := submission.List(dir)
	if err != nil {
		return nil, err
	}

	var names []string
	given := s.givenPaths()
	for _, path := range paths {
		name, _ := filepath.Rel(dir, path) // List returns only paths inside dir.
		name = filepath.ToSlash(name)

		original, hasName := given[filepath.Base(path)]
		isUnchanged := hasName && textOf(original) == textOf(path)
		isGiven := isUnchanged || handout.CourseFor(filepath.Dir(path)) == path
		if slices.Contains(program.Files, name) || !isGiven {
			names = append(names, name)
		}
	}

	slices.SortStableFunc(names, func(a, b string) int { return rank(a, program) - rank(b, program) })
	return names, nil
}

// givenPaths returns the paths of the course's own files by their base
// names. It leaves out the files that students have to fill in.
func (s *state) givenPaths() map[string]string {
	given := map[string]string{}
	for _, dir := range s.Include {
		paths, _ := submission.List(dir) // If this fails, the students' copies are shown.
		for _, path := range paths {
			isThis := func(name string) bool { return submission.HasName(path, name) }
			isAsked := slices.ContainsFunc(s.Course.Require, isThis)
			if !isAsked && !isReadme(path) {
				given[filepath.Base(path)] = path
			}
		}
	}
	return given
}

func textOf(path string) string { return disk.SourceText(submission.ReadFile(path)) }

func isReadme(path string) bool {
	return strings.HasPrefix(strings.ToLower(filepath.Base(path)), "readme")
}

// rank puts the readme first, then the bot, and then the other sources.
func rank(name string, p course.Program) int {
	switch {
	case isReadme(name):
		return 0
	case name == p.Bot:
		return 1
	case external.IsSource(name):
		return 2
	default:
		return 3
	}
}

// privateFiles returns a private file or folder of the course, but only if some student's program matches it.
func (s *state) privateFiles(name string) []fileView {
	matches := func(r course.Row) bool { return slices.Contains(r.SameAs, name) }
	if !slices.ContainsFunc(s.Submissions, matches) {
		return []fileView{}
	}

	names := []string{name}
	entries, err := os.ReadDir(s.Course.Resolve(name))
	if err == nil {
		names = nil // It is a folder, so its files are shown instead.
	}
	for _, e := range entries {
		names = append(names, name+"/"+e.Name())
	}
	return s.show(s.Course.Resolve("."), names, external.IsSource)
}

// show reads the named files of dir, within the limits on their number and size.
func (s *state) show(dir string, names []string, isProgram func(string) bool) []fileView {
	views := []fileView{}
	room := int64(maxBytes)
	for _, name := range names[:min(len(names), maxFiles)] {
		v := fileView{Name: prose.Safe(name), Program: isProgram(name)}
		path := filepath.Join(dir, name)
		info, err := os.Stat(path)
		switch {
		case err != nil:
			v.Note = prose.Safe(err.Error())
		case info.Size() > min(maxFileBytes, room):
			v.Note = "Too large to show here: " + prose.Count(int(info.Size()), "byte") + "."
		default:
			v.Runs, v.Note = colour(name, submission.ReadFile(path), s.Encoding)
		}

		if v.Runs != nil {
			room -= info.Size()
		}
		views = append(views, v)
	}

	if len(names) > maxFiles {
		rest := prose.Count(len(names)-maxFiles, "more file")
		views = append(views, fileView{Name: rest, Note: "See " + prose.Safe(dir)})
	}
	return views
}
