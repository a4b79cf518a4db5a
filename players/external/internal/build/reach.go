package build

import (
	"archive/zip"
	"bytes"
	"cmp"
	"io"
	"io/fs"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/internal/disk"
)

// Words is the set of identifiers in some code.
type Words map[string]bool

var word = regexp.MustCompile(`[\pL_][\pL\pN_]*`)

// WordsOf returns the words of some code, those in its strings included.
func WordsOf(code string) Words {
	words := Words{}
	for _, w := range word.FindAllString(code, -1) {
		words[w] = true
	}
	return words
}

// hasLastOf reports whether the last part of a name such as java.util.Random is among the words.
func (w Words) hasLastOf(name string) bool {
	parts := word.FindAllString(name, -1)
	return len(parts) > 0 && w[parts[len(parts)-1]]
}

func (w Words) hasAny(words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return w[word] })
}

// Code maps the path of each file to its code, without comments. A Java class file is kept as it
// is, because the names that it uses are plain text inside it.
type Code map[string]string

// OtherCode returns the code that the bot could call besides its own sources. That is the
// language's code in the included folders, and in the rest of the bot's Folder.
func (j *Job) OtherCode(lang *Language, own []string) (Code, error) {
	code := Code{}
	add := func(path, _ string, data []byte) {
		switch filepath.Ext(path) {
		case ".jar":
			code.addJar(path, data)
		case ".class":
			code[path] = string(data)
		default:
			code[path] = lang.WithoutComments(path, data)
		}
	}

	if j.Folder != "" {
		// What cannot be read here cannot be called either.
		_ = filepath.WalkDir(j.Folder, func(path string, d fs.DirEntry, err error) error {
			if err == nil && d.IsDir() && disk.IsEnvironment(path) {
				return filepath.SkipDir
			}
			if err == nil && lang.Has(path) && j.Owns(path) && len(code) < maxFiles {
				data, _ := j.Read(path)
				add(path, "", data)
			}
			return nil
		})
	}

	for path, data := range j.Sources {
		add(path, "", data)
	}

	extensions := lang.Extensions
	if lang.Has("A.java") {
		extensions = []string{".java", ".class", ".jar"}
	}

	err := j.WalkIncluded(extensions, add)
	maps.DeleteFunc(code, func(path, _ string) bool { return slices.Contains(own, path) })
	return code, err
}

// addJar adds each class file in a jar.
func (c Code) addJar(path string, data []byte) {
	jar, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return // the compiler has reported it, if it is needed
	}

	for _, entry := range jar.File {
		if f, err := entry.Open(); err == nil && filepath.Ext(entry.Name) == ".class" {
			class, _ := io.ReadAll(io.LimitReader(f, maxFileSize))
			c[filepath.Join(path, entry.Name)] = string(class)
		}
	}
}

// Reach follows the calls from a bot's own code into c. It returns the first of the names that it
// finds, and the file in which it found that name. Both are empty if it finds none.
//
// Reach compares words and parses nothing. So it works for any language, but may report a use that
// is not real. A definition is reached if the name of its file is among the imported words, and its
// own name is among the used words. Its words are then added to both sets.
func (c Code) Reach(imported, used Words, names []string) (name, file string) {
	imported, used = maps.Clone(imported), maps.Clone(used)
	var waiting []definition
	for _, path := range slices.Sorted(maps.Keys(c)) {
		waiting = append(waiting, definitionsIn(path, c[path])...)
	}

	for {
		at := slices.IndexFunc(waiting, func(d definition) bool {
			isUsed := d.names == nil || used.hasAny(d.names)
			return isUsed && imported.hasAny(importNames(d.file))
		})
		if at < 0 {
			return "", ""
		}

		reached := waiting[at]
		waiting = slices.Delete(waiting, at, at+1)
		words := WordsOf(reached.code)
		if i := slices.IndexFunc(names, words.hasLastOf); i >= 0 {
			return names[i], reached.file
		}
		maps.Copy(imported, words)
		maps.Copy(used, words)
	}
}

