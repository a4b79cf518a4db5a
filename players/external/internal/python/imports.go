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
	// importLine matches an import statement. Its groups are the module after "from", if any,
	// and the names after "import".
	importLine = regexp.MustCompile(`(?m)(?:^|[;:])[ \t]*(?:from[ \t]+(\S+)[ \t]+)?import[ \t]+(\([^)]*|.*)`)

	// dottedName matches a name such as rules or src.ai.rules.
	dottedName = regexp.MustCompile(`[\pL_$][\pL\pN_$]*(?:\.[\pL_$][\pL\pN_$]*)*`)

	// relativeImport matches the start of "from ..ai import rules". Its group is the leading dots.
	relativeImport = regexp.MustCompile(`(?m)^\s*from\s+(\.+)`)
)

// An importedName is one name in an import statement.
type importedName struct {
	from string // what follows "from", with its leading dots; empty in a plain import
	name string // empty if the import is of the "from" module itself
}

// importsIn returns every name in a source's import statements that could be a module.
// It may return too many, such as a function's name, but those match no file.
func importsIn(job *build.Job, path string) (all []importedName) {
	for _, m := range importLine.FindAllStringSubmatch(code(path, job.Text(path)), -1) {
		from, names := m[1], m[2]
		for _, name := range dottedName.FindAllString(names, -1) {
			all = append(all, importedName{from: from, name: name})
		}
		all = append(all, importedName{from: from})
	}
	return all
}

// packageParent returns the folder above the bot's outermost package, or else the bot's own folder.
func packageParent(job *build.Job) string {
	// An import can show that a folder is a package, even where there is no __init__.py.
	// levels counts such folders, from the bot's own upwards. "from .. import x" shows two.
	levels := 0
	if importsThroughFolder(job) {
		levels = 1
	}

	for _, m := range relativeImport.FindAllStringSubmatch(code(job.Path, job.Text(job.Path)), -1) {
		levels = max(levels, min(len(m[1]), len(job.Dirs())))
	}

	// Go up for as long as the folder is a package. A package's name cannot have a dot in it.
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

		for _, imported := range importsIn(job, path) {
			parts := strings.Split(strings.TrimPrefix(imported.from+"."+imported.name, "."), ".")
			startsWithFolder := len(parts) > 1 && parts[0] == folder
			if startsWithFolder && job.Owns(filepath.Join(dir, parts[1]+".py")) {
				// If there is a file ai.py in the folder ai, the import means that file instead.
				return !job.Owns(filepath.Join(dir, folder+".py"))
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
func roots(job *build.Job) []string {
	all := job.Dirs()
	parent := packageParent(job)
	if !slices.Contains(all, parent) {
		all = append(all, parent)
	}
	return all
}

// references returns the files that a module's import statements could mean.
func references(job *build.Job, path string) (paths []string) {
	parent := packageParent(job)
	if name := moduleName(job); path == job.Path && strings.Contains(name, ".") {
		paths = moduleFiles(parent, name) // Python first imports the packages that the bot is in.
	}

	// An absolute import may start from any root. A relative one starts a folder higher for each dot.
	absolute := roots(job)
	for _, imported := range importsIn(job, path) {
		from := strings.TrimLeft(imported.from, ".")
		starts := absolute
		if dots := len(imported.from) - len(from); dots > 0 {
			starts = []string{filepath.Join(path, strings.Repeat("../", dots))}
		}

		for _, root := range starts {
			paths = append(paths, moduleFiles(root, from+"."+imported.name)...)
		}
	}

	// A file is the bot's only if it is in the bot's folder, or in the bot's outermost package.
	top := job.TopDir()
	for !disk.Inside(parent, top) && filepath.Dir(top) != parent {
		top = filepath.Dir(top)
	}
	return slices.DeleteFunc(paths, func(file string) bool { return !disk.Inside(file, top) })
}

// moduleFiles returns the files below root that importing a dotted name could run.
func moduleFiles(root, name string) (paths []string) {
	module := root
	for part := range strings.FieldsFuncSeq(name, func(r rune) bool { return r == '.' }) {
		module = filepath.Join(module, part)
		paths = append(paths, module+".py", module+".ipynb", filepath.Join(module, "__init__.py"))
	}
	return paths
}

// ownModules returns the bot's top-level modules that take priority over installed ones.
//
// Two kinds of file beside the bot are left out. Python finds them only if no installed module has
// their name:
//   - a file that the bot does not import;
//   - another bot that has the name of a standard module, such as random.py, if this bot was given
//     as a single file rather than as a folder.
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

			if path == job.Path {
				continue
			}

			name := build.Stem(first)
			hidesStandardModule := job.Folder == "" && python.hasModule(name)
			isOtherBot := hidesStandardModule && job.IsBot(path)
			if !isOtherBot {
				names = append(names, name)
			}
		}
	}
	return names
}
