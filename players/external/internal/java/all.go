package java

import (
	"context"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/nimarena/nimarena/internal/textfile"
	"github.com/nimarena/nimarena/players/external/internal/build"
)

// compileAll does what javac *.java does in the bot's folder, with the course's
// files there too. So each file keeps its name, which has to fit its public class.
func compileAll(ctx context.Context, j *build.Job) error {
	kit, err := findJDK(ctx, j.Host)
	if err != nil {
		return err
	}
	j.Calls = nil
	paths := []string{j.Path}
	if j.Folder != "" {
		paths = j.Neighbours(filepath.Dir(j.Path), ".java")
	}
	if err := j.Follow(Language(), paths...); err != nil {
		return err
	}
	c := &compilation{Job: j, kit: kit, entries: paths, keepNames: true}
	_, err = c.run(ctx)
	return err
}

var (
	mainMethod = regexp.MustCompile(`\bvoid\s+main\s*\([^)]*\)[^{;]*\{`)
	reflection = regexp.MustCompile(`(?:forName|loadClass)\s*\(\s*"([^"]*)"`)
)

// withoutComments keeps the literals.
func withoutComments(_ string, source []byte) string { return build.DropComments(notCode, source) }

// usedCode leaves out main, which nimarena never calls, and all text but the classes that it loads by name.
func usedCode(path string, source []byte) string {
	code := parse(textfile.Source(source)).code
	main := mainMethod.FindStringIndex(code)
	if main != nil {
		end := main[1]
		for depth := 1; depth > 0 && end < len(code); end++ {
			depth += strings.Count(code[end:end+1], "{") - strings.Count(code[end:end+1], "}")
		}
		code = code[:main[0]] + code[end:]
	}
	for _, m := range reflection.FindAllStringSubmatch(withoutComments(path, source), -1) {
		code += " " + m[1]
	}
	return code
}
