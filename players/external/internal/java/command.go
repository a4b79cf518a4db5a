package java

import (
	"cmp"
	"context"
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/players/external/internal/build"
	"github.com/nimarena/nimarena/players/external/internal/process"
)

var (
	javaCommand = regexp.MustCompile(`(?:^|[^.\w])java [^;&|<>]*`)
	argument    = regexp.MustCompile(`[^\s"'()]+`)
)

// forCommand compiles the classes that a command names. A student's editor may have put them in a
// package, so the course's tests join that, and "java Nim" is given the class's full name.
func forCommand(ctx context.Context, j *build.Job, command string) (build.Launch, error) {
	tests := slices.DeleteFunc(j.Overlay.Paths(), isNotJava)
	if err := j.Follow(Language(), slices.Concat(j.Beside(".java"), tests)...); err != nil {
		return build.Launch{}, err
	}
	dropBackups(j)
	joinPackages(j, tests)

	words := strings.FieldsFunc(command, func(r rune) bool { return !identifier.MatchString("_" + string(r)) })
	c := &compilation{Job: j}
	err := j.Included([]string{".java"}, func(source, _ string, _ []byte) {
		if slices.Contains(words, build.Stem(source)) {
			c.courseEntries = append(c.courseEntries, source)
		}
	})
	if err != nil {
		return build.Launch{}, err
	}

	fullNames := map[string]string{}
	for _, source := range j.Sources.Paths() {
		f := parse(j.Text(source))
		if slices.ContainsFunc(words, f.declares) || slices.Contains(words, build.Stem(source)) {
			c.entries = append(c.entries, source)
		}
		for _, class := range f.classes {
			fullNames[class.name] = strings.TrimPrefix(f.pkg+"."+class.name, ".")
		}
	}
	flags := strings.Join(heapFlags(j), " ")
	l := build.Launch{Env: []string{"JAVA_TOOL_OPTIONS=" + flags}, Overhead: j.Memory/newRatio + overhead}
	l.Notice = "Picked up JAVA_TOOL_OPTIONS: " + flags + "\n"
	if c.entries == nil && c.courseEntries == nil {
		return l, nil // the command compiles what it needs
	}
	classes, err := c.run(ctx)
	if err != nil {
		return build.Launch{}, err
	}
	l.Argv = process.Shell(javaCommand.ReplaceAllStringFunc(command, func(call string) string {
		return argument.ReplaceAllStringFunc(call, func(word string) string { return cmp.Or(fullNames[word], word) })
	}))
	java := c.kit.launch("java")
	l.Env = append(l.Env, java.Env...)
	l.Env = append(l.Env, "CLASSPATH="+classPath("", classes, filepath.Join(classes, "lib", "*"), "."))
	l.View.Readable = slices.Concat(java.View.Readable, []string{classes})
	return l, j.LayOver([]string{classes}) // for a command with a class path of its own
}

// dropBackups has a source such as Board_old.java give way to the file that has its class's name.
func dropBackups(j *build.Job) {
	maps.DeleteFunc(j.Sources, func(source string, _ []byte) bool {
		name := path.Base(parse(j.Text(source)).place(build.Stem(source)))
		proper := filepath.Join(filepath.Dir(source), name)
		return proper != source && j.Sources[proper] != nil
	})
}

// joinPackages puts tests that have no package in that of the job's own file, and shows them all the others.
func joinPackages(j *build.Job, tests []string) {
	opening := ""
	for _, source := range j.Sources.Paths() {
		pkg := parse(j.Text(source)).pkg
		switch {
		case pkg == "":
		case source == j.Path:
			opening = "package " + pkg + "; " + opening
		default:
			opening += "import " + pkg + ".*; "
		}
	}
	for _, test := range tests {
		if parse(j.Text(test)).pkg == "" {
			j.SetText(test, opening+j.Text(test))
		}
	}
}
