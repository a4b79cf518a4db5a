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

// withoutMain empties each main, which nimarena never calls.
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

// outsideNames reads them from the classes that the sources compile to.
func outsideNames(ctx context.Context, j *build.Job, paths []string) (names []string, err error) {
	c := &compilation{Job: j, entries: []string{j.Path}, edit: file.withoutMain}
	if isNotJava(j.Path) {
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
	isOwn := func(name string) bool {
		isIn := func(outer class) bool { return strings.HasPrefix(path.Base(name)+"$", outer.name+"$") }
		return slices.ContainsFunc(own, isIn)
	}
	l := c.kit.launch("javap", "-J-XX:+UseSerialGC", "-J-Xmx128m", "-J-Dfile.encoding=UTF-8", "-verbose")
	l.View.Dir = classes
	l.View.Readable = append(l.View.Readable, classes)
	err = fs.WalkDir(os.DirFS(classes), ".", func(name string, _ fs.DirEntry, err error) error {
		if path.Ext(name) == ".class" && isOwn(build.Stem(name)) {
			l.Argv = append(l.Argv, name)
		}
		return err
	})
	if err != nil || path.Ext(l.Argv[len(l.Argv)-1]) != ".class" {
		return nil, err
	}
	listing, err := j.Compile(ctx, l)
	if err != nil {
		return nil, errors.New("javap does not work: " + err.Error())
	}
	loadsByName := loadingCall.MatchString(listing)
	for _, m := range constant.FindAllStringSubmatch(listing, -1) {
		kind, name := m[1], m[2]
		class, _, _ := strings.Cut(name, ".")
		if kind == "Class" || kind == "String" && loadsByName || kind != "String" && !isOwn(class) {
			names = append(names, name)
		}
	}
	return names, nil
}
