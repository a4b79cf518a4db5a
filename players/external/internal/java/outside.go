package java

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/players/external/internal/build"
)

var (
	mainMethod = regexp.MustCompile(`\bvoid\s+main\s*\([^)]*\)[^{;]*\{`)
	// constant matches a class, a member or a string in javap's listing.
	constant    = regexp.MustCompile(`(?m)^ *#\d+ = (Class|String|\w+ref) +\S+ +// ([^:\s]+)`)
	loadingCall = regexp.MustCompile(`// java/lang/(Class\.forName|ClassLoader\.loadClass):`)
)

// withoutMain returns the source with the body of each main method blanked, since we never call
// main.
func (f file) withoutMain() string {
	text := []byte(f.text)
	for _, main := range mainMethod.FindAllStringIndex(f.code, -1) {
		depth := 1
		for at := main[1]; at < len(text); at++ {
			depth += strings.Count(f.code[at:at+1], "{") - strings.Count(f.code[at:at+1], "}")
			if depth == 0 {
				break
			}
			text[at] = ' '
		}
	}
	return string(text)
}

// outsideNames compiles the sources, and has javap list the classes and members that they use.
func outsideNames(ctx context.Context, job *build.Job, paths []string) ([]string, error) {
	c := &compilation{Job: job, entries: []string{job.Path}, edit: file.withoutMain}
	if isNotJava(job.Path) {
		c.entries = paths // the bot is a command
	}

	classes, err := c.run(ctx)
	if err != nil {
		return nil, err
	}

	var own []class
	for _, source := range paths {
		own = append(own, c.files[source].classes...)
	}

	// A nested class, such as Bot$1, is the bot's own too.
	isOwn := func(name string) bool {
		isIn := func(outer class) bool { return strings.HasPrefix(path.Base(name)+"$", outer.name+"$") }
		return slices.ContainsFunc(own, isIn)
	}

	listing, err := c.disassemble(ctx, classes, isOwn)
	if err != nil {
		return nil, err
	}
	return namesInListing(listing, isOwn), nil
}

// disassemble returns javap's listing of the bot's own classes in a folder.
func (c *compilation) disassemble(ctx context.Context, dir string, isOwn func(class string) bool) (string, error) {
	var files []string
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, _ fs.DirEntry, err error) error {
		if path.Ext(name) == ".class" && isOwn(build.Stem(name)) {
			files = append(files, name)
		}
		return err
	})
	if err != nil || len(files) == 0 {
		return "", err
	}

	launch := c.kit.launch("javap", "-J-XX:+UseSerialGC", "-J-Xmx128m", "-J-Dfile.encoding=UTF-8", "-verbose")
	launch.Argv = append(launch.Argv, files...)
	launch.View.Dir = dir
	launch.View.Readable = append(launch.View.Readable, dir)

	listing, err := c.Compile(ctx, launch)
	if err != nil {
		return "", errors.New("javap does not work: " + err.Error())
	}
	return listing, nil
}

// namesInListing returns the classes that javap's listing names, and the members that it uses of
// classes other than the bot's own.
func namesInListing(listing string, isOwn func(class string) bool) (names []string) {
	loadsByName := loadingCall.MatchString(listing)
	for _, m := range constant.FindAllStringSubmatch(listing, -1) {
		kind, name := m[1], m[2]
		class, _, _ := strings.Cut(name, ".")

		isOutside := !isOwn(class)
		switch kind {
		case "Class":
			isOutside = true
		case "String":
			isOutside = loadsByName // the string may be the name of a class to load
		}
		if isOutside {
			names = append(names, name)
		}
	}
	return names
}
