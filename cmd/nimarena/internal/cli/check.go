package cli

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/nimarena/nimarena/cmd/internal/command"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/advice"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/course"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/examine"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/gradebook"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/lineup"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/settings"
	"github.com/nimarena/nimarena/internal/disk"
	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/players/external"
	"github.com/nimarena/nimarena/tournament/judge"
)

// Gradescope stops a run after 10 minutes, and gives it 768 MB.
const (
	gradescopeCheckTime = 8 * time.Minute
	gradescopeRunTime   = 9*time.Minute + 30*time.Second
	gradescopeMemory    = 384 << 20
)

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

		named := f.CourseFile
		f.findHandout(args[0])
		f.foundCourse = f.CourseFile != named
		if f.Watch {
			return a.watchCheck(cmd.Context(), f, args[0])
		}
		return a.runCheck(cmd.Context(), f, args[0])
	}
	return cmd
}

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
		results, err = a.examine(limited, f, c, arg)
	} else {
		results, err = a.judge(limited, f, arg)
	}
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case limited.Err() != nil:
		err = command.Failed(errors.New("the check did not finish in the time that Gradescope allows"))
		results = course.Unknown(err.Error())
	case err != nil && results.Problem == "" && f.Gradescope != "":
		return errors.Join(err, gradebook.WriteGradescopeError(f.Gradescope, prose.Safe(err.Error())))
	case err != nil && results.Problem == "":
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
// with the bot may be anybody's, so it cannot say where to write.
func (f *checkFlags) readOwnCourse() (*course.Course, error) {
	if !f.foundCourse {
		return readCourse(&f.Flags)
	}

	c, err := course.Read(f.CourseFile, f.given().Encoding)
	if err != nil {
		return nil, err
	}
	c.Settings = c.Settings.Except(settings.Output)
	return c, applyCourse(&f.Flags, c)
}

// beginGradescope fits the limits to Gradescope's, and leaves results in case the run is killed.
func (f *checkFlags) beginGradescope() error {
	if err := disk.CheckOutput(f.Gradescope, gradebook.GradescopeOpening); err != nil {
		return err
	}
	f.TimeLimit = min(cmp.Or(f.TimeLimit, gradescopeCheckTime), gradescopeCheckTime)
	if f.Explicit().Memory == 0 {
		f.Lineup.Options.Memory = gradescopeMemory
	}
	// Gradescope runs us as root, in a container that allows no sandbox.
	f.Lineup.Options.Unprivileged = !f.NoSandbox

	const stopped = "The check was stopped before it had any result."
	return command.Failed(gradebook.WriteGradescopeError(f.Gradescope, stopped))
}

// judge checks a PLAYER without a course file. If the bot does not build, the
// error's text is also in the Problem field of the results.
func (a *app) judge(ctx context.Context, f *checkFlags, arg string) (course.Results, error) {
	player, err := a.onePlayer(ctx, &f.Flags, arg)
	var failure *external.BuildError
	if errors.As(err, &failure) {
		results := course.Results{Summary: course.Summary{Builds: judge.No}, Problem: err.Error()}
		results.ReviewReasons = examine.ReasonsForReview(failure.Incomplete, failure.Output)
		examine.Conclude(&results)
		return results, err
	}
	if err != nil {
		return course.Results{}, err
	}
	f.botFiles = player.Details.Files

	cfg := f.judgeConfig()
	defer a.showProgress(&cfg, advice.StrategyHints)()
	report, err := judge.Check(ctx, cfg, player.New)
	if err != nil {
		return course.Results{}, err
	}
	report.Name = prose.SafeName(player.Name)
	report.Notes = slices.Concat(warningsOn(player), report.Notes, examine.Called(player.Details, report, false))
	if f.Against != "" {
		if err := a.compare(ctx, f, cfg, report); err != nil {
			return course.Results{}, err
		}
	}
	results := course.Results{Summary: course.Summary{Builds: judge.Yes}, Reports: []*judge.Report{report}}

	fault := ""
	if report.FirstFault != nil {
		fault = report.FirstFault.Reason
	}
	results.ReviewReasons = examine.ReasonsForReview(player.Details.Incomplete, fault)
	if len(player.Details.Guesses) > 0 {
		results.ReviewReasons = append(results.ReviewReasons, "the call is a guess")
	}
	examine.Conclude(&results)
	return results, nil
}

// compare checks the older version that --against names, and adds the differences to report.
func (a *app) compare(ctx context.Context, f *checkFlags, cfg judge.Config, report *judge.Report) error {
	player, err := a.onePlayer(ctx, &f.Flags, f.Against)
	if err != nil {
		return err
	}

	cfg.OnFault = nil
	old, err := judge.Check(ctx, cfg, player.New)
	if err != nil {
		return err
	}

	old.Name = prose.SafeName(f.Against)
	report.Notes = append(report.Notes, warningsOn(player)...)
	return report.CompareWith(old)
}

func warningsOn(p lineup.Player) (texts []string) {
	for _, w := range p.Warnings {
		texts = append(texts, w.Text)
	}
	return texts
}

// examine checks a submission just as grade does.
func (a *app) examine(ctx context.Context, f *checkFlags, c *course.Course, arg string) (course.Results, error) {
	examiner := f.examiner(c)
	builder, err := f.Lineup.Builder(ctx, lineup.OneSubmission)
	if err != nil {
		return course.Results{}, err
	}

	if _, err := c.Questions(); err != nil { // A file of the course is missing.
		return course.Results{}, err
	}
	files, chooser, log, err := f.Lineup.Own(ctx, arg)
	if err != nil {
		return course.Results{}, err
	}

	examiner.Builder = builder
	examiner.Chooser = chooser
	examiner.Log = log
	defer a.showProgress(&examiner.Config, c.Hints)()
	results, err := examiner.Examine(ctx, files)
	if err != nil {
		return course.Results{}, command.Failed(err)
	}
	return results, nil
}
