package build

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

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

// importKeywords are the words of an import statement that are not the names it binds.
var importKeywords = []string{"import", "from", "as", "const", "let", "var", "require", "js"}
