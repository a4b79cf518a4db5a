package download

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/nimarena/nimarena/cmd/internal/class/download/archive"
	"github.com/nimarena/nimarena/cmd/internal/show/outfile"
)

func readSource(fsys fs.FS, name string) []byte {
	f, err := fsys.Open(name)
	if err != nil {
		return nil // that is reported when it is built
	}
	defer f.Close()
	data, _ := io.ReadAll(io.LimitReader(f, largestSource))
	return data
}

func readFile(path string) []byte {
	return readSource(os.DirFS(filepath.Dir(path)), filepath.Base(path))
}

// listFiles returns the student's own files at a path. It takes no links,
// which could lead to another student's work, unless the user gave the path.
func listFiles(root string, given bool, course []string) (files []string, err error) {
	start := root
	if given {
		start += string(filepath.Separator)
	}
	err = filepath.WalkDir(start, func(path string, d fs.DirEntry, err error) error {
		if errors.Is(err, fs.ErrPermission) {
			return &archive.Refusal{Reason: "it cannot be read: " + err.Error()}
		}
		if err != nil || path == start && d.IsDir() {
			return err
		}
		isCourse := func(dir string) bool { return outfile.Same(dir, path) }
		if d.IsDir() && (isLitter(d.Name()) || isEnvironment(path) || slices.ContainsFunc(course, isCourse)) {
			return filepath.SkipDir
		}
		if d.Type().IsRegular() && !isLitter(d.Name()) {
			files = append(files, path)
		}
		return nil
	})
	return files, err
}

// isEnvironment reports whether dir holds installed packages, under any name.
func isEnvironment(dir string) bool {
	_, noVenv := os.Lstat(filepath.Join(dir, "pyvenv.cfg"))
	_, noConda := os.Lstat(filepath.Join(dir, "conda-meta"))
	return noVenv == nil || noConda == nil || filepath.Base(dir) == "node_modules" || filepath.Base(dir) == "venv"
}
