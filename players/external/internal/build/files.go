package build

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

// Files are contents by path, with slashes.
type Files map[string][]byte

// FilesOf returns the files in one folder of a file system, by their base names.
func FilesOf(fsys fs.FS, dir string) (Files, error) {
	entries, err := fs.ReadDir(fsys, dir)
	if err != nil {
		return nil, err
	}
	files := Files{}
	for _, entry := range entries {
		files[entry.Name()], err = fs.ReadFile(fsys, dir+"/"+entry.Name())
		if err != nil {
			return nil, err
		}
	}
	return files, nil
}

// Paths returns the paths, sorted.
func (f Files) Paths() []string { return slices.Sorted(maps.Keys(f)) }

// Digest is a hash of the names and contents, and of whatever else is given.
func (f Files) Digest(also ...string) string {
	h := sha256.New()
	fmt.Fprintf(h, "%q", also)
	for _, name := range f.Paths() {
		fmt.Fprintf(h, "%q %d %s", name, len(f[name]), f[name])
	}
	return fmt.Sprintf("%.12x", h.Sum(nil))
}

// Identity is a hash of the contents alone, so moving or renaming a bot does
// not change it. Records hold it, so it must stay as it is.
func (f Files) Identity() string {
	var contents []string
	for _, data := range f {
		contents = append(contents, string(data))
	}
	slices.Sort(contents)
	return Files{}.Digest(contents...)
}

// Write saves the files below dir.
func (f Files) Write(dir string) error {
	for name, data := range f {
		path := filepath.Join(dir, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			return err
		}
		if err := os.WriteFile(path, data, 0o600); err != nil {
			return err
		}
	}
	return nil
}
