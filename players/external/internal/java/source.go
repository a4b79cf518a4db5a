package java

import (
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/players/external/internal/build"
)

var (
	dottedName  = regexp.MustCompile(`[\pL_$][\pL\pN_$]*(?:\.[\pL_$][\pL\pN_$]*)*`)
	notCode     = regexp.MustCompile(`(?s)//[^\n]*|/\*.*?\*/|""".*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'`)
	packageLine = regexp.MustCompile(`\bpackage\s+(` + dottedName.String() + `)\s*;`)
	starImport  = regexp.MustCompile(`\bimport\s+(` + dottedName.String() + `)\.\*`)
	identifier  = regexp.MustCompile(`^[\pL_$][\pL\pN_$]*$`)
	token       = regexp.MustCompile(`[{}]|\bpublic\b|\bvoid\s+main\b|` +
		`\b(?:class|interface|enum|record)\s+([\pL_$][\pL\pN_$]*)`)
)

// A file is what we need to know about a source in order to compile it, whatever its name is.
type file struct {
	text    string
	code    string // the text, with its comments and literals replaced by spaces
	pkg     string
	classes []class // the top-level classes, the public one first
	compact bool    // whether its methods are outside any class, as Java 25 allows
}

type class struct {
	name string
	end  int // where its closing brace is, or 0
}

// parse finds a source's package and its top-level classes.
func parse(text string) file {
	blank := func(s string) string { return strings.Repeat(" ", len(s)) }
	f := file{text: text, code: notCode.ReplaceAllStringFunc(text, blank)}
	m := packageLine.FindStringSubmatch(f.code)
	if m != nil {
		f.pkg = m[1]
	}

	depth := 0      // how many braces are open
	open := -1      // the index of the class whose body we are in
	public := false // whether the next class is public
	for _, at := range token.FindAllStringSubmatchIndex(f.code, -1) {
		switch word := f.code[at[0]:at[1]]; {
		case word == "{":
			depth++
			public = false
		case word == "}":
			depth--
			if depth == 0 && open >= 0 {
				f.classes[open].end = at[0]
			}
		case depth > 0: // the word is inside a class
		case word == "public":
			public = true
		case strings.HasPrefix(word, "void"):
			f.compact = true
			f.classes = nil // they are all inside the implicit one
			return f
		default:
			open = len(f.classes)
			if public {
				open = 0
			}
			f.classes = slices.Insert(f.classes, open, class{name: f.code[at[2]:at[3]]})
		}
	}
	return f
}

// implicitClass returns the class of a compact file, which is named after the file.
func implicitClass(path, text string) class {
	name := build.Stem(path)
	if !identifier.MatchString(name) {
		name = "CompactBot"
	}
	return class{name: name, end: len(text)}
}

// compiledFile describes a class file by its path below the class path.
func compiledFile(relative string) file {
	dir, name := path.Split(relative)
	pkg := strings.ReplaceAll(strings.TrimSuffix(dir, "/"), "/", ".")
	return file{pkg: pkg, classes: []class{{name: build.Stem(name)}}}
}

// fullName returns the name of one of the file's classes, with its package.
func (f file) fullName(c class) string { return strings.TrimPrefix(f.pkg+"."+c.name, ".") }

// declares reports whether the file has a top-level class of that name.
func (f file) declares(name string) bool {
	return slices.ContainsFunc(f.classes, func(c class) bool { return c.name == name })
}

// withoutPackage returns the source with spaces in place of its package line, and of any imports
// from that package. No line number changes.
func (f file) withoutPackage() string {
	name := regexp.QuoteMeta(f.pkg)
	statement := regexp.MustCompile(`\b(?:package\s+` + name + `|import\s+` + name + `\.[^.;]+)\s*;`)

	text := []byte(f.text)
	for _, at := range statement.FindAllStringIndex(f.code, -1) {
		for i := at[0]; i < at[1]; i++ {
			if text[i] != '\n' {
				text[i] = ' '
			}
		}
	}
	return string(text)
}

// place returns where the compiler expects the file, below the source root.
func (f file) place(name string) string {
	if len(f.classes) > 0 {
		name = f.classes[0].name
	}
	return path.Join(strings.ReplaceAll(f.pkg, ".", "/"), name+".java")
}

func toPath(dotted string) string { return filepath.FromSlash(strings.ReplaceAll(dotted, ".", "/")) }

// sourceRoot returns the folder that the file's package starts from, if it is saved at that path.
func (f file) sourceRoot(path string) string {
	return strings.TrimSuffix(filepath.Dir(path), string(filepath.Separator)+toPath(f.pkg))
}

// references returns the files that could declare the classes which a source or the call names.
func references(job *build.Job, path string) (paths []string) {
	f := parse(job.Text(path))
	root := f.sourceRoot(path)
	dirs := []string{filepath.Dir(path)}
	for _, m := range starImport.FindAllStringSubmatch(f.code, -1) {
		dirs = append(dirs, filepath.Join(root, toPath(m[1])))
	}

	if job.Overlay[path] != nil && f.pkg == "" && job.Folder != "" {
		dirs = append(dirs, job.Dirs()...) // an adapter may lie inside a package that it imports
	}

	names := dottedName.FindAllString(f.code+" "+strings.Join(job.Calls, " "), -1)
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		qualified := root
		for part := range strings.SplitSeq(name, ".") {
			qualified = filepath.Join(qualified, part)
			paths = append(paths, qualified+".java")
			for _, dir := range dirs {
				paths = append(paths, filepath.Join(dir, part+".java"))
			}
		}
	}
	return paths
}
