package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/nimarena/nimarena/cmd/internal/command"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/course"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/gradebook"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/handout"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/settings"
	"github.com/nimarena/nimarena/internal/disk"
	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/tournament/judge"
)

// checkFlags holds the flags of check, and what it remembers between checks.
type checkFlags struct {
	Flags

	foundCourse bool // whether the course file was found beside the bot, and not named by the user

	// Under --watch, these hold the reports and the bot's files from the previous check.
	last     []*judge.Report
	botFiles []string
}

func (a *app) check() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check PLAYER [piles...]",
		Short: "Find where a bot goes wrong, in real games and in every position",
		Long: `Play games with a player, ask it for a move in every position up to the piles,
and show what to fix next. The exit status is 1 if it makes an illegal move,
crashes or times out. A folder or a zip file is searched for its bot.

If the bot is in a handout's folder, the course file there is used. A zip file,
and any code under a course file, runs in a sandbox if this computer has one.
A bot that learns is checked without changing what it has saved.

` + playerHelp,
		Example: `  nimarena check bot.py
  nimarena check bot.py --watch
  nimarena check new.py --against old.py
  nimarena check . --course course.yaml
  nimarena check nim.py --piles 21 --max-take 3 --call 'choose(n, k)' --answer count
  nimarena check bot.js --piles 7,7,7 --max-take 3 --html check.html`,
	}

	f := &checkFlags{Flags: Flags{Cmd: cmd}}
	f.addJudging()
	f.addBots()
	f.bind(&f.Perfect, "also exit with status 1 if the bot misses a winning move")
	f.bind(&f.Against, "also check an `OLD` version, and show what the change fixed and broke")
	f.bind(&f.Gradescope, "also write Gradescope's results.json to `FILE`")
	f.bind(&f.Verbose, "show everything that was found, not just what to fix next")
	f.bind(&f.Watch, "check again on each save, and show what the edit fixed and broke")
	cmd.MarkFlagsMutuallyExclusive("against", "course")
	cmd.MarkFlagsMutuallyExclusive("watch", "against")
	cmd.MarkFlagsMutuallyExclusive("watch", "gradescope")

	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		defer f.closeLineup(&err)
		args, err = command.TakePiles(cmd, args)
		if err := cmp.Or(err, command.Arguments(1, 1)(cmd, args)); err != nil {
			return err
		}

		f.findHandout(args[0])
		if f.Watch {
			return a.watchCheck(cmd.Context(), f, args[0])
		}
		return a.runCheck(cmd.Context(), f, args[0])
	}
	return cmd
}

// findHandout uses the course file of the handout that path is in, so that a student needs no --course.
// It does nothing for a user who sandboxes or grades someone else's code, whose course file is untrusted.
func (f *checkFlags) findHandout(path string) {
	if f.CourseFile != "" || f.Lineup.Options.Sandbox || f.Gradescope != "" || f.Against != "" {
		return
	}
	if file := handout.CourseFor(path); file != "" {
		_ = f.Cmd.Flags().Set("course", file) // The flag accepts any text.
		f.foundCourse = true
	}
}

// runCheck checks the PLAYER once, and shows the outcome.
func (a *app) runCheck(ctx context.Context, f *checkFlags, arg string) error {
	c, err := f.readOwnCourse()
	if err := errors.Join(err, f.checkOutputs()); err != nil {
		return err
	}
	if f.CourseFile != "" {
		a.Notef("Using the course file %s.", prose.Safe(f.CourseFile))
	}
	f.Lineup.Options.NoSaving = true

	limited := ctx
	if f.Gradescope != "" {
		if err := f.beginGradescope(); err != nil {
			return err
		}
		var cancel context.CancelFunc
		limited, cancel = context.WithTimeout(ctx, gradescopeRunTime)
		defer cancel()
	}

	var results course.Results
	if f.CourseFile != "" {
		results, err = a.checkSubmission(limited, f, c, arg)
	} else {
		results, err = a.checkPlayer(limited, f, arg)
	}

	// An error with a Problem is the bot's own failure to build, which is shown and scored.
	hasNoResults := err != nil && results.Problem == ""
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case limited.Err() != nil:
		err = command.Failed(errors.New("the check did not finish in the time that Gradescope allows"))
		results = course.Unknown(err.Error())
	case hasNoResults && f.Gradescope != "":
		return errors.Join(err, gradebook.WriteGradescopeError(f.Gradescope, prose.Safe(err.Error())))
	case hasNoResults:
		return err
	}

	f.compareWithLast(results.Reports)
	c.Verbose = f.Verbose
	row := c.Automatic().Score(&results, course.Marks{})
	row.Name = prose.SafeName(filepath.Base(disk.Resolve(arg)))
	if f.Gradescope != "" {
		err = errors.Join(err, command.Failed(gradebook.WriteGradescope(f.Gradescope, row.Name, c, results)))
	}
	return errors.Join(err, a.showCheck(f, arg, c, results, row))
}

// readOwnCourse reads and applies the course file, if there is one. A file that came
// with the bot may be anybody's, so it cannot say where to write, and it
// can read only what is in its own folder.
func (f *checkFlags) readOwnCourse() (*course.Course, error) {
	if !f.foundCourse {
		return f.readCourse()
	}

	c, err := course.Read(f.CourseFile, f.given().Encoding)
	if err != nil {
		return nil, err
	}

	folder := disk.Resolve(filepath.Dir(c.Path))
	for _, path := range append(c.RubricInputs(), c.Settings.Only(settings.Input).Paths()...) {
		if !disk.Inside(disk.Resolve(path), folder) {
			return nil, fmt.Errorf("%s names %s, which is outside its folder. "+
				"If you trust this course file, name it with --course", prose.Safe(c.Path), prose.Safe(path))
		}
	}

	c.Settings = c.Settings.Except(settings.Output)
	return c, f.applyCourse(c)
}
