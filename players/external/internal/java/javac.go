package java

import (
	"context"
	"errors"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/players/external/internal/build"
)

// A compilation compiles one bot. It may take several attempts, because the errors of one attempt
// can show what the next one needs.
type compilation struct {
	*build.Job
	kit       jdk
	adapter   string            // the folder of the adapter's classes
	keepNames bool              // whether the entries keep their file names
	edit      func(file) string // if set, returns the text to compile for each of the Sources

	entries       []string // the files given to the compiler, which finds the others by their names
	courseEntries []string // the course's files that are given to the compiler
	instance      bool     // whether the call needs an object of the bot's class
	leftPackage   string   // a package whose files are compiled as if they were in none

	inputs  build.Files       // the files of the current attempt
	origins map[string]string // the name that messages use for each input
	files   map[string]file   // the parsed sources, by their original paths
	course  []file            // the course's classes
}

// run makes attempts until one succeeds or nothing is left to try. It returns the folder of
// classes.
func (c *compilation) run(ctx context.Context) (classes string, err error) {
	c.kit, err = findJDK(ctx, c.Host)
	if err != nil {
		return "", err
	}

	c.adapter, err = compileAdapter(ctx, c.Host, c.kit)
	if err != nil {
		return "", err
	}

	for {
		classes, err := c.attempt(ctx)
		var failure *build.Failure
		if !errors.As(err, &failure) {
			return classes, err
		}

		again, err := c.learnFrom(failure.Output)
		if err != nil {
			return "", err
		}
		if !again {
			return "", c.explain(failure)
		}
	}
}

// attempt compiles copies of the sources, under the file names that the compiler expects. A
// course's file replaces a student's copy of it, unless that copy is the bot's own file.
func (c *compilation) attempt(ctx context.Context) (string, error) {
	c.inputs = build.Files{}
	c.origins = map[string]string{}
	c.files = map[string]file{}
	c.course = nil

	for _, path := range c.Sources.Paths() {
		c.stage(path)
	}

	err := c.WalkIncluded([]string{".java", ".class", ".jar"}, func(path, relative string, data []byte) {
		switch filepath.Ext(path) {
		case ".java":
			c.stage(path)
			c.course = append(c.course, c.files[path])
		case ".class":
			c.inputs["out/"+relative] = data
			c.course = append(c.course, compiledFile(relative))
		default:
			c.inputs["out/lib/"+build.Files{"": data}.Digest()+".jar"] = data
		}
	})
	if err != nil {
		return "", err
	}

	var names []string
	for _, path := range c.courseEntries {
		names = append(names, c.stage(path))
	}

	for _, path := range slices.Backward(c.entries) {
		name := "src/" + c.files[path].place(build.Stem(path))
		isCourseFile := slices.ContainsFunc(c.course, func(f file) bool { return "src/"+f.place("") == name })
		if path == c.Path || !isCourseFile {
			names = append(names, c.stage(path))
		}
	}

	c.replaceCopiesInPackage()
	return c.kit.javac(ctx, c.Host, c.adapter, c.inputs, names)
}

// replaceCopiesInPackage is for a student whose editor has put every file in one package, the
// course's files too. The course's originals replace those copies, as they do outside a package.
func (c *compilation) replaceCopiesInPackage() {
	pkg := c.files[c.Path].pkg
	if pkg == "" || pkg != c.onlyPackage() {
		return
	}

	for _, original := range c.course {
		if original.pkg != "" || original.text == "" {
			continue // It has a package of its own, or no source.
		}

		moved := parse("package " + pkg + "; " + original.text)
		name := "src/" + moved.place("")
		if origin := c.origins[name]; c.Sources[origin] != nil && origin != c.ShownPath {
			c.inputs[name] = []byte(moved.text)
			c.origins[name] = c.origins["src/"+original.place("")]
		}
	}
}

// stage adds a source to the inputs, and returns its name there.
func (c *compilation) stage(path string) (name string) {
	f := parse(c.Text(path))
	if c.edit != nil && c.Sources[path] != nil {
		f = parse(c.edit(f))
	}
	if f.pkg != "" && f.pkg == c.leftPackage {
		f = parse(f.withoutPackage())
	}
	if f.compact {
		f.classes = []class{implicitClass(path, f.text)}
	}

	name = "src/" + f.place(build.Stem(path))
	if c.keepNames && slices.Contains(c.entries, path) {
		name = name[:strings.LastIndex(name, "/")+1] + filepath.Base(path)
	}

	c.files[path] = f
	c.inputs[name] = []byte(f.text)
	c.origins[name] = path
	if path == c.Path {
		c.inputs[name] = []byte(f.withCalls(c.Calls, c.instance))
		c.origins[name] = c.ShownPath
	}
	return name
}

// learnFrom reads the compiler's errors, and reports whether it has changed something that makes
// another attempt worthwhile.
func (c *compilation) learnFrom(output string) (again bool, err error) {
	if !c.instance && strings.Contains(output, callMethod) && strings.Contains(output, "from a static context") {
		c.instance = true
		return true, nil
	}

	// The compiler cannot find a class whose file has another name, so we look for that file.
	more := c.declarers(output)
	if more != nil {
		c.entries = append(c.entries, more...)
		return true, c.Follow(Language(), more...)
	}

	// A student's editor may put every file in a package, the course's files too. Those are then
	// not handed in, and the course's own copies cannot be seen from inside a package.
	if c.leftPackage == "" && c.missesCourseClass(output) {
		c.leftPackage = c.onlyPackage()
		return c.leftPackage != "", nil
	}
	return false, nil
}

// missesCourseClass reports whether the compiler could not find one of the course's classes that
// are in no package.
func (c *compilation) missesCourseClass(output string) bool {
	return slices.ContainsFunc(missingName.FindAllStringSubmatch(output, -1), func(m []string) bool {
		return slices.ContainsFunc(c.course, func(f file) bool { return f.pkg == "" && f.declares(m[1]) })
	})
}

// onlyPackage returns the package that the Sources use, or "" if they use none or several.
func (c *compilation) onlyPackage() string {
	only := ""
	for _, path := range c.Sources.Paths() {
		switch pkg := c.files[path].pkg; {
		case only == "":
			only = pkg
		case pkg != "" && pkg != only:
			return ""
		}
	}
	return only
}

// missingName matches the compiler's error about a name that it cannot find. Its first group is a
// class, and its second is a package.
var missingName = regexp.MustCompile(`symbol: +(?:class|variable) (\p{Lu}\S*)|package (\S+) does not exist`)

// declarers returns the files beside the bot that declare a class which the compiler could not
// find. It leaves out files that are entries already.
func (c *compilation) declarers(output string) (paths []string) {
	missing := missingName.FindAllStringSubmatch(output, -1)
	if missing == nil {
		return nil
	}

	for _, path := range c.Neighbours(filepath.Dir(c.Path), ".java") {
		f := parse(c.Text(path))
		wanted := slices.ContainsFunc(missing, func(m []string) bool { return f.declares(m[1]) })
		if wanted && !slices.Contains(c.entries, path) {
			paths = append(paths, path)
		}
	}
	return paths
}
