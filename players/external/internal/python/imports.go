package python

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/internal/disk"
	"github.com/nimarena/nimarena/players/external/internal/build"
)

var (
	importLine     = regexp.MustCompile(`(?m)(?:^|[;:])[ \t]*(?:from[ \t]+(\S+)[ \t]+)?import[ \t]+(\([^)]*|.*)`)
	dottedName     = regexp.MustCompile(`[\pL_$][\pL\pN_$]*(?:\.[\pL_$][\pL\pN_$]*)*`)
	relativeImport = regexp.MustCompile(`(?m)^\s*from\s+(\.+)`)
)

// packageParent returns the folder above the bot's outermost package, or else the bot's own folder.
func packageParent(job *build.Job) string {
	// An import can show that a folder is a package, even where there is no __init__.py.
	levels := 0
	if importsThroughFolder(job) {
		levels = 1
	}

	for _, m := range relativeImport.FindAllStringSubmatch(code(job.Path, job.Text(job.Path)), -1) {
		levels = max(levels, min(len(m[1]), len(job.Dirs())))
	}

	dir := filepath.Dir(job.Path)
	for dir != filepath.Dir(dir) && !strings.Contains(filepath.Base(dir), ".") {
		inReach := job.Folder == "" || disk.Inside(dir, job.Folder)
		isPackage := levels > 0 || job.Owns(filepath.Join(dir, "__init__.py"))
		if !inReach || !isPackage {
			break
		}
		dir = filepath.Dir(dir)
		levels--
	}
	return dir
}

// importsThroughFolder reports whether a file beside the bot names their folder in order to
// import a neighbour, as "from ai import rules" does in the folder ai.
func importsThroughFolder(job *build.Job) bool {
	dir := filepath.Dir(job.Path)
	folder := filepath.Base(dir)
	for path := range job.Sources {
		if filepath.Dir(path) != dir || !strings.Contains(job.Text(path), folder) {
			continue
		}

		for _, m := range importLine.FindAllStringSubmatch(code(path, job.Text(path)), -1) {
			for _, name := range append(dottedName.FindAllString(m[2], -1), "") {
				parts := strings.Split(strings.TrimPrefix(m[1]+"."+name, "."), ".")
				if len(parts) > 1 && parts[0] == folder && job.Owns(filepath.Join(dir, parts[1]+".py")) {
					return !job.Owns(filepath.Join(dir, folder+".py")) // that file would be what the name means
				}
			}
		}
	}
	return false
}

// moduleName returns the bot's full dotted name if it uses relative imports, and otherwise its
// plain name. With a plain name, a script that only happens to be in a package does not run that
// package's __init__.py.
func moduleName(job *build.Job) string {
	name := strings.ReplaceAll(build.Stem(job.Path), ".", "_")
	if !relativeImport.MatchString(code(job.Path, job.Text(job.Path))) {
		return name
	}
	parent := packageParent(job)
	for dir := filepath.Dir(job.Path); dir != parent; dir = filepath.Dir(dir) {
		name = filepath.Base(dir) + "." + name
	}
	return name
}

// roots returns the folders that the bot's absolute imports may start from.
func roots(j *build.Job) []string {
	all := j.Dirs()
	parent := packageParent(j)
	if !slices.Contains(all, parent) {
		all = append(all, parent)
	}
	return all
}

// references returns the files that a module's import statements could mean.
func references(job *build.Job, path string) (paths []string) {
	dirs := job.Dirs()
	top := dirs[len(dirs)-1]
	parent := packageParent(job)
	for !disk.Inside(parent, top) && filepath.Dir(top) != parent {
		top = filepath.Dir(top)
	}

	propose := func(root, name string) {
		module := root
		for part := range strings.FieldsFuncSeq(name, func(r rune) bool { return r == '.' }) {
			module = filepath.Join(module, part)
			for _, file := range []string{module + ".py", module + ".ipynb", filepath.Join(module, "__init__.py")} {
				if disk.Inside(file, top) {
					paths = append(paths, file)
				}
			}
		}
	}

	if path == job.Path && strings.Contains(moduleName(job), ".") {
		propose(parent, moduleName(job))
	}

	absolute := roots(job)
	for _, m := range importLine.FindAllStringSubmatch(code(path, job.Text(path)), -1) {
		from := strings.TrimLeft(m[1], ".")
		starts := absolute
		if len(from) < len(m[1]) {
			starts = []string{filepath.Join(path, strings.Repeat("../", len(m[1])-len(from)))}
		}

		for _, name := range append(dottedName.FindAllString(m[2], -1), "") {
			for _, root := range starts {
				propose(root, from+"."+name)
			}
		}
	}
	return paths
}

// ownModules returns the bot's top-level modules that take priority over installed ones.
//
// Two kinds of file beside the bot are left out, and are found only if no installed module has
// their name. One is a file that the bot does not import. The other is another bot with the name of
// a standard module, such as random.py, beside a lone file.
func ownModules(job *build.Job, python interpreter) (names []string) {
	for _, root := range roots(job) {
		for path := range job.Sources {
			relative, err := filepath.Rel(root, path)
			if err != nil || !filepath.IsLocal(relative) {
				continue
			}

			first, _, inPackage := strings.Cut(filepath.ToSlash(relative), "/")
			if inPackage {
				names = append(names, first)
				continue
			}

			name := build.Stem(first)
			hidesStandardModule := job.Folder == "" && python.hasModule(name)
			if path == job.Path {
				continue
			}
			if isOtherBot := hidesStandardModule && job.IsBot(path); !isOtherBot {
				names = append(names, name)
			}
		}
	}
	return names
}
