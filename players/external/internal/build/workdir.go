package build

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/internal/disk"
)

// levelsUp is how many folders above a lone file are considered as its working folder.
const levelsUp = 3

// pathLiteral matches a string in any of the languages that could be a relative path.
var pathLiteral = regexp.MustCompile(`["'\x60]([\pL\pN_.][^"'\x60\n*?<>|:]{0,200}?)\\?["'\x60]`)

// ChooseWorkDir sets WorkDir to the bot's own folder. If more of the files that the bot names are
// found from a folder above, such as a project's root, it chooses that folder instead.
func (j *Job) ChooseWorkDir() {
	dirs := j.Dirs()
	if j.Folder == "" && j.Sandbox == nil && len(j.Others) == 0 {
		for range levelsUp {
			dirs = append(dirs, filepath.Dir(dirs[len(dirs)-1]))
		}
	}

	names := j.namedPaths()
	maxFound := -1
	for _, dir := range dirs {
		found := len(j.existing(dir, names))
		if found > maxFound {
			j.WorkDir = dir
			maxFound = found
		}
	}
}

// namedPaths returns the strings in the sources that could name data files.
// Neighbouring strings are also joined, as os.path.join would join them.
func (j *Job) namedPaths() (names []string) {
	const maxNames = 5000
	for _, path := range j.Sources.Paths() {
		previous := ""
		for _, m := range pathLiteral.FindAllStringSubmatch(j.Text(path), maxNames) {
			name := strings.ReplaceAll(m[1], `\`, "/")
			inner := strings.Trim(name, "./")
			hasExtension, hasFolder := strings.Contains(inner, "."), strings.Contains(inner, "/")
			if hasExtension {
				names = append(names, name, previous+"/"+name)
			} else if hasFolder {
				names = append(names, name)
			}
			previous = name
		}
	}
	return names[:min(len(names), maxNames)]
}

// existing takes each name as a path from dir, and returns those that are files of the bot's.
func (j *Job) existing(dir string, names []string) (paths []string) {
	seen := map[string]bool{}
	for _, name := range names {
		path := filepath.Join(dir, filepath.FromSlash(name))
		if !seen[path] && j.Owns(path) {
			paths = append(paths, path)
		}
		seen[path] = true
	}
	return paths
}

// KnownFiles returns the sources, the data files that they name, and the other folders that went into the build.
func (j *Job) KnownFiles() []string {
	if j.WorkDir == "" {
		return j.Sources.Paths() // a program that is ready to run has no text to search
	}
	return slices.Concat(j.Sources.Paths(), j.existing(j.WorkDir, j.namedPaths()), j.reads)
}

// dataBeside returns the files beside the bot and in its working folder, except the sources in its
// language.
func (j *Job) dataBeside() (paths []string) {
	for _, dir := range []string{filepath.Dir(j.Path), j.WorkDir} {
		entries, _ := os.ReadDir(dir) // a missing file is reported when it is needed
		for _, entry := range entries {
			path := filepath.Join(dir, entry.Name())
			if j.Owns(path) && filepath.Ext(path) != filepath.Ext(j.Path) && !disk.IsJunk(entry.Name()) {
				paths = append(paths, path)
			}
		}
	}
	return paths
}

// DataHint returns advice if an error names a file that the sandbox hides from a lone bot.
func (j *Job) DataHint(message string) string {
	if j.Sandbox == nil || j.Folder != "" {
		return ""
	}

	for _, path := range j.existing(j.WorkDir, j.namedPaths()) {
		if j.Sources[path] == nil && strings.Contains(message, filepath.Base(path)) {
			return "In the sandbox, a bot that is given as one file cannot see " + filepath.Base(path) +
				". Give the bot's folder instead."
		}
	}
	return ""
}
