package build

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/nimarena/nimarena/internal/disk"
)

// A student works in a folder that has the course's files, and may hand in only their own.
// So where a bot lacks a file beside it, the included file of that name stands in for it.

// foundOnPath has the extensions of files that need no stand-in, because their languages
// look in the included folders themselves.
var foundOnPath = []string{".py", ".java", ".class", ".jar"}

// mayHaveStandIns reports whether there are included files, and a private copy to put them in.
func (j *Job) mayHaveStandIns() bool { return j.Private && len(j.Include) > 0 }

// standIn returns the included file that stands in for path, or "" if none does.
func (j *Job) standIn(path string) string {
	if !j.mayHaveStandIns() || slices.Contains(foundOnPath, filepath.Ext(path)) {
		return ""
	}

	relative, err := filepath.Rel(filepath.Dir(j.Path), path)
	if err != nil || !filepath.IsLocal(relative) {
		return ""
	}
	if _, err := os.Lstat(path); err == nil {
		return "" // The bot has its own.
	}

	for _, dir := range j.Include {
		original := filepath.Join(dir, relative)
		info, err := os.Stat(original)
		isPlainFile := err == nil && info.Mode().IsRegular() && disk.Resolve(original) == original
		if isPlainFile && !j.BelongsToOtherBot(original) {
			return original
		}
	}
	return ""
}

// StandIns returns the paths beside the bot, with that extension, for which an included file stands in.
func (j *Job) StandIns(extension string) (paths []string) {
	for _, dir := range j.Include {
		for _, original := range j.Neighbours(dir, extension) {
			path := filepath.Join(filepath.Dir(j.Path), filepath.Base(original))
			if j.standIn(path) == original {
				paths = append(paths, path)
			}
		}
	}
	return paths
}

// namedStandIns returns the data files that the bot names, and for which an included file stands in.
func (j *Job) namedStandIns() (paths []string) {
	if !j.mayHaveStandIns() {
		return nil
	}

	for _, name := range j.namedPaths() {
		path := filepath.Join(filepath.Dir(j.Path), filepath.FromSlash(name))
		if !slices.Contains(paths, path) && j.standIn(path) != "" {
			paths = append(paths, path)
		}
	}
	return paths
}
