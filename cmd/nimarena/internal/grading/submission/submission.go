// Package submission unpacks a student's files, and finds which of them are the program.
package submission

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/internal/disk"
	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/players/external"
)

// TypedDir is the folder, among a student's files, for what they typed into a course system.
const TypedDir = "typed-text"

// Files are a student's files in a folder, and what could not be put there. Graded folders store them.
type Files struct {
	Dir           string   `json:"-"`
	Problem       string   `json:"problem,omitempty"` // why they cannot be graded
	ReviewReasons []string `json:"doubts,omitempty"`  // choices that may cost the student points
	Unread        []string `json:"unread,omitempty"`  // places that were not graded, and may hold missing code
}

// Contents are a student's files, and the bot among them.
type Contents struct {
	Files
	Bot     string   // the file to run; empty if there is a Problem, or if the whole folder is the program
	Top     string   // a source in the folder in which the program starts, if there is any
	All     []string // the paths of the files, without junk files
	Own     []string // the paths of the sources that are not copies of the course's
	Remarks []string // sentences for the student, on which files count
}

// Source returns the submission in the form that a builder takes.
func (s *Contents) Source() external.Source { return external.Source{Path: s.Bot, Folder: s.Dir} }

// Has reports whether the student handed in a file of that name that is not empty.
func (s *Contents) Has(name string) bool {
	return slices.ContainsFunc(s.All, func(path string) bool {
		if !HasName(path, name) && !standsForReadme(path, name) {
			return false
		}
		info, err := os.Stat(path)
		return err == nil && info.Size() > 0
	})
}

// standsForReadme reports whether a file is a readme in any format, such as README.md, and name asks for a plain one.
func standsForReadme(path, name string) bool {
	base := filepath.Base(path)
	isReadme := strings.EqualFold(strings.TrimSuffix(base, filepath.Ext(base)), "readme")
	return isReadme && slices.Contains([]string{"readme", "readme.txt", "readme.md"}, strings.ToLower(name))
}

// HasName reports whether a path ends in a name, in any letter case.
func HasName(path, name string) bool {
	return strings.HasSuffix(strings.ToLower("/"+filepath.ToSlash(path)), strings.ToLower("/"+name))
}

// Tidy takes the folder's own path out of a message.
func (s *Contents) Tidy(text string) string {
	dir := disk.Resolve(s.Dir)
	return strings.NewReplacer(dir+string(filepath.Separator), "", dir, "the submission").Replace(text)
}

// Name returns the path of one of the files within the folder.
func (s *Contents) Name(path string) string {
	name, _ := filepath.Rel(s.Dir, path) // The file is within that folder.
	return filepath.ToSlash(name)
}

// list names some of the files, for a message.
func (s *Contents) list(paths ...string) string {
	var names []string
	for _, path := range paths {
		names = append(names, prose.SafeLine(s.Name(path), 120))
	}
	return prose.List(names, 5)
}

// List returns the paths of the files in a folder. It leaves out junk files, installed packages and
// the folders in skip. It also leaves out links, which could lead to another student's files.
func List(dir string, skip ...string) (paths []string, err error) {
	start := dir + string(filepath.Separator)
	err = filepath.WalkDir(start, func(path string, d fs.DirEntry, err error) error {
		if err != nil || path == start {
			return err
		}

		isThis := func(other string) bool { return disk.Resolve(other) == disk.Resolve(path) }
		if d.IsDir() && (disk.IsJunk(d.Name()) || disk.IsEnvironment(path) || slices.ContainsFunc(skip, isThis)) {
			return filepath.SkipDir
		}
		if d.Type().IsRegular() && !disk.IsJunk(d.Name()) {
			paths = append(paths, path)
		}
		return nil
	})
	return paths, err
}

// Fingerprint returns a hash of a file, or of the names and contents of what [List] finds
// in a folder. It is empty if nothing is there.
func Fingerprint(path string) (string, error) {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	if err != nil {
		return "", err
	}

	sum := sha256.New()
	if !info.IsDir() {
		f, err := os.Open(path)
		if err != nil {
			return "", err
		}
		defer f.Close()
		_, err = io.Copy(sum, f)
		return fmt.Sprintf("%.12x", sum.Sum(nil)), err
	}

	files, err := List(path)
	for _, file := range files {
		name, _ := filepath.Rel(path, file) // The file is within that folder.
		fileSum, fileErr := Fingerprint(file)
		err = errors.Join(err, fileErr)
		fmt.Fprintf(sum, "%q %s\n", filepath.ToSlash(name), fileSum)
	}
	return fmt.Sprintf("%.12x", sum.Sum(nil)), err
}

// Hash returns the [Fingerprint] of a file with these contents.
func Hash(data []byte) string { return fmt.Sprintf("%.12x", sha256.Sum256(data)) }

// maxSourceBytes is far above the size of any real source.
const maxSourceBytes = 16 << 20

// ReadSource returns a source, or nothing if it cannot be read: that is reported when it is built.
func ReadSource(fsys fs.FS, name string) []byte {
	f, err := fsys.Open(name)
	if err != nil {
		return nil
	}
	defer f.Close()
	data, _ := io.ReadAll(io.LimitReader(f, maxSourceBytes))
	return data
}

// ReadFile is ReadSource for a path on the disk.
func ReadFile(path string) []byte {
	return ReadSource(os.DirFS(filepath.Dir(path)), filepath.Base(path))
}

func filter(paths []string, keep func(string) bool) []string {
	return slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return !keep(path) })
}
