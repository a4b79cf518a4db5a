package java

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/players/external/internal/build"
)

// A compilation is the attempts to compile one bot. Each that fails may show how to do better.
type compilation struct {
	*build.Job
	kit       jdk
	adapter   string            // the folder of its classes
	keepNames bool              // the entries keep their file names
	edit      func(file) string // if set, gives the text that is compiled for each of the Sources

	entries       []string // the files given to the compiler, which finds the others by their names
	courseEntries []string // the same, among the course's files
	instance      bool     // the call needs an object of the bot's class

	inputs  build.Files
	origins map[string]string // how messages name each input
	files   map[string]file   // by original path
	course  []file
}

// run returns the folder of classes.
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

// attempt gives the compiler copies under the names that it expects. A course's
// file wins over a student's copy of it, and the bot's over both.
func (c *compilation) attempt(ctx context.Context) (string, error) {
	c.inputs = build.Files{}
	c.origins = map[string]string{}
	c.files = map[string]file{}
	c.course = nil
	for _, path := range c.Sources.Paths() {
		c.stage(path)
	}
	err := c.Included([]string{".java", ".class", ".jar"}, func(path, relative string, data []byte) {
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
		isCourses := slices.ContainsFunc(c.course, func(f file) bool { return "src/"+f.place("") == name })
		if path == c.Path || !isCourses {
			names = append(names, c.stage(path))
		}
	}
	return c.kit.javac(ctx, c.Host, c.adapter, c.inputs, names)
}

func (c *compilation) stage(path string) (name string) {
	f := parse(c.Text(path))
	if c.edit != nil && c.Sources[path] != nil {
		f = parse(c.edit(f))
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
		c.origins[name] = c.Shown
	}
	return name
}

// learnFrom changes the next attempt, if the compiler's words show a reason to.
func (c *compilation) learnFrom(words string) (again bool, err error) {
	if !c.instance && strings.Contains(words, callMethod) && strings.Contains(words, "from a static context") {
		c.instance = true
		return true, nil
	}
	// A class need not have a file of its name, and then the compiler cannot find it alone.
	more := c.declarers(words)
	if more != nil {
		c.entries = append(c.entries, more...)
		return true, c.Follow(Language(), more...)
	}
	return false, nil
}

var (
	missingName = regexp.MustCompile(`symbol: +(?:class|variable) (\p{Lu}\S*)|package (\S+) does not exist`)
	javaUtil    = regexp.MustCompile(`^(Random|Arrays|Collections|Scanner|(Array|Linked)?List|(Hash|Tree)?(Map|Set))$`)
	callLine    = regexp.MustCompile(`(?m)^.*` + callMethod + `.*\n *\^$`)
)

// declarers returns the bot's neighbours, beyond the entries, that declare a
// class which the compiler says is missing.
func (c *compilation) declarers(words string) (paths []string) {
	missing := missingName.FindAllStringSubmatch(words, -1)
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

// explain gives the compiler's words the user's file names, and adds the likely remedy.
func (c *compilation) explain(failure *build.Failure) error {
	words := failure.Output
	for name, origin := range c.origins {
		words = strings.ReplaceAll(words, filepath.FromSlash(name)+":", origin+":")
	}
	if len(c.Calls) == 1 {
		words = callLine.ReplaceAllLiteralString(words, "    (in the call "+c.Calls[0]+")")
	}
	for _, path := range c.replaced() {
		words += fmt.Sprintf("\nThe course's %s was used, and not your changed copy. "+
			"Put what you added in a file of your own.", filepath.Base(path))
	}

	missingClass := ""
	if m := missingName.FindStringSubmatch(words); m != nil {
		name := m[1] + m[2]
		remedy := c.remedy(name)
		if remedy == "" {
			remedy = name + " is not among the bot's files. Check its spelling."
			missingClass = name
		}
		words += "\n" + remedy
	}
	return &build.Failure{
		Reason:       failure.Reason,
		Output:       strings.TrimRight(prose.Safe(words), "\n"),
		MissingClass: prose.SafeName(missingClass),
	}
}

// replaced returns the student's sources that gave way to a course's with other code.
func (c *compilation) replaced() (paths []string) {
	bare := func(f file) string { return strings.Join(strings.Fields(f.code), "") }
	for _, path := range c.Sources.Paths() {
		own := c.files[path]
		used := c.origins["src/"+own.place(build.Stem(path))]
		course, found := c.files[used]
		if path != c.Path && found && c.Sources[used] == nil && bare(course) != bare(own) {
			paths = append(paths, path)
		}
	}
	return paths
}

// remedy returns how to give the bot a missing class, or nothing if that class may be an unknown course's.
func (c *compilation) remedy(missing string) string {
	if javaUtil.MatchString(missing) {
		return fmt.Sprintf("Add this line at the top of the file: import java.util.%s;", missing)
	}
	bot := c.files[c.Path]
	known := slices.Clone(c.course)
	for _, path := range c.Neighbours(filepath.Dir(c.Path), ".java") {
		known = append(known, parse(c.Text(path)))
	}
	for _, f := range known {
		switch {
		case !f.declares(missing) || f.pkg == bot.pkg:
		case f.pkg == "":
			return fmt.Sprintf("Remove the line \"package %s;\": it hides %s, which is in no package.", bot.pkg,
				missing)
		default:
			return fmt.Sprintf("%s is in the package %s. Add the line: import %[2]s.%[1]s;", missing, f.pkg)
		}
	}
	if len(c.Include) > 0 {
		return fmt.Sprintf("%s is neither beside the bot nor among the course's files. "+
			"Check its spelling, and that its file was handed in.", missing)
	}
	return ""
}
