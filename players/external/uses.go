package external

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/players/external/internal/build"
)

// A Use is a way in which a bot gets at a class or a module. Its texts are safe to print.
type Use struct {
	Name string // empty if there is no use
	// Through is empty if the bot's own code refers to the name. Otherwise the use is only possible,
	// and Through is the other file that refers to it, or the call that loads code by a computed name.
	Through string
}

// FindUse looks for a use of any of some classes or modules, and prefers one that is certain.
// It sees the bot's own code as its language's compiler or parser does, less what runs only when
// the bot's file is started as a program. From there it follows the other code that the bot calls.
// An error is the machine's.
func (p *Program) FindUse(ctx context.Context, names ...string) (Use, error) {
	if len(names) == 0 {
		return Use{}, nil
	}
	for _, name := range names {
		if slices.Contains(p.details.Types, name) {
			return Use{Name: prose.SafeName(name)}, nil
		}
	}

	j := p.job.Clone()
	var found Use
	for _, l := range languages() {
		use, err := findUse(ctx, j, l, names)
		if err != nil {
			return Use{}, cmp.Or(ctx.Err(), machineFault(err))
		}
		if use.Name != "" && (found.Name == "" || use.Through == "") {
			found = use
		}
	}
	return Use{Name: prose.SafeName(found.Name), Through: prose.SafeName(found.Through)}, nil
}

// findUse looks at the bot's sources in one language.
func findUse(ctx context.Context, j *build.Job, l *build.Language, names []string) (Use, error) {
	own := slices.DeleteFunc(j.Sources.Paths(), func(path string) bool { return !l.Has(path) || isCourses(j, path) })
	if len(own) == 0 {
		return Use{}, nil
	}
	others, err := j.OtherCode(l, own)
	if err != nil {
		return Use{}, err
	}

	var code strings.Builder
	for _, path := range own {
		if name := renamedCopy(j, l, path, others, names); name != "" {
			return Use{Name: name}, nil
		}
		code.WriteString(l.WithoutComments(path, j.Sources[path]) + "\n")
	}
	words := build.WordsOf(code.String())

	// The parser is slow in some languages, so we ask it only if the words of the code allow for a use.
	isWritten := slices.ContainsFunc(slices.Concat(names, l.Loaders), func(name string) bool {
		return strings.Contains(code.String(), name[strings.LastIndexAny(name, "./$")+1:])
	})
	if name, _ := others.Reach(words, words, names); name == "" && !isWritten {
		return Use{}, nil
	}
	outside, err := l.OutsideNames(ctx, j, own)
	if errors.As(err, new(*build.Failure)) {
		return Use{}, nil // what does not compile cannot run either
	}
	if err != nil {
		return Use{}, err
	}

	for _, name := range names {
		if build.Mentions(outside, name) {
			return Use{Name: name}, nil
		}
	}
	if name, file := others.Reach(build.WordsOf(strings.Join(outside, " ")), words, names); name != "" {
		return Use{Name: name, Through: filepath.Base(file)}, nil
	}
	for _, loader := range l.Loaders {
		if build.StartsAny(outside, loader) {
			return Use{Name: strings.Join(names, " or "), Through: loader}, nil
		}
	}
	return Use{}, nil
}

// renamedCopy returns the name of the file, if any, that one of the bot's own sources is a copy of.
func renamedCopy(j *build.Job, l *build.Language, path string, others build.Code, names []string) string {
	bare := func(path, code string) string {
		return strings.ReplaceAll(strings.Join(strings.Fields(code), ""), build.Stem(path), "")
	}

	own := bare(path, l.WithoutComments(path, j.Sources[path]))
	for other, code := range others {
		if own != "" && slices.Contains(names, build.Stem(other)) && bare(other, code) == own {
			return build.Stem(other)
		}
	}
	return ""
}

// isCourses reports whether a source is a copy of an included file.
func isCourses(j *build.Job, path string) bool {
	return path != j.Path && slices.ContainsFunc(j.Include, func(dir string) bool {
		original, err := build.ReadFile(filepath.Join(dir, filepath.Base(path)))
		return err == nil && Code(path, original) == Code(path, j.Sources[path])
	})
}
