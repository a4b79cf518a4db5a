package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/nimarena/nimarena/cmd/internal/command"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/course"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/ledger"
	"github.com/nimarena/nimarena/players/external"
)

type gradeFlags struct {
	*judgeFlags
	job    grading.Job
	unsafe bool
}

func newGradeFlags(cmd *cobra.Command) *gradeFlags {
	f := &gradeFlags{judgeFlags: newJudgeFlags(cmd, "5m")}
	f.AddBuilding()
	f.AddWorkers()
	f.AddExport()
	set := cmd.Flags()
	set.StringVar(&f.job.Out, "out", "", "the `FOLDER` for the grades and feedback")
	set.String("gradebook", "", "Canvas's gradebook export or Moodle's grading worksheet, a CSV `FILE`, to fill in")
	set.String("gradebook-column", "", "the `TITLE` of the assignment in Canvas (default: the course's name)")
	set.String("roster", "", "a CSV `FILE` that says whose each submission is: GitHub Classroom's, "+
		"or one with the columns submission and student")
	set.StringArrayVar(&f.job.Only, "only", nil,
		"grade just this `STUDENT` again, with the first run's settings; may be repeated")
	set.BoolVar(&f.job.Rescore, "rescore", false,
		"work out the scores again from the marks and the course file, with no download and no student's code")
	set.BoolVar(&f.job.Force, "force", false, "grade the whole class again; marks and regrades are kept")
	set.BoolVar(&f.job.Resume, "resume", false, "go on with an interrupted run, with its settings")
	set.BoolVar(&f.unsafe, "no-sandbox", false, "run the students' code unconfined, with all your rights")
	return f
}

func (a *app) grade() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "grade DOWNLOAD --out OUT",
		Short: "Grade a class's submissions, and write grades and feedback",
		Long: `Grade every submission in a course system's download, as a .zip or unpacked, or
in a folder with a file or a folder for each student. It writes the grades, the
feedback and the students' sources in OUT. Bots run confined, under bubblewrap.`,
		Example: `  nimarena grade submissions.zip --out grades --course course.yaml
  nimarena grade submissions.zip --out grades --course course.yaml --gradebook export.csv
  nimarena grade submissions.zip --out grades --only leeann
  nimarena grade --rescore --out grades`,
	}
	f := newGradeFlags(cmd)
	cmd.MarkFlagsMutuallyExclusive("rescore", "only", "resume")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		job := a.newJob(f.job)
		job.Workers = f.Workers
		job.Flags = givenFlags(cmd.Flags())
		if job.Rescore && len(args) > 0 {
			return errors.New("--rescore takes no download: it uses what is stored in --out")
		}
		if !job.Rescore {
			if err := command.Arguments(1, 1)(cmd, args); err != nil {
				return err
			}
			job.Download = args[0]
		}
		a.AfterInterrupt = " Earlier results are left as they were. To go on, run the same command again."
		result, err := grading.Grade(cmd.Context(), job)
		if result == nil {
			return blame(err)
		}
		err = errors.Join(blame(err), a.showClass(result, job.Out, f.JSON))
		if result.Finish != nil {
			err = errors.Join(err, command.Failed(result.Finish()))
		}
		return err
	}
	return cmd
}

// blame gives a fault of the machine its exit status.
func blame(err error) error {
	if errors.As(err, new(grading.MachineError)) {
		return command.Failed(err)
	}
	return err
}

// newJob adds to a job what the command line gives every one.
func (a *app) newJob(job grading.Job) grading.Job {
	job.Prepare = prepareTools
	job.Notef = a.Notef
	job.Progress = func(count func() (int, int)) func() { return command.StartProgress(a.Bars(), "submissions", count) }
	return job
}

// givenFlags returns those that a later run has to repeat.
func givenFlags(set *pflag.FlagSet) ledger.Flags {
	given := ledger.Flags{}
	set.Visit(func(flag *pflag.Flag) {
		if !slices.Contains(strings.Fields("out only rescore force resume json workers"), flag.Name) {
			given[flag.Name] = ValuesOf(flag)
		}
	})
	return given
}

// prepareTools reads flags as if they were typed, whether they were or come from an earlier run.
func prepareTools(flags ledger.Flags, c *course.Course) (*grading.Tools, error) {
	f := newGradeFlags(&cobra.Command{Use: "grade"})
	for name, values := range flags {
		for _, value := range values {
			if err := f.Cmd.Flags().Set(name, value); err != nil {
				return nil, fmt.Errorf("the settings of the earlier run: %w", err)
			}
		}
	}
	if err := applyCourse(&f.Flags, c); err != nil {
		return nil, errors.Join(err, f.Lineup.Close())
	}
	f.Lineup.Options.Sandbox = !f.unsafe
	examiner := f.examiner(c)
	return &grading.Tools{
		Seed: f.Seed, Rules: f.Rules, Boards: examiner.Boards, Reader: f.Lineup.Reader(),
		Examine: examiner.Examine, Close: f.Lineup.Close,
		Start: func(ctx context.Context) (shared string, err error) {
			examiner.Builder, err = f.Lineup.Builder(ctx)
			if errors.Is(err, external.ErrNoSandbox) {
				return "", command.Failed(fmt.Errorf("%w\nTo run the students' code unconfined, with all your "+
					"rights, add --no-sandbox", err))
			}
			if err != nil {
				return "", err
			}
			return examiner.Builder.Digest()
		},
		Repeat: func(verb, path string) string {
			if verb == "check" && !f.unsafe {
				return f.Repeat(verb, path) + " --sandbox"
			}
			return f.Repeat(verb, path)
		},
	}, nil
}
