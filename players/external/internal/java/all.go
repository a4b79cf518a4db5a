package java

import (
	"context"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/nimarena/nimarena/players/external/internal/build"
)

// compileAll does what javac *.java does in the bot's folder, with the course's
// files there too. So each file keeps its name, which has to fit its public class.
func compileAll(ctx context.Context, j *build.Job) error {
	c := &compilation{Job: j, entries: j.Beside(".java"), keepNames: true}
	if err := j.Follow(Language(), c.entries...); err != nil {
		return err
	}
	_, err := c.run(ctx)
	return err
}

// forCommand compiles the classes that a command names. They are taken out of their packages if
// it names none, so that "java Nim" works for a student whose editor has added a package line.
func forCommand(ctx context.Context, j *build.Job, command string) (build.Launch, error) {
	paths := slices.Concat(j.Beside(".java"), slices.DeleteFunc(j.Overlay.Paths(), isNotJava))
	if err := j.Follow(Language(), paths...); err != nil {
		return build.Launch{}, err
	}
	words := strings.FieldsFunc(command, func(r rune) bool { return !unicode.In(r, unicode.L, unicode.N, unicode.Pc) })
	c := &compilation{Job: j}
	var packages []string
	for _, path := range j.Sources.Paths() {
		f := parse(j.Text(path))
		if slices.ContainsFunc(words, f.declares) || slices.Contains(words, build.Stem(path)) {
			c.entries = append(c.entries, path)
		}
		if f.pkg != "" && !strings.Contains(command, f.pkg+".") {
			packages = append(packages, regexp.QuoteMeta(f.pkg))
		}
	}
	flags := strings.Join(heapFlags(j), " ")
	l := build.Launch{Env: []string{"JAVA_TOOL_OPTIONS=" + flags}, Overhead: j.Memory/newRatio + overhead}
	l.Notice = "Picked up JAVA_TOOL_OPTIONS: " + flags + "\n"
	if c.entries == nil {
		return l, nil // the command compiles what it needs
	}
	if packages != nil {
		own := "(?:" + strings.Join(packages, "|") + ")"
		line := regexp.MustCompile(`\bpackage\s+` + own + `\s*;|\bimport\s+` + own + `\.[^.;]+;`)
		c.edit = func(f file) string { return line.ReplaceAllString(f.text, "") }
	}
	classes, err := c.run(ctx)
	if err != nil && c.edit != nil {
		c.edit = nil
		classes, err = c.run(ctx)
	}
	if err != nil {
		return build.Launch{}, err
	}
	for _, path := range j.Sources.Paths() {
		j.Overlay[path] = []byte(c.files[path].text) // for a command that compiles them again
	}
	java := c.kit.launch("java")
	l.Env = append(l.Env, java.Env...)
	l.Env = append(l.Env, "CLASSPATH="+classPath("", classes, filepath.Join(classes, "lib", "*"), "."))
	l.View.Readable = append(java.View.Readable, classes)
	return l, nil
}

func isNotJava(path string) bool { return filepath.Ext(path) != ".java" }

// withoutComments keeps the literals.
func withoutComments(_ string, source []byte) string { return build.DropComments(notCode, source) }
