package examine

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/course"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/submission"
	"github.com/nimarena/nimarena/players/external"
	"github.com/nimarena/nimarena/tournament/judge"
)

// checkCompiles settles the check "compiles", unless building the bot has settled it.
func (x *exam) checkCompiles(ctx context.Context) error {
	f := &x.facts
	_, settled := f.Checks[course.Compiles]
	botSettlesIt := x.Course.HasBot() && (f.Builds != judge.Yes || !x.Course.Has(course.Compiles))
	if settled || botSettlesIt {
		return nil
	}

	switch {
	case x.work.Top == "" && !x.Adapted:
		x.settle(course.Compiles, judge.No, "You have no source file of your own in the course's language.")
	case x.work.Top == "":
		x.settle(course.Compiles, f.Builds, "")
	default:
		if err := x.compileFiles(ctx); err != nil {
			return err
		}
	}

	if !x.Course.HasBot() && !x.failed(course.Compiles) {
		f.Builds = judge.Yes
	}
	return nil
}

func (x *exam) compileFiles(ctx context.Context) error {
	source := external.Source{Path: cmp.Or(x.work.Bot, x.work.Top), Folder: x.work.Dir}
	err := x.Builder.Compile(ctx, source, x.filesToCompile()...)

	var failure *external.BuildError
	switch {
	case errors.As(err, &failure):
		output := x.work.Tidy(cmp.Or(failure.Output, failure.Reason))
		x.settle(course.Compiles, judge.No, "Your code does not compile:\n"+output)
		x.reviewMissingPackage(output, false)
	case err != nil:
		return err
	default:
		x.settle(course.Compiles, judge.Yes, "")
	}
	return nil
}

// filesToCompile returns the bot and the required sources, so that a scratch file costs nothing.
// Beside a bot, a program that has a line of its own in the rubric is left to that line.
// The result is empty if the course names no file, and then every source counts.
func (x *exam) filesToCompile() (paths []string) {
	for _, path := range x.work.Own {
		isRequired := slices.ContainsFunc(x.Course.Require, func(name string) bool { return submission.HasName(path, name) })
		hasOwnLine := x.Course.HasBot() && x.isRun(path)
		if path == x.work.Bot || (isRequired && !hasOwnLine) {
			paths = append(paths, path)
		}
	}
	return paths
}

// isRun reports whether a command of the rubric names a file, with or without its extension.
func (x *exam) isRun(path string) bool {
	stem := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	endsName := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' && r != '-' }
	return slices.ContainsFunc(x.Course.Rubric, func(l course.Line) bool {
		return slices.Contains(strings.FieldsFunc(l.Run, endsName), stem)
	})
}
