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

// forCommand compiles the classes that a shell command names.
//
// A student's editor may have put those classes in a package. So the course's tests are added to
// that package, and a command such as "java Nim" is changed to use the class's full name.
func forCommand(ctx context.Context, job *build.Job, command string) (build.Launch, error) {
	tests := slices.DeleteFunc(job.Overlay.Paths(), isNotJava)
	if err := job.Follow(Language(), slices.Concat(job.Beside(".java"), tests)...); err != nil {
		return build.Launch{}, err
	}

	dropBackups(job)
	joinPackages(job, tests)

	c, err := compilationFor(job, command)
	if err != nil {
		return build.Launch{}, err
	}

	flags := strings.Join(heapFlags(job), " ")
	launch := build.Launch{Env: []string{"JAVA_TOOL_OPTIONS=" + flags}, Overhead: overheadFor(job.Memory)}
	launch.Notice = "Picked up JAVA_TOOL_OPTIONS: " + flags + "\n"
	if c.entries == nil && c.courseEntries == nil {
		return launch, nil // the command compiles what it needs
	}

	classes, err := c.run(ctx)
	if err != nil {
		return build.Launch{}, err
	}

	launch.Argv = process.Shell(c.withFullNames(command))
	java := c.kit.launch("java")
	launch.Env = append(launch.Env, java.Env...)
	launch.Env = append(launch.Env, "CLASSPATH="+classPath("", classes, filepath.Join(classes, "lib", "*"), "."))
	launch.View.Readable = slices.Concat(java.View.Readable, []string{classes})
	return launch, job.AddToOverlay([]string{classes}) // for a command with a class path of its own
}

// compilationFor returns a compilation of the files that a command names, by their file names or by
// their classes. Those may be the bot's files or the course's.
func compilationFor(job *build.Job, command string) (*compilation, error) {
	endsWord := func(r rune) bool { return !identifier.MatchString("_" + string(r)) }
	words := strings.FieldsFunc(command, endsWord)

	c := &compilation{Job: job}
	for _, source := range job.Sources.Paths() {
		f := parse(job.Text(source))
		if slices.ContainsFunc(words, f.declares) || slices.Contains(words, build.Stem(source)) {
			c.entries = append(c.entries, source)
		}
	}

	err := job.WalkIncluded([]string{".java"}, func(source, _ string, _ []byte) {
		if slices.Contains(words, build.Stem(source)) {
			c.courseEntries = append(c.courseEntries, source)
		}
	})
	return c, err
}

// withFullNames adds its package to each of the bot's classes that a java command names.
func (c *compilation) withFullNames(command string) string {
	fullNames := map[string]string{}
	for _, source := range c.Sources.Paths() {
		f := c.files[source]
		for _, class := range f.classes {
			fullNames[class.name] = f.fullName(class)
		}
	}

	return javaCommand.ReplaceAllStringFunc(command, func(call string) string {
		return argument.ReplaceAllStringFunc(call, func(word string) string { return cmp.Or(fullNames[word], word) })
	})
}

// dropBackups removes a source such as Board_old.java, if Board.java declares the same class.
func dropBackups(j *build.Job) {
	maps.DeleteFunc(j.Sources, func(source string, _ []byte) bool {
		name := path.Base(parse(j.Text(source)).place(build.Stem(source)))
		proper := filepath.Join(filepath.Dir(source), name)
		return proper != source && j.Sources[proper] != nil
	})
}

// joinPackages moves each test that has no package into the package of the job's own file. It also
// makes the test import the bot's other packages.
func joinPackages(job *build.Job, tests []string) {
	opening := ""
	for _, source := range job.Sources.Paths() {
		pkg := parse(job.Text(source)).pkg
		switch {
		case pkg == "":
		case source == job.Path:
			opening = "package " + pkg + "; " + opening
		default:
			opening += "import " + pkg + ".*; "
		}
	}

	for _, test := range tests {
		if parse(job.Text(test)).pkg == "" {
			job.SetText(test, opening+job.Text(test))
		}
	}
}
