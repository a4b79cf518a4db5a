package cli

import (
	"context"
	"errors"
	"time"

	"github.com/spf13/cobra"

	"github.com/nimarena/nimarena/cmd/internal/command"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/course"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/lineup"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/settings"
)

// gradeTimeLimit is the time for checking one student's bot, unless a setting says otherwise.
const gradeTimeLimit = 5 * time.Minute

// addGrading adds the flags of grade. The flags --rescore and --force set fields of job.
func (f *Flags) addGrading(job *grading.Job) {
	f.TimeLimit = gradeTimeLimit
	f.addJudging()
	f.addBuilding()
	f.addWorkers()
	f.addExport()
	f.bind(&f.OutPath, "the `FOLDER` for the grades and feedback")
	f.bind(&f.Gradebook, "Canvas's gradebook export or Moodle's grading worksheet, a CSV `FILE`, to fill in")
	f.bind(&f.GradebookColumn, "the `TITLE` of the assignment in Canvas (default: the course's name)")
	f.bind(&f.Roster, "a CSV `FILE` that matches submissions to students: GitHub Classroom's roster, "+
		"or one with the columns submission and student")
	f.bind(&f.NoSandbox, "run the students' code without the sandbox, with full access to your files")
	f.bind(&f.Resume, "continue an interrupted run, with its settings")
	f.bind(&f.Regrade, "grade just this `STUDENT` again, with the first run's settings; may be repeated")

	// A graded folder stores only no-sandbox, so here --sandbox is a way to write --no-sandbox=false.
	flags := f.Cmd.Flags()
	flags.BoolFunc("sandbox", "use the sandbox (the default), even if the first run did not",
		func(string) error { return flags.Lookup("no-sandbox").Value.Set("false") })
	f.Cmd.MarkFlagsMutuallyExclusive("sandbox", "no-sandbox")
	flags.BoolVar(&job.Rescore, "rescore", false,
		"recompute the scores from the marks and the course file, without running any student's code")
	flags.BoolVar(&job.Force, "force", false,
		"grade the whole class again; the seed, the settings, marks and regrades are kept")
}

func (a *app) grade() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "grade DOWNLOAD --out OUT",
		Short: "Grade a class's submissions, and write grades and feedback",
		Long: `Grade every submission in a course system's download, as a .zip or unpacked, or
in a folder with a file or a folder for each student. It writes the grades, the
feedback and the students' sources in OUT. Bots run in a sandbox (bubblewrap).`,
		Example: `  nimarena grade submissions.zip --out grades --course course.yaml
  nimarena grade submissions.zip --out grades --course course.yaml --gradebook export.csv
  nimarena grade submissions.zip --out grades --only leeann
  nimarena grade --rescore --out grades`,
	}

	f := &Flags{Cmd: cmd}
	var job grading.Job
	f.addGrading(&job)
	cmd.MarkFlagsMutuallyExclusive("rescore", "only", "resume")

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		job := a.newJob(job)
		job.Out = f.OutPath
		job.Only = f.Regrade
		job.Resume = f.Resume
		job.Workers = f.Workers
		job.Given = f.given().Only(settings.Stored)

		if job.Rescore && len(args) > 0 {
			return errors.New("--rescore takes no download: it uses what is stored in --out")
		}
		if !job.Rescore {
			if err := command.Arguments(1, 1)(cmd, args); err != nil {
				return err
			}
			job.Download = args[0]
		}

		a.AfterInterrupt = " The earlier results were not changed. To continue, run the same command again."
		result, err := grading.Grade(cmd.Context(), job)
		if result == nil {
			return markMachineError(err)
		}
		err = errors.Join(markMachineError(err), a.showClass(result, job.Out, f.JSON))
		if result.Finish != nil {
			err = errors.Join(err, command.Failed(result.Finish()))
		}
		return err
	}
	return cmd
}

// markMachineError marks a fault of the machine as a failure of the run, so that it gives exit status 1.
func markMachineError(err error) error {
	if errors.As(err, new(grading.MachineError)) {
		return command.Failed(err)
	}
	return err
}

// newJob adds the tools, the notes and the progress bar that every grading job needs.
func (a *app) newJob(job grading.Job) grading.Job {
	job.Prepare = prepareTools
	job.Notef = a.Notef
	job.Progress = func(count func() (int, int)) func() { return startProgress(a.Bars(), "submissions", count) }
	return job
}

// prepareTools returns the tools that examine submissions under the given settings and a course.
func prepareTools(given settings.Settings, c *course.Course) (*grading.Tools, error) {
	defaults := settings.Defaults()
	defaults.TimeLimit = gradeTimeLimit
	f := &Flags{Settings: defaults.With(given)}
	if err := f.applyCourse(c); err != nil {
		return nil, errors.Join(err, f.Lineup.Close())
	}

	examiner := f.examiner(c)
	return &grading.Tools{
		Rules: f.Rules, Boards: examiner.Boards, Reader: f.Lineup.Reader(),
		Examine: examiner.Examine, Close: f.Lineup.Close,
		Start: func(ctx context.Context) (shared string, err error) {
			examiner.Builder, err = f.Lineup.Builder(ctx, lineup.SeveralSubmissions)
			if err != nil {
				return "", err
			}
			return examiner.Builder.Digest()
		},
		Command: func(download string) string { return commandLine("grade", []string{download}, nil, given) },
	}, nil
}
