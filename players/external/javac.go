package external

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// compileJava compiles the bot, with the extra files beside it, and returns
// the folder of classes and the sources that went into it.
func (j *job) compileJava(ctx context.Context, k jdk, extra []string) (classes string, sources files, err error) {
	sources, err = j.sources(func(path string, data []byte) []string { return append(javaReferences(path, data), extra...) })
	if err != nil {
		return "", nil, err
	}

	// The compiler gets copies under the names that it expects. A course's
	// file wins over a student's copy of it, and the bot's over both.
	inputs, origins := files{}, map[string]string{}
	stage := func(path string, data []byte) string {
		f := parseJava(data)
		name := "src/" + f.place(stemOf(path))
		inputs[name], origins[name] = f.text, path
		return name
	}
	for _, path := range sources.paths() {
		if path != j.Path {
			stage(path, sources[path])
		}
	}
	err = j.included([]string{".java", ".class", ".jar"}, func(path, relative string, data []byte) {
		switch filepath.Ext(path) {
		case ".java":
			stage(path, data)
		case ".class":
			inputs["out/"+relative] = data
		default:
			inputs["out/lib/"+files{"": data}.digest()+".jar"] = data
		}
	})
	if err != nil {
		return "", nil, err
	}
	var entries []string
	for _, path := range append(extra, j.Path) {
		if data, ok := sources[path]; ok {
			entries = append(entries, stage(path, data))
		}
	}
	origins[entries[len(entries)-1]] = j.shown
	classes, err = j.javac(ctx, k, inputs, entries, origins)

	// A class need not have a file of its name, and then the compiler cannot find it alone.
	if failure := (*BuildError)(nil); errors.As(err, &failure) {
		if more := j.declarers(failure.Output, extra); more != nil {
			return j.compileJava(ctx, k, append(extra, more...))
		}
	}
	return classes, sources, err
}

// declarers returns the bot's neighbours, beyond those known, that declare a
// class which the compiler's words say is missing.
func (j *job) declarers(words string, known []string) (paths []string) {
	var missing []string
	for _, m := range javaMissing.FindAllStringSubmatch(words, -1) {
		missing = append(missing, m[1])
	}
	neighbours, _ := os.ReadDir(filepath.Dir(j.Path)) // with none, the compiler's words stand
	for _, e := range neighbours {
		path := filepath.Join(filepath.Dir(j.Path), e.Name())
		if missing == nil || !e.Type().IsRegular() || filepath.Ext(path) != ".java" || path == j.Path || j.foreign(path) || slices.Contains(known, path) {
			continue
		}
		data, _ := readFile(path)
		if slices.ContainsFunc(parseJava(data).classes, func(class string) bool { return slices.Contains(missing, class) }) {
			paths = append(paths, path)
		}
	}
	return paths
}

func classPath(dirs ...string) string {
	return strings.Join(append(dirs, filepath.Join(dirs[len(dirs)-1], "lib", "*")), string(filepath.ListSeparator))
}

var (
	javaMissing = regexp.MustCompile(`symbol: +(?:class|variable) (\p{Lu}\S*)|package (\S+) does not exist`)
	javaUtil    = regexp.MustCompile(`^(Random|Arrays|Collections|Scanner|(Array|Linked)?List|(Hash|Tree)?(Map|Set))$`)
)

// javac compiles entries and what they refer to, and returns the folder of classes.
func (j *job) javac(ctx context.Context, k jdk, inputs files, entries []string, origins map[string]string) (string, error) {
	var args []string
	for flag := range strings.FieldsSeq(jvmFlags + " -Xmx512m -Duser.language=en") {
		args = append(args, "-J"+flag)
	}
	// Joining strings the old way spares the first move the set-up of the new one.
	args = slices.Concat(args, strings.Fields("-proc:none -g -nowarn -encoding UTF-8 -Xmaxerrs 10 -Xprefer:source -XDstringConcat=inline -sourcepath src -d out"),
		[]string{"-cp", classPath("out")}, entries)
	tidy := func(words string) string {
		for name, origin := range origins {
			words = strings.ReplaceAll(words, filepath.FromSlash(name)+":", origin+":")
		}
		if m := javaMissing.FindStringSubmatch(words); m != nil && javaUtil.MatchString(m[1]) {
			words += fmt.Sprintf("It needs the line: import java.util.%s;", m[1])
		} else if m != nil {
			words += fmt.Sprintf("If %s is one of a course's own files, add its folder with --include DIR.", m[1]+m[2])
		}
		return words
	}
	return j.cached("java-"+inputs.digest(append(args, k.home, k.release)...), inputs, func(dir string) error {
		l := k.launch("javac", args...)
		l.view.Dir, l.view.Writable = dir, []string{dir}
		_, err := j.compile(ctx, l, tidy)
		return err
	})
}
