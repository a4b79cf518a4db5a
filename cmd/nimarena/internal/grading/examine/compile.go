package examine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/mod/semver"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/course"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/submission"
	"github.com/nimarena/nimarena/players/external"
	"github.com/nimarena/nimarena/tournament/judge"
)

// checkCompiles decides the check "compiles", unless building the bot has decided it.
func (x *exam) checkCompiles(ctx context.Context) error {
	results := &x.results
	_, isDecided := results.Checks[course.Compiles]
	needsOtherFiles := results.Builds == judge.Yes && x.Course.Has(course.Compiles)
	botDecidesIt := x.Course.HasBot() && !needsOtherFiles
	if isDecided || botDecidesIt {
		x.reviewOlderLanguage(ctx)
		return nil
	}

	switch {
	case x.contents.Top == "" && !x.Adapted:
		x.setVerdict(course.Compiles, judge.No, "You have no source file of your own in the course's language.")
	case x.contents.Top == "":
		x.setVerdict(course.Compiles, results.Builds, "")
	default:
		if err := x.compileFiles(ctx); err != nil {
			return err
		}
	}

	if !x.Course.HasBot() && !x.failed(course.Compiles) {
		results.Builds = judge.Yes
	}
	x.reviewOlderLanguage(ctx)
	return nil
}

// reviewOlderLanguage gives a reason for review if code does not build here,
// and this machine has an older version of the language than the course teaches.
func (x *exam) reviewOlderLanguage(ctx context.Context) {
	wanted := x.Course.LanguageVersion
	hasFailed := x.results.Builds == judge.No || x.failed(course.Compiles)
	if wanted == "" || !hasFailed || x.contents.Top == "" {
		return
	}

	_, installed, err := x.Builder.Toolchain(ctx, x.Course.Language)
	installed = course.LanguageVersion(x.Course.Language, installed)
	if err == nil && semver.Compare("v"+installed, "v"+wanted) < 0 {
		x.review(fmt.Sprintf("the course is for %s %s, and this machine has only %s",
			x.Course.Language, wanted, installed))
	}
}

// compileFiles decides the check "compiles" by compiling the files that count.
func (x *exam) compileFiles(ctx context.Context) error {
	source := external.Source{Path: cmp.Or(x.contents.Bot, x.contents.Top), Folder: x.contents.Dir}
	err := x.Builder.Compile(ctx, source, x.filesToCompile()...)

	var failure *external.BuildError
	switch {
	case errors.As(err, &failure):
		output := x.contents.Tidy(cmp.Or(failure.Output, failure.Reason))
		x.setVerdict(course.Compiles, judge.No, "Your code does not compile:\n"+output)
		x.reviewMissingPackage(output, false)
		x.reviewRenamedBot()
	case err != nil:
		return err
	default:
		x.setVerdict(course.Compiles, judge.Yes, "")
	}
	return nil
}

// filesToCompile returns the bot and the required sources, so that a scratch file costs nothing.
// In a course with a bot, it leaves out a program that a line of the rubric runs.
// The result is empty if the course names no file, and then every source counts.
func (x *exam) filesToCompile() (paths []string) {
	for _, path := range x.contents.Own {
		hasName := func(name string) bool { return submission.HasName(path, name) }
		isRequired := slices.ContainsFunc(x.Course.Require, hasName)
		hasOwnLine := x.Course.HasBot() && x.isNamedByCommand(path)
		if path == x.contents.Bot || (isRequired && !hasOwnLine) {
			paths = append(paths, path)
		}
	}
	return paths
}

// isNamedByCommand reports whether a command of the rubric names a file, with or without its extension.
func (x *exam) isNamedByCommand(path string) bool {
	stem := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	endsName := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' && r != '-' }
	return slices.ContainsFunc(x.Course.Rubric, func(l course.Line) bool {
		return slices.Contains(strings.FieldsFunc(l.Run, endsName), stem)
	})
}
