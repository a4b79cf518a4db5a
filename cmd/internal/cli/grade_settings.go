package cli

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/spf13/pflag"

	"github.com/nimarena/nimarena/cmd/internal/class/course"
	"github.com/nimarena/nimarena/cmd/internal/class/ledger"
	"github.com/nimarena/nimarena/cmd/internal/cli/command"
)

// settle works out the run's settings: from its flags and its course file and,
// for --only and --resume, from the run that it continues.
func (r *classRun) settle() error {
	earlier, err := r.earlierRun()
	if err != nil {
		return err
	}
	if earlier != nil {
		if err := r.restore(earlier.Settings); err != nil {
			return err
		}
	}
	given := r.givenFlags()
	if err := r.settleCourse(earlier); err != nil {
		return err
	}
	if r.folder.Unfinished != nil && !r.Cmd.Flags().Changed("seed") {
		r.Seed = r.folder.Unfinished.Settings.Seed
	}
	r.settings = ledger.Settings{Seed: r.Seed, Flags: given, Course: r.course.Text}
	return nil
}

// changedFlags returns the flags in which one run differs from the first, as on a command line.
func changedFlags(first, now ledger.Settings) (words []string) {
	for _, name := range slices.Sorted(maps.Keys(now.Flags)) {
		if affectsGrades(name) && name != "only" && !slices.Equal(now.Flags[name], first.Flags[name]) {
			words = append(words, "--"+name)
			words = append(words, now.Flags[name]...)
		}
	}
	if now.Seed != first.Seed {
		words = append(words, "--seed", fmt.Sprint(now.Seed))
	}
	return words
}

func (r *classRun) earlierRun() (*ledger.Run, error) {
	switch {
	case r.resume && r.folder.Unfinished == nil:
		return nil, fmt.Errorf("%s has no unfinished run to go on with: leave out --resume", r.out)
	case r.resume:
		return r.folder.Unfinished, nil
	case r.only == "":
		return nil, nil
	case r.folder.Complete == nil:
		return nil, errors.New("--only needs the settings of a complete run in " + r.out +
			": grade the whole class first")
	}
	return r.folder.Complete, nil
}

// givenFlags returns the flags that a later run has to repeat.
func (r *classRun) givenFlags() map[string][]string {
	given := map[string][]string{}
	r.Cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		if !flag.Changed || slices.Contains([]string{"out", "force", "resume", "json", "workers", "seed"}, flag.Name) {
			return
		}
		values := command.ValuesOf(flag)
		for i := range values {
			if isPathFlag(flag.Name) {
				values[i] = resolve(values[i])
			}
		}
		given[flag.Name] = values
	})
	return given
}

// restore sets the flags of an earlier run. One that is given now wins.
func (r *classRun) restore(earlier ledger.Settings) error {
	given := r.givenFlags()
	for name, values := range earlier.Flags {
		if given[name] == nil {
			if err := setKeyAsGiven(r.Cmd.Flags(), name, values); err != nil {
				return fmt.Errorf("the settings in %s: %w", r.out, err)
			}
		}
	}
	if r.Cmd.Flags().Changed("seed") {
		return nil
	}
	return r.Cmd.Flags().Set("seed", fmt.Sprint(earlier.Seed)) // as a flag, it wins over the course's
}

func setKeyAsGiven(set *pflag.FlagSet, name string, values []string) (err error) {
	for _, value := range values {
		err = errors.Join(err, set.Set(name, value))
	}
	return err
}

// settleCourse keeps the course of the run that is continued, so that the whole
// class has one rubric. Only the overrides are taken from the file as it is now.
func (r *classRun) settleCourse(earlier *ledger.Run) (err error) {
	if earlier == nil {
		r.course, err = readCourse(&r.Flags)
		return err
	}
	if earlier.Settings.Course == "" && r.CourseFile != "" {
		return errors.New("the first run had no course file: to use one, grade the whole class again with --force")
	}
	r.course = course.Default()
	if earlier.Settings.Course == "" {
		return nil
	}
	r.course, err = course.Parse(earlier.Settings.Course)
	if err != nil {
		return fmt.Errorf("the course stored in %s: %w", r.out, err)
	}
	now, err := course.Read(r.CourseFile)
	if err != nil {
		return err
	}
	r.course.Overrides = now.Overrides
	if !now.GradesAs(r.course) {
		r.Notef("%s has changed. Its overrides apply, but for the rest this keeps to the first run.", r.CourseFile)
	}
	return applyCourse(&r.Flags, r.course)
}

func affectsGrades(flag string) bool {
	return !slices.Contains([]string{"html", "gradebook", "gradebook-column"}, flag)
}

// sameGrading reports whether rows of one run can stand in another.
func sameGrading(a, b ledger.Settings) bool {
	for _, s := range []*ledger.Settings{&a, &b} {
		s.Flags = maps.Clone(s.Flags)
		maps.DeleteFunc(s.Flags, func(name string, _ []string) bool { return !affectsGrades(name) })
	}
	return reflect.DeepEqual(a, b)
}
