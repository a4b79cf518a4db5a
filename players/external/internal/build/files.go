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

// Files maps the path of each file, written with slashes, to its contents.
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

// Digest returns a hash of the files' names and contents, and of the strings in also.
func (f Files) Digest(also ...string) string {
	h := sha256.New()
	fmt.Fprintf(h, "%q", also)
	for _, name := range f.Paths() {
		fmt.Fprintf(h, "%q %d %s", name, len(f[name]), f[name])
	}
	return fmt.Sprintf("%.12x", h.Sum(nil))
}

// Identity returns a hash of the contents alone, so moving or renaming a bot does not change it.
// Records of games store it, so the way it is computed must never change.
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
