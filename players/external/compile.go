package external

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/players/external/internal/build"
	"github.com/nimarena/nimarena/players/external/internal/protocol"
)

// Compile checks that some files of a source compile, with whatever they need, as their language's
// own tool would. With no files named, it compiles all the sources beside the bot. The source may
// be just a Folder, which need not contain a bot. The errors are those of [Builder.Build].
//
// Compile does nothing for a bot with a Run command, because Build has compiled all of it.
func (b *Builder) Compile(ctx context.Context, source Source, files ...string) error {
	if b.options.Run != "" || source.Command != nil {
		return nil
	}
	if len(files) == 0 {
		return b.compile(ctx, source, false)
	}

	for _, file := range files {
		source.Path = file
		if err := b.compile(ctx, source, true); err != nil {
			return err
		}
	}
	return nil
}

// compile compiles the source's Path. Unless alone is set, it also compiles the sources beside it.
func (b *Builder) compile(ctx context.Context, source Source, alone bool) error {
	bot, err := b.newPlainBot(source)
	switch {
	case err != nil:
		return err
	case bot.language == nil && source.Path == "":
		return bot.blame(ctx, build.Fail("has no sources to compile", ""))
	case bot.language == nil:
		return nil
	}

	bot.template.Alone = alone
	return bot.blame(ctx, bot.language.CompileAll(ctx, &bot.template))
}

// newPlainBot takes a source as its author wrote it, and ignores the options' adapter and call.
func (b *Builder) newPlainBot(source Source) (*bot, error) {
	created := &bot{builder: b, source: source}
	job := &created.template
	job.Host = b.host
	job.Form = protocol.Piles
	job.ResetFiles()
	if err := created.resolvePaths(); err != nil {
		return nil, err
	}
	if job.Path == "" && job.Folder == "" {
		return nil, errors.New("a source needs a path or a folder")
	}
	if job.Path == "" {
		job.Path = topSource(job)
	}

	job.ShownPath = cmp.Or(source.Path, job.Path)
	created.language = languageOf(job.Path)
	return created, nil
}

// topSource returns a file that represents a Folder: the least deeply nested file in its most
// common language. If the Folder has no sources, topSource returns a path at its top that need not
// exist.
func topSource(job *build.Job) string {
	dirs := append([]string{job.Folder}, foldersIn(job.Folder)...)
	depth := func(dir string) int { return strings.Count(dir, string(filepath.Separator)) }
	slices.SortStableFunc(dirs, func(a, b string) int { return depth(a) - depth(b) })

	top, maxCount := filepath.Join(job.Folder, "bot"), 0
	for _, extension := range extensions() {
		var paths []string
		for _, dir := range dirs {
			paths = append(paths, job.Neighbours(dir, extension)...)
		}
		if len(paths) > maxCount {
			top = paths[0]
			maxCount = len(paths)
		}
	}
	return top
}
