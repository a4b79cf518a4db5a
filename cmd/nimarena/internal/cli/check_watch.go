package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/cmd/internal/command"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/course"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/lineup"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/settings"
	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/tournament/judge"
)

// watchCheck checks again on each save. A failed check or build is reported, and watching continues.
func (a *app) watchCheck(ctx context.Context, f *checkFlags, arg string) error {
	spec, err := lineup.Parse(arg)
	if err != nil {
		return err
	}

	paths := func() watchedPaths { return f.watchedPaths(spec) }
	err = watchAndRun(ctx, paths, func(ctx context.Context) {
		err := errors.Join(a.runCheck(ctx, f, arg), f.Lineup.Close())
		if ctx.Err() != nil {
			return
		}
		if err != nil && !errors.Is(err, command.ErrVerdict) {
			a.Notef("%s", prose.Safe(strings.TrimSpace(err.Error())))
		}
		a.Notef("\nWaiting for your next save. Press Ctrl-C to stop.\n%s", strings.Repeat("-", 80))
	})
	if errors.Is(err, errNothingToWatch) {
		return fmt.Errorf("--watch needs a bot's file or folder, and %s is neither", arg)
	}
	return command.Failed(err)
}

func isMissing(path string) bool {
	_, err := os.Stat(path)
	return err != nil
}

// watchedPaths returns all that a check reads and writes, as the course file now stands.
func (f *checkFlags) watchedPaths(spec lineup.Spec) watchedPaths {
	inputs := slices.Concat([]string{spec.Text}, f.botFiles)
	inEffect := f.given()
	if c, err := course.Read(f.CourseFile, inEffect.Encoding); err == nil { // The check reports any error.
		inEffect = c.Settings.With(inEffect)
		inputs = append(inputs, filesOfCourse(c, spec)...)
	}
	inputs = slices.Concat(inputs, []string{f.CourseFile}, inEffect.Only(settings.Input).Paths())

	// A word in a command is an input only if it is the relative path of an existing file.
	for _, word := range slices.Concat(spec.Source.Command, strings.Fields(inEffect.Build+" "+inEffect.Run)) {
		if !isMissing(word) && !filepath.IsAbs(word) {
			inputs = append(inputs, word)
		}
	}
	if len(spec.Source.Command) > 0 {
		inputs = append(inputs, spec.Source.Command[len(spec.Source.Command)-1])
	}

	// What we print may be going to a file in a folder that is watched.
	outputs := append(inEffect.Only(settings.Output).Paths(), "/dev/stdout", "/dev/stderr")
	return watchedPaths{Inputs: inputs, Outputs: outputs}
}

// filesOfCourse returns the files that a course's rubric reads, and those that it requires beside the bot.
func filesOfCourse(c *course.Course, spec lineup.Spec) []string {
	paths := c.RubricInputs()
	for _, name := range c.Require {
		paths = append(paths, filepath.Join(cmp.Or(spec.Folder, filepath.Dir(spec.Text)), name))
	}
	return paths
}

// compareWithLast notes in each board's report what has changed since the last check in which the bot played.
func (f *checkFlags) compareWithLast(reports []*judge.Report) {
	for i, r := range reports {
		if i < len(f.last) && r.CompareWith(f.last[i]) == nil { // An error means that the boards have changed.
			r.Against.Old = "the last check"
		}
	}
	if len(reports) > 0 {
		f.last = reports
	}
}
