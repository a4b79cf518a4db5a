package lineup

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/nimarena/nimarena/cmd/internal/class/download"
	"github.com/nimarena/nimarena/cmd/internal/class/download/archive"
	"github.com/nimarena/nimarena/internal/plain"
	"github.com/nimarena/nimarena/players/external"
)

// Adapted reports whether an adapter or a command is the bot, in place of one of the student's files.
func (l *Lineup) Adapted() bool { return l.Options.Adapter != "" || l.Options.Run != "" }

func (l *Lineup) finder(skip ...string) download.Finder {
	return download.Finder{
		Entry: l.Entry, System: l.System, Language: l.Language, Course: l.Options.Include, Skip: skip,
		Call: l.Options.Call, AnyFiles: l.Adapted(),
	}
}

// Open finds the submissions in a download, passing over skip. Close closes it.
func (l *Lineup) Open(download string, skip ...string) (*download.Class, error) {
	class, err := l.finder(skip...).Open(download)
	if err == nil {
		l.classes = append(l.classes, class)
	}
	return class, err
}

// Class replaces each folder or zip file among specs by the submissions in it.
func (l *Lineup) Class(ctx context.Context, specs []Spec, skip ...string) (all []Spec, err error) {
	for _, spec := range specs {
		if spec.Folder == "" {
			all = append(all, spec)
			continue
		}
		class, err := l.Open(spec.Folder, append(skip, l.LogDir)...)
		if err != nil {
			return nil, err
		}
		l.Options.Private = true // so that no classmate's file is in a bot's way
		for _, s := range class.Submissions {
			w, err := s.Unpack(ctx)
			if err != nil {
				return nil, err
			}
			all = append(all, Spec{
				Text: s.Name(), Label: s.Name(), Student: true, Source: w.Source(), people: s.People, work: w,
			})
		}
	}
	return all, nil
}

// unpack returns the one submission that is all of a folder or an archive.
func (l *Lineup) unpack(ctx context.Context, path string, finder download.Finder) (*download.Work, error) {
	class, err := finder.One(path)
	if err != nil {
		return nil, err
	}
	l.classes = append(l.classes, class)
	return class.Submissions[0].Unpack(ctx)
}

// Work returns a student's own work, and where its bot's output goes. A file
// stands for the folder that it is in, with that file as the bot.
func (l *Lineup) Work(ctx context.Context, path string) (*download.Work, io.Writer, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, nil, fmt.Errorf("with --course, give your own file, folder or zip file: %w", err)
	}
	specs := []Spec{{Text: path}}
	if err := l.openLogs(specs); err != nil {
		return nil, nil, err
	}
	finder := l.finder()
	if !info.IsDir() && !archive.Is(path) {
		finder.Entry = filepath.Base(path)
		finder.Pinned = path
		path = filepath.Dir(path)
	}
	w, err := l.unpack(ctx, path, finder)
	return w, specs[0].Source.Log, err
}

// Forbidden says which of a course's forbidden names a bot uses, if any.
func Forbidden(program *external.Program, names []string) string {
	for _, name := range names {
		if program.Uses(name) {
			return "the bot uses " + plain.Name(name) + ", which the course forbids"
		}
	}
	return ""
}
