package external

import (
	"bytes"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/nimarena/nimarena/internal/textfile"
)

var (
	javaNoise   = regexp.MustCompile(`(?s)//[^\n]*|/\*.*?\*/|""".*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'`)
	javaPackage = regexp.MustCompile(`\bpackage\s+(` + dottedName.String() + `)\s*;`)
	javaImport  = regexp.MustCompile(`\bimport\s+(` + dottedName.String() + `)\.\*`)
	javaToken   = regexp.MustCompile(`[{}]|\bpublic\b|\b(?:class|interface|enum|record)\s+([\pL_$][\pL\pN_$]*)`)
)

// A javaFile is as much of a source file as is needed to compile it, whatever it is called.
type javaFile struct {
	text    []byte // in UTF-8
	code    string // without comments and literals
	pkg     string
	classes []string // at the top level, the public one first
}

func parseJava(data []byte) javaFile {
	text, _ := textfile.ReadAll(bytes.NewReader(data)) // reading memory cannot fail
	if !utf8.Valid(text) {
		// An editor's legacy encoding; as Latin-1, it at least compiles.
		runes := make([]rune, len(text))
		for i, b := range text {
			runes[i] = rune(b)
		}
		text = []byte(string(runes))
	}
	f := javaFile{text: text, code: javaNoise.ReplaceAllString(string(text), " ")}
	if m := javaPackage.FindStringSubmatch(f.code); m != nil {
		f.pkg = m[1]
	}
	depth, public := 0, false
	for _, m := range javaToken.FindAllStringSubmatch(f.code, -1) {
		switch {
		case m[0] == "{":
			depth, public = depth+1, false
		case m[0] == "}":
			depth--
		case depth > 0:
		case m[0] == "public":
			public = true
		case public:
			f.classes = append([]string{m[1]}, f.classes...)
		default:
			f.classes = append(f.classes, m[1])
		}
	}
	return f
}

// place returns where the compiler expects the file, below the source root.
func (f javaFile) place(name string) string {
	if len(f.classes) > 0 {
		name = f.classes[0]
	}
	return path.Join(strings.ReplaceAll(f.pkg, ".", "/"), name+".java")
}

// javaReferences proposes the files of the classes that a source names.
func javaReferences(file string, data []byte) (paths []string) {
	f, dir := parseJava(data), filepath.Dir(file)
	toPath := func(name string) string { return filepath.FromSlash(strings.ReplaceAll(name, ".", "/")) }
	root := strings.TrimSuffix(dir, string(filepath.Separator)+toPath(f.pkg))
	dirs := []string{dir}
	for _, m := range javaImport.FindAllStringSubmatch(f.code, -1) {
		dirs = append(dirs, filepath.Join(root, toPath(m[1])))
	}
	seen := map[string]bool{}
	for _, name := range dottedName.FindAllString(f.code, -1) {
		if seen[name] {
			continue
		}
		seen[name] = true
		qualified := root
		for part := range strings.SplitSeq(name, ".") {
			qualified = filepath.Join(qualified, part)
			paths = append(paths, qualified+".java")
			for _, d := range dirs {
				paths = append(paths, filepath.Join(d, part+".java"))
			}
		}
	}
	return paths
}
