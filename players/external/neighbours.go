package external

import (
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

const (
	mostFiles    = 2000
	mostFileSize = 64 << 20
)

func readFile(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, mostFileSize+1))
	if len(data) > mostFileSize {
		return nil, fmt.Errorf("%s is over %d MB", path, mostFileSize>>20)
	}
	return data, err
}

// sources returns, by path, the bot's file and those that it leads to. The
// refs function proposes paths, of which most need not exist. In a sandbox,
// links are not followed, since they could lead anywhere.
func (j *job) sources(refs func(path string, source []byte) []string) (files, error) {
	found, seen := files{}, map[string]bool{j.Path: true}
	for queue := []string{j.Path}; len(queue) > 0 && len(found) < mostFiles; queue = queue[1:] {
		data, err := readFile(queue[0])
		if err != nil {
			return nil, j.fail("cannot be read", err.Error())
		}
		found[queue[0]] = data
		for _, path := range refs(queue[0], data) {
			if seen[path] {
				continue
			}
			seen[path] = true
			if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && !j.foreign(path) && (j.sandbox == nil || resolve(path) == path) {
				queue = append(queue, path)
			}
		}
	}
	return found, nil
}

// identity hashes sources so that moving or renaming the bot changes nothing.
func identity(sources files) string {
	var contents []string
	for _, data := range sources {
		contents = append(contents, string(data))
	}
	slices.Sort(contents)
	return files{}.digest(contents...)
}

func (f files) paths() []string { return slices.Sorted(maps.Keys(f)) }

// included calls visit for each file of the included folders with one of the extensions.
func (j *job) included(extensions []string, visit func(path, relative string, data []byte)) error {
	n := 0
	for _, dir := range j.options.Include {
		err := filepath.WalkDir(dir, func(path string, d fs.DirEntry, err error) error {
			if err != nil || path == dir {
				return err
			}
			if skip := d.Name()[0] == '.' || j.foreign(path); skip && d.IsDir() {
				return filepath.SkipDir
			} else if skip || d.IsDir() || !slices.Contains(extensions, filepath.Ext(path)) {
				return nil
			}
			if n++; n > mostFiles {
				return fmt.Errorf("it has over %d files", mostFiles)
			}
			data, err := readFile(path)
			if err == nil {
				visit(path, filepath.ToSlash(path[len(dir)+1:]), data)
			}
			return err
		})
		if err != nil {
			return fmt.Errorf("including %s: %w", dir, err)
		}
	}
	return nil
}
