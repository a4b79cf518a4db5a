package lineup

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/download"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/submission"
	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/players/external"
)

// Adapted reports whether an adapter or a command is the bot, in place of one of the student's files.
func (l *Lineup) Adapted() bool { return l.Options.Adapter != "" || l.Options.Run != "" }

// Reader returns a reader of downloads. The reader ignores the paths in skip.
func (l *Lineup) Reader(skip ...string) download.Reader {
	return download.Reader{
		System: l.System, Entry: filepath.Base(l.Entry), Require: l.Require, Encoding: l.Options.Encoding,
		Skip: slices.Concat(skip, l.Options.Include),
		HasMove: func(source external.Source) (bool, error) {
			return l.Chooser().HasMove(context.Background(), source) // A download is opened with no context.
		},
	}
}

// Chooser returns a Chooser that finds the bot among the files of a student in a class.
func (l *Lineup) Chooser() submission.Chooser {
	return l.chooserWith(func(ctx context.Context, source external.Source) (bool, error) {
		builder, err := l.builderFor(ctx, SeveralSubmissions, true)
		if err != nil {
			return false, err
		}
		return builder.HasMove(ctx, source)
	})
}

func (l *Lineup) chooserWith(hasMove func(context.Context, external.Source) (bool, error)) submission.Chooser {
	return submission.Chooser{
		Entry: l.Entry, Language: l.Language, Require: l.Require, Course: l.Options.Include, Whole: l.Adapted(),
		Encoding: l.Options.Encoding, Starters: l.Starters, HasMove: hasMove,
	}
}

// TempDir returns a new folder, which Close removes.
func (l *Lineup) TempDir() (string, error) {
	dir, err := os.MkdirTemp("", "nimarena-work-")
	if err != nil {
		return "", fmt.Errorf("%w: %w", players.ErrMachine, err)
	}
	l.temporary = append(l.temporary, dir)
	return dir, nil
}

func (l *Lineup) unpack(ctx context.Context, s *download.Submission) (submission.Files, error) {
	dir, err := l.TempDir()
	if err != nil {
		return submission.Files{}, err
	}
	return s.Unpack(ctx, dir)
}

// Class replaces each folder or zip file among specs by the submissions in it.
// If there are several folders, as in class/*, each may instead be one student's submission.
func (l *Lineup) Class(ctx context.Context, specs []Spec, skip ...string) (all []Spec, err error) {
	folders := slices.DeleteFunc(slices.Clone(specs), func(s Spec) bool { return s.Folder == "" })
	for _, spec := range specs {
		own := []Spec{spec}
		if spec.Folder != "" {
			own, err = l.submissions(ctx, spec, len(folders) > 1, append(skip, l.LogDir))
		}
		if err != nil {
			return nil, err
		}
		all = append(all, own...)
	}
	return all, nil
}

// submissions returns a spec for each submission in a folder or a zip file. If the
// folder is one of several, it may itself be the only submission.
func (l *Lineup) submissions(ctx context.Context, folder Spec, oneOfSeveral bool, skip []string) ([]Spec, error) {
	folder.Label = cmp.Or(folder.Label, strings.TrimSuffix(filepath.Base(folder.Folder), ".zip"))
	folder.Student = true
	d, err := l.Reader(skip...).Open(folder.Folder)
	if err != nil && oneOfSeveral && l.System == "" {
		return []Spec{folder}, nil // Building it reports the problem, and leaves out only that student.
	}
	if err != nil {
		return nil, err
	}
	defer d.Close()

	// IsClass counts bots by their standard move, which those that need a call or an adapter lack.
	hasStandardMove := l.Options.Call == "" && !l.Adapted()
	canTrustCount := hasStandardMove || len(d.Submissions) == 1
	if oneOfSeveral && !d.IsClass() && canTrustCount {
		return []Spec{folder}, nil
	}

	var specs []Spec
	for i, label := range d.Labels() {
		files, err := l.unpack(ctx, d.Submissions[i])
		if err != nil {
			return nil, err
		}
		contents, err := l.Chooser().Find(ctx, files)
		if err != nil {
			return nil, err
		}
		specs = append(specs, Spec{
			Text: label, Label: label, Student: true, Source: contents.Source(), contents: contents,
		})
	}

	for _, name := range d.Skipped {
		const problem = "its name is not in the form that the course system gives to submissions"
		skipped := &submission.Contents{Files: submission.Files{Problem: problem}}
		specs = append(specs, Spec{Text: name, Label: name, Student: true, contents: skipped})
	}
	return specs, nil
}

// ownFiles returns the files of a folder or an archive that holds just one submission.
// A folder with sources is used where it is.
func (l *Lineup) ownFiles(ctx context.Context, path string) (submission.Files, error) {
	if !l.isPacked(path) {
		return submission.Files{Dir: path}, nil
	}
	return l.unpack(ctx, l.Reader().Own(path))
}

// ownContents finds the bot in a folder or an archive.
func (l *Lineup) ownContents(ctx context.Context, path string, b *external.Builder) (*submission.Contents, error) {
	files, err := l.ownFiles(ctx, path)
	if err != nil {
		return nil, err
	}
	return l.chooserWith(b.HasMove).Find(ctx, files)
}

// Own returns a student's own files, a Chooser that finds the bot among them, and the writer for the bot's
// log. A file stands for the folder that it is in, with that file as the bot.
func (l *Lineup) Own(ctx context.Context, path string) (submission.Files, submission.Chooser, io.Writer, error) {
	builder, err := l.Builder(ctx, OneSubmission)
	if err != nil {
		return submission.Files{}, submission.Chooser{}, nil, err
	}

	chooser := l.chooserWith(builder.HasMove)
	info, err := os.Stat(path)
	if err != nil {
		err = fmt.Errorf("with --course, give your own file, folder or zip file: %w", err)
		return submission.Files{}, chooser, nil, err
	}

	specs := []Spec{{Text: path}}
	if err := l.openLogs(specs); err != nil {
		return submission.Files{}, chooser, nil, err
	}
	if !info.IsDir() && !submission.IsArchive(path) {
		chooser.Pinned = path
		path = filepath.Dir(path)
	}
	files, err := l.ownFiles(ctx, path)
	return files, chooser, specs[0].Source.Log, err
}
