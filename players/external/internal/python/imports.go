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
func packageParent(j *build.Job) string {
	// An import can show that a folder is a package, even where there is no __init__.py.
	levels := 0
	if importsThroughFolder(j) {
		levels = 1
	}
	for _, m := range relativeImport.FindAllStringSubmatch(code(j.Path, j.Text(j.Path)), -1) {
		levels = max(levels, min(len(m[1]), len(j.Dirs())))
	}
	dir := filepath.Dir(j.Path)
	for dir != filepath.Dir(dir) && !strings.Contains(filepath.Base(dir), ".") {
		inReach := j.Folder == "" || disk.Inside(dir, j.Folder)
		isPackage := levels > 0 || j.Owns(filepath.Join(dir, "__init__.py"))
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
func importsThroughFolder(j *build.Job) bool {
	dir := filepath.Dir(j.Path)
	folder := filepath.Base(dir)
	for path := range j.Sources {
		if filepath.Dir(path) != dir || !strings.Contains(j.Text(path), folder) {
			continue
		}
		for _, m := range importLine.FindAllStringSubmatch(code(path, j.Text(path)), -1) {
			for _, name := range append(dottedName.FindAllString(m[2], -1), "") {
				parts := strings.Split(strings.TrimPrefix(m[1]+"."+name, "."), ".")
				if len(parts) > 1 && parts[0] == folder && j.Owns(filepath.Join(dir, parts[1]+".py")) {
					return !j.Owns(filepath.Join(dir, folder+".py")) // that file would be what the name means
				}
			}
		}
	}
	return false
}

// moduleName returns the bot's dotted name if it uses relative imports, and otherwise its plain one.
// A script that merely lies in a package does not run that package's __init__.py.
func moduleName(j *build.Job) string {
	name := strings.ReplaceAll(build.Stem(j.Path), ".", "_")
	if !relativeImport.MatchString(code(j.Path, j.Text(j.Path))) {
		return name
	}
	parent := packageParent(j)
	for dir := filepath.Dir(j.Path); dir != parent; dir = filepath.Dir(dir) {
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

// references proposes the files that a module's import statements could mean.
func references(j *build.Job, path string) (paths []string) {
	dirs := j.Dirs()
	top := dirs[len(dirs)-1]
	parent := packageParent(j)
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
	if path == j.Path && strings.Contains(moduleName(j), ".") {
		propose(parent, moduleName(j))
	}
	absolute := roots(j)
	for _, m := range importLine.FindAllStringSubmatch(code(path, j.Text(path)), -1) {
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

// ownModules returns the top-level modules of the bot's own that win over installed ones. A neighbour
// that it does not import is found only when nothing else has its name, and so is a
// lone file's neighbour that is another bot with the name of a standard module.
func ownModules(j *build.Job, python interpreter) (names []string) {
	for _, root := range roots(j) {
		for path := range j.Sources {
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
			hidesStandardModule := j.Folder == "" && python.hasModule(name)
			if path != j.Path && (!hidesStandardModule || !j.IsBot(path)) {
				names = append(names, name)
			}
		}
	}
	return names
}
