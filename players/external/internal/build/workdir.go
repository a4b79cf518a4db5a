package build

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/internal/disk"
)

// levelsUp is how far above a lone file its author's working folder is looked for.
const levelsUp = 3

// pathLiteral matches a string in any of the languages that could be a relative path.
var pathLiteral = regexp.MustCompile(`["'\x60]([\pL\pN_.][^"'\x60\n*?<>|:]{0,200}?)\\?["'\x60]`)

// ChooseWorkDir settles where the bot runs: in its own folder, unless more of
// the files that it names are found from one above, such as a project's root.
func (j *Job) ChooseWorkDir() {
	dirs := j.Dirs()
	if j.Folder == "" && j.Sandbox == nil && len(j.Others) == 0 {
		for range levelsUp {
			dirs = append(dirs, filepath.Dir(dirs[len(dirs)-1]))
		}
	}
	names := j.namedPaths()
	most := -1
	for _, dir := range dirs {
		found := len(j.existing(dir, names))
		if found > most {
			j.WorkDir = dir
			most = found
		}
	}
}

// namedPaths returns the strings in the sources that could name data files.
// Neighbouring strings are also joined, as os.path.join would join them.
func (j *Job) namedPaths() (names []string) {
	const most = 5000
	for _, path := range j.Sources.Paths() {
		previous := ""
		for _, m := range pathLiteral.FindAllStringSubmatch(j.Text(path), most) {
			name := strings.ReplaceAll(m[1], `\`, "/")
			if strings.Contains(strings.Trim(name, "./"), ".") {
				names = append(names, name, previous+"/"+name)
			} else if strings.Contains(strings.Trim(name, "./"), "/") {
				names = append(names, name)
			}
			previous = name
		}
	}
	return names[:min(len(names), most)]
}

// existing returns the files of the bot's that names lead to from dir.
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

// dataBeside returns the files beside the bot and in its working folder, less the sources in its language.
func (j *Job) dataBeside() (paths []string) {
	for _, dir := range []string{filepath.Dir(j.Path), j.WorkDir} {
		entries, _ := os.ReadDir(dir) // what is missing shows when it is needed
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