// importNames returns the words by which other code can import a file.
func importNames(path string) []string {
	stem := Stem(path)
	if filepath.Ext(path) == ".go" || stem == "__init__" || stem == "index" {
		return []string{stem, filepath.Base(filepath.Dir(path))}
	}
	outerClass, _, _ := strings.Cut(stem, "$")
	return word.FindAllString(outerClass, -1)
}

// A definition is a top-level statement of a file.
type definition struct {
	file  string
	code  string
	names []string // the names that it defines; nil if importing the file is enough to run it
}

var (
	// statementStart matches the start of a top-level statement: a line that begins with a word.
	statementStart = regexp.MustCompile(`(?m)^[\pL_@$]`)
	// importLine matches an import that binds names.
	importLine = regexp.MustCompile(`^(?:import|from)\b|^[^\n]*=\s*require\(`)
	// goImport captures the name that a Go import is given, if any, and the last part of its path.
	goImport = regexp.MustCompile(`^import\s+([\w.]*)\s*"(?:[^"]*/)?([^"/]+)"`)
	// definedName captures what a statement defines, after the keywords of any language.
	// For a Go method it is the type.
	definedName = regexp.MustCompile(`^(?:(?:export|async|def|class|function|const|let|var|func|type)\s+|` +
		`(?:module\.)?exports\.|\(\w*\s*\*?\s*\b)*([\pL_][\pL\pN_]*)`)
	// wholeFile matches a statement that any user of the file may run: a default export with code in
	// it, an import of all names, a block of Go declarations, a Go init, or a conditional definition.
	wholeFile = regexp.MustCompile(`^(?:export\s+default|module\.exports\s*=(?s:.*)[(:]|from\s+\S+\s+import\s+\*|` +
		`(?:var|const|type)\s*\(|func\s+init\b|try\b|for\b|with\b|while\b|if\b)`)
	mainGuard = regexp.MustCompile(`^if\b[^\n]*(?:__main__|require\.main)`)
)

// definitionsIn splits a file at the lines that are not indented. A Java file is one definition.
func definitionsIn(path, code string) (all []definition) {
	if extension := filepath.Ext(path); extension == ".java" || extension == ".class" {
		return []definition{{file: path, code: code}}
	}

	starts := statementStart.FindAllStringIndex(code, -1)
	for i, start := range starts {
		end := len(code)
		if i+1 < len(starts) {
			end = starts[i+1][0]
		}
		all = append(all, definitionsOf(path, code[start[0]:end])...)
	}
	return all
}

// definitionsOf returns what one top-level statement defines.
func definitionsOf(path, statement string) (all []definition) {
	switch {
	case mainGuard.MatchString(statement):
		return nil
	case wholeFile.MatchString(statement):
		return []definition{{file: path, code: statement}}
	case strings.HasPrefix(statement, "import ("):
		for line := range strings.Lines(strings.TrimPrefix(statement, "import (")) {
			all = append(all, definitionsOf(path, "import "+line)...)
		}
		return all
	case filepath.Ext(path) == ".go" && goImport.MatchString(statement):
		m := goImport.FindStringSubmatch(statement)
		if m[1] == "." || m[1] == "_" {
			return []definition{{file: path, code: statement}}
		}
		return []definition{{file: path, code: statement, names: []string{cmp.Or(m[1], m[2])}}}
	case importLine.MatchString(statement):
		isKeyword := func(w string) bool { return slices.Contains(importKeywords, w) }
		if names := slices.DeleteFunc(word.FindAllString(statement, -1), isKeyword); len(names) > 0 {
			return []definition{{file: path, code: statement, names: names}}
		}
		return nil
	}

	m := definedName.FindStringSubmatch(statement)
	if m == nil || m[1] == "module" || m[1] == "package" {
		return nil
	}
	return []definition{{file: path, code: statement, names: m[1:]}}
}

var importKeywords = []string{"import", "from", "as", "const", "let", "var", "require", "js"}
