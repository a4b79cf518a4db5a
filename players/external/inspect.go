package external

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/players/external/internal/build"
)

// Language returns go, python, java or js for a source's file name, and otherwise nothing.
func Language(name string) string {
	l := languageOf(name)
	if l == nil {
		return ""
	}
	return l.Names[0]
}

// Code returns a source with that file name, less its comments.
func Code(name string, source []byte) string {
	l := languageOf(name)
	if l == nil {
		return string(source)
	}
	return l.WithoutComments(name, source)
}

// Uses is [Program.UsesContext], with false for an error.
func (p *Program) Uses(name string) bool {
	uses, _ := p.UsesContext(context.Background(), name)
	return uses
}

// UsesContext reports whether the bot's own code refers to a class or a module, as its
// language's compiler or parser sees it. Its copies of the included files do not count,
// nor does code that only runs when it is started as a program. An error is the machine's.
func (p *Program) UsesContext(ctx context.Context, name string) (bool, error) {
	if slices.Contains(p.details.Types, name) {
		return true, nil
	}
	j := p.job.Clone()
	lastWord := name[strings.LastIndexAny(name, "./$")+1:]
	for _, l := range languages() {
		paths := slices.DeleteFunc(j.Sources.Paths(), func(path string) bool {
			return !l.Has(path) || isCourses(j, path)
		})
		if !slices.ContainsFunc(paths, func(path string) bool { return strings.Contains(j.Text(path), lastWord) }) {
			continue
		}
		names, err := l.OutsideNames(ctx, j, paths)
		if errors.As(err, new(*build.Failure)) {
			continue // what does not compile cannot run either
		}
		if err != nil {
			return false, cmp.Or(ctx.Err(), machineFault(err))
		}
		if build.Mentions(names, name) {
			return true, nil
		}
	}
	return false, nil
}

// isCourses reports whether a source is a copy of an included file.
func isCourses(j *build.Job, path string) bool {
	return path != j.Path && slices.ContainsFunc(j.Include, func(dir string) bool {
		original, err := build.ReadFile(filepath.Join(dir, filepath.Base(path)))
		return err == nil && Code(path, original) == Code(path, j.Sources[path])
	})
}

// HasMove loads a source in a private copy, and reports whether it holds a bot that needs no guess.
// Its errors are those of [Builder.Build]: of a source that does not compile or start, nothing is known.
func (b *Builder) HasMove(ctx context.Context, source Source) (bool, error) {
	strict := *b
	strict.options.Game = nil
	strict.options.Private = true
	_, err := strict.Build(ctx, source)
	if errors.Is(err, ErrNoBot) {
		return false, nil
	}
	return err == nil, err
}
