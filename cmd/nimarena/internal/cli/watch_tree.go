package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/fsnotify/fsnotify"

	"github.com/nimarena/nimarena/internal/disk"
)

// maxFolders bounds the folders that are watched below one input, which may be a home folder.
const maxFolders = 1000

// A watchedTree watches the folders of some inputs. It watches folders and
// not files, since many editors save by replacing the file.
type watchedTree struct {
	events *fsnotify.Watcher
	inputs map[string]fs.FileInfo // nil for one that is not there
}

// watch adds the folders that the inputs have now.
func (t *watchedTree) watch(inputs []string) error {
	t.inputs = map[string]fs.FileInfo{}
	var tops []string
	for _, path := range resolveAll(inputs) {
		info, err := os.Stat(path)
		switch {
		case err != nil:
			t.inputs[path] = nil
		case info.IsDir():
			t.inputs[path] = info
			tops = append(tops, path)
		default:
			t.inputs[path] = info
			tops = append(tops, filepath.Dir(path))
		}
	}

	slices.Sort(tops)
	for _, top := range slices.Compact(tops) {
		if err := t.addBelow(top); err != nil {
			return err
		}
	}
	return nil
}

// addBelow watches a folder and those below it, the least deep first.
func (t *watchedTree) addBelow(top string) error {
	dirs := []string{top}
	for i := 0; i < min(len(dirs), maxFolders); i++ {
		err := t.events.Add(dirs[i])
		if errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrPermission) {
			continue // The job cannot read it either.
		}
		if err != nil {
			return fmt.Errorf("cannot watch %s: %w", dirs[i], err)
		}

		entries, _ := os.ReadDir(dirs[i]) // The folder may be gone by now.
		for _, entry := range entries {
			path := filepath.Join(dirs[i], entry.Name())
			if entry.IsDir() && !disk.IsJunk(entry.Name()) && !disk.IsEnvironment(path) {
				dirs = append(dirs, path)
			}
		}
	}
	return nil
}

// replacedInput returns an input that has come, gone or been replaced since the last look, or else "".
func (t *watchedTree) replacedInput() string {
	for path, before := range t.inputs {
		now, _ := os.Stat(path) // The result is nil if nothing is there.
		stillMissing := before == nil && now == nil
		if !stillMissing && !os.SameFile(before, now) {
			t.inputs[path] = now
			return path
		}
	}
	return ""
}

// resolveAll returns the absolute form of each path that is not empty.
func resolveAll(paths []string) (resolved []string) {
	for _, path := range paths {
		if path != "" {
			resolved = append(resolved, disk.Resolve(path))
		}
	}
	return resolved
}
