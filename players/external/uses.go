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

// A Use says how a bot reaches a class or a module. Its texts are safe to print.
type Use struct {
	Name string // empty if there is no use
	// Through is empty if the bot's own code refers to the name, so that the use is certain.
	// Otherwise the use is only possible. Through is then the other file that refers to the name,
	// or the call that loads code by a computed name.
	Through string
}

// FindUse reports whether the bot uses any of the named classes or modules, such as those that a
// course forbids. It prefers a certain use to a possible one. An error is the machine's fault.
//
// FindUse reads the bot's own code with the language's compiler or parser. It ignores code that
// runs only when the bot's file is started as a program. It then follows the other code that the
// bot calls.
func (p *Program) FindUse(ctx context.Context, names ...string) (Use, error) {
	if len(names) == 0 {
		return Use{}, nil
	}

	for _, name := range names {
		if slices.Contains(p.details.Types, name) {
			return Use{Name: prose.SafeName(name)}, nil
		}
	}

	job := p.job.Clone()
	var found Use
	for _, lang := range languages() {
		use, err := findUse(ctx, job, lang, names)
		if err != nil {
			return Use{}, cmp.Or(ctx.Err(), machineFault(err))
		}

		isBetter := found.Name == "" || use.Through == ""
		if use.Name != "" && isBetter {
			found = use
		}
	}
	return Use{Name: prose.SafeName(found.Name), Through: prose.SafeName(found.Through)}, nil
}

// findUse does the work of FindUse for the bot's sources in one language.
func findUse(ctx context.Context, job *build.Job, lang *build.Language, names []string) (Use, error) {
	own := slices.DeleteFunc(job.Sources.Paths(), func(path string) bool {
		return !lang.Has(path) || isCourseFile(job, path)
	})
	if len(own) == 0 {
		return Use{}, nil
	}

	others, err := job.OtherCode(lang, own)
	if err != nil {
		return Use{}, err
	}

	var code strings.Builder
	for _, path := range own {
		if name := renamedCopy(job, lang, path, others, names); name != "" {
			return Use{Name: name}, nil
		}
		code.WriteString(lang.WithoutComments(path, job.Sources[path]) + "\n")
	}

	// The parser is slow in some languages, so we run it only if the words in the code make a use
	// possible.
	words := build.WordsOf(code.String())
	reachable, _ := others.Reach(words, words, names)
	if reachable == "" && !mayName(code.String(), slices.Concat(names, lang.Loaders)) {
		return Use{}, nil
	}

	outside, err := lang.OutsideNames(ctx, job, own)
	if errors.As(err, new(*build.Failure)) {
		return Use{}, nil // code that does not compile cannot use anything
	}
	if err != nil {
		return Use{}, err
	}

	// A certain use is one in the bot's own code.
	for _, name := range names {
		if build.Mentions(outside, name) {
			return Use{Name: name}, nil
		}
	}

	// A possible use is one in other code that the bot calls, or in code that it loads by name.
	imported := build.WordsOf(strings.Join(outside, " "))
	if name, file := others.Reach(imported, words, names); name != "" {
		return Use{Name: name, Through: filepath.Base(file)}, nil
	}
	for _, loader := range lang.Loaders {
		if build.StartsAny(outside, loader) {
			return Use{Name: strings.Join(names, " or "), Through: loader}, nil
		}
	}
	return Use{}, nil
}

// mayName reports whether some code has the last part of any of the names, such as Random for
// java.util.Random.
func mayName(code string, names []string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		lastPart := name[strings.LastIndexAny(name, "./$")+1:]
		return strings.Contains(code, lastPart)
	})
}

// renamedCopy detects a source that is a copy of one of the named files, under another name. It
// returns the original's name, or "".
func renamedCopy(job *build.Job, lang *build.Language, path string, others build.Code, names []string) string {
	// Two files count as the same if they differ only in their spaces and in their own name.
	bare := func(path, code string) string {
		return strings.ReplaceAll(strings.Join(strings.Fields(code), ""), build.Stem(path), "")
	}

	own := bare(path, lang.WithoutComments(path, job.Sources[path]))
	for other, code := range others {
		if own != "" && slices.Contains(names, build.Stem(other)) && bare(other, code) == own {
			return build.Stem(other)
		}
	}
	return ""
}

// isCourseFile reports whether a source is a copy of an included file.
func isCourseFile(j *build.Job, path string) bool {
	return path != j.Path && slices.ContainsFunc(j.Include, func(dir string) bool {
		original, err := build.ReadFile(filepath.Join(dir, filepath.Base(path)))
		return err == nil && Code(path, original) == Code(path, j.Sources[path])
	})
}
