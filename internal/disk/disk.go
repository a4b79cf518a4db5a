// Package disk reads text files, writes output files safely, resolves paths,
// and recognizes the files that tools leave behind.
//
// A text file is UTF-8, or UTF-16 if it has a byte order mark, or else in an encoding
// that the user has named. Nothing is detected.
package disk

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Resolve makes a path absolute and follows its links. A path that it cannot
// resolve fails later, where it is used.
func Resolve(path string) string {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return path
	}
	target, err := filepath.EvalSymlinks(absolute)
	if err != nil {
		return absolute
	}
	return target
}

// Inside reports whether path is dir or lies in it. Both are clean and absolute.
func Inside(path, dir string) bool {
	rest, found := strings.CutPrefix(path, dir)
	if !found {
		return false
	}
	dirIsRoot := dir != "" && os.IsPathSeparator(dir[len(dir)-1])
	return rest == "" || os.IsPathSeparator(rest[0]) || dirIsRoot
}

// IsJunk reports whether a file or folder of that name is hidden, or is one that tools leave behind.
func IsJunk(name string) bool {
	junk := []string{"__macosx", "__pycache__", "thumbs.db", "desktop.ini"}
	// A roster may have a dot for the first name of someone who has only one name.
	hidden := strings.HasPrefix(name, ".") && !strings.HasPrefix(name, ". ")
	return hidden || slices.Contains(junk, strings.ToLower(name))
}

// IsEnvironment reports whether dir holds other people's code: installed packages, or a graded class.
func IsEnvironment(dir string) bool {
	has := func(name string) bool {
		_, err := os.Lstat(filepath.Join(dir, name))
		return err == nil
	}
	name := filepath.Base(dir)
	if name == "node_modules" || name == "venv" || has("pyvenv.cfg") || has("conda-meta") {
		return true
	}
	return has("grades.csv") && has("marks.csv")
}
