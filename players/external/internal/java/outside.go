package java

import (
	"context"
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

// withoutMain empties main, which nimarena never calls.
func (f file) withoutMain() string {
	main := mainMethod.FindStringIndex(f.code)
	if main == nil {
		return f.text
	}
	end := main[1]
	for depth := 1; depth > 0 && end < len(f.code); end++ {
		depth += strings.Count(f.code[end:end+1], "{") - strings.Count(f.code[end:end+1], "}")
	}
	return f.text[:main[1]] + "}" + f.text[end:]
}

// outsideNames reads them from the classes that the sources compile to.
func outsideNames(ctx context.Context, j *build.Job, paths []string) (names []string, err error) {
	c := &compilation{Job: j, entries: []string{j.Path}, edit: file.withoutMain}
	classes, err := c.run(ctx)
	if err != nil {
		return nil, err
	}
	isOwn := func(class string) bool {
		outer, _, _ := strings.Cut(path.Base(class), "$")
		return slices.ContainsFunc(paths, func(source string) bool { return c.files[source].declares(outer) })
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
	if err != nil {
		return nil, err
	}
	listing, err := j.Compile(ctx, l)
	loadsByName := loadingCall.MatchString(listing)
	for _, m := range constant.FindAllStringSubmatch(listing, -1) {
		kind, name := m[1], m[2]
		class, _, _ := strings.Cut(name, ".")
		if kind == "Class" || kind == "String" && loadsByName || kind != "String" && !isOwn(class) {
			names = append(names, name)
		}
	}
	return names, err
}
