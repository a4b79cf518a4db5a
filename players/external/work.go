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

// Compile compiles some files of a source, and what they need, as their language's own tool would.
// With no files named, it compiles all the sources beside the bot. A Folder is enough, and needs no
// bot in it. The errors are those of [Builder.Build]. A bot with a Run command has been built whole already.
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

func (b *Builder) compile(ctx context.Context, source Source, alone bool) error {
	work, err := b.newWork(source)
	switch {
	case err != nil:
		return err
	case work.language == nil && source.Path == "":
		return work.blame(ctx, build.Fail("has no sources to compile", ""))
	case work.language == nil:
		return nil
	}

	work.template.Alone = alone
	return work.blame(ctx, work.language.CompileAll(ctx, &work.template))
}

// newWork takes a source as its author wrote it, with no adapter and no call.
func (b *Builder) newWork(source Source) (*bot, error) {
	t := &bot{builder: b, source: source}
	j := &t.template
	j.Host = b.host
	j.Form = protocol.Piles
	j.Detach()
	if err := t.resolvePaths(); err != nil {
		return nil, err
	}
	if j.Path == "" && j.Folder == "" {
		return nil, errors.New("it needs a path or a folder")
	}
	if j.Path == "" {
		j.Path = topSource(j)
	}
	j.Shown = cmp.Or(source.Path, j.Path)
	t.language = languageOf(j.Path)
	return t, nil
}

// topSource returns a file that stands for a Folder: the least deep one in its commonest
// language. If it has no sources, that is a file at its top which need not exist.
func topSource(j *build.Job) string {
	dirs := append([]string{j.Folder}, foldersIn(j.Folder)...)
	depth := func(dir string) int { return strings.Count(dir, string(filepath.Separator)) }
	slices.SortStableFunc(dirs, func(a, b string) int { return depth(a) - depth(b) })
	top, most := filepath.Join(j.Folder, "bot"), 0
	for _, extension := range extensions() {
		var paths []string
		for _, dir := range dirs {
			paths = append(paths, j.Neighbours(dir, extension)...)
		}
		if len(paths) > most {
			top = paths[0]
			most = len(paths)
		}
	}
	return top
}
