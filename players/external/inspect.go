package external

import (
	"context"
	"errors"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/nimarena/nimarena/internal/plain"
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

// Uses reports whether the bot's own code refers to a class or a module. Its
// copies of the included files do not count, nor do comments and printed text.
func (p *Program) Uses(name string) bool {
	word := regexp.MustCompile(`(^|[^\pL\pN_$])` + regexp.QuoteMeta(name) + `($|[^\pL\pN_$])`)
	if slices.Contains(p.details.Types, name) {
		return true
	}
	for path, source := range p.job.Sources {
		l := languageOf(path)
		isCourses := slices.ContainsFunc(p.job.Include, func(dir string) bool {
			original, err := build.ReadFile(filepath.Join(dir, filepath.Base(path)))
			return err == nil && path != p.job.Path && Code(path, original) == Code(path, source)
		})
		if l != nil && !isCourses && word.MatchString(l.UsedCode(path, source)) {
			return true
		}
	}
	return false
}

// CompileAll compiles all the sources beside a bot as its language's own tool
// takes them, and not only those that the bot needs. Its errors are those of
// [Builder.Build]. A bot with a Run command has been built whole already.
func (b *Builder) CompileAll(ctx context.Context, source Source) error {
	bot, err := b.newBot(source)
	if err != nil || bot.language == nil || bot.language.CompileAll == nil {
		return err
	}
	j := bot.template
	j.Detach()
	err = bot.language.CompileAll(ctx, &j)
	var failure *build.Failure
	switch {
	case err == nil || ctx.Err() != nil:
		return ctx.Err()
	case errors.As(err, &failure):
		return &BuildError{Bot: plain.Line(source.written(), 500), Reason: failure.Reason, Output: failure.Output}
	}
	return machineFault(err)
}
