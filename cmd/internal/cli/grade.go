package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/spf13/cobra"

	"github.com/nimarena/nimarena/cmd/internal/class/course"
	"github.com/nimarena/nimarena/cmd/internal/class/download"
	"github.com/nimarena/nimarena/cmd/internal/class/examine"
	"github.com/nimarena/nimarena/cmd/internal/class/grade"
	"github.com/nimarena/nimarena/cmd/internal/class/gradebook"
	"github.com/nimarena/nimarena/cmd/internal/class/ledger"
	"github.com/nimarena/nimarena/cmd/internal/cli/command"
	"github.com/nimarena/nimarena/cmd/internal/show/outfile"
	"github.com/nimarena/nimarena/cmd/internal/show/progress"
	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/players/external"
)

// A classRun is one run of grade.
type classRun struct {
	*app
	*judgeFlags
	out, only             string
	bookFile, bookColumn  string
	force, resume, unsafe bool

	download string
	folder   *ledger.Folder
	course   *course.Course
	book     *gradebook.Book
	class    *download.Class
	settings ledger.Settings
	gone     []string // those with earlier results who are not in the download
}

func (a *app) grade() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "grade DOWNLOAD --out OUT",
		Short: "Grade a class's submissions, and write grades and feedback",
		Long: `Grade every submission in a course system's download, as a .zip or unpacked, or
in a folder with a file or a folder for each student. It writes OUT/grades.csv
and OUT/feedback/. Bots run confined, under bubblewrap.`,
		Example: `  nimarena grade submissions.zip --out grades --course course.yaml
  nimarena grade submissions.zip --out grades --course course.yaml --gradebook export.csv
  nimarena grade submissions.zip --out grades --only leeann`,
		Args: command.Arguments(1, 1),
	}
	r := &classRun{app: a, judgeFlags: newJudgeFlags(cmd, "5m")}
	r.AddBuilding()
	r.AddWorkers()
	r.AddExport()
	set := cmd.Flags()
	set.StringVar(&r.out, "out", "", "the `FOLDER` for the grades and feedback")
	set.StringVar(&r.bookFile, "gradebook", "", "Canvas's gradebook export or Moodle's grading worksheet, a CSV "+
		"`FILE`, to fill in")
	set.StringVar(&r.bookColumn, "gradebook-column", "",
		"the `TITLE` of the assignment in Canvas (default: the course's name)")
	set.StringVar(&r.only, "only", "", "grade just the submission `NAME` again, with the first run's settings")
	set.BoolVar(&r.force, "force", false, "replace the grades and feedback of an earlier run")
	set.BoolVar(&r.resume, "resume", false, "go on with an interrupted run, with its settings")
	set.BoolVar(&r.unsafe, "no-sandbox", false, "run the students' code unconfined, with all your rights")
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		defer r.CloseLineup(&err)
		r.download = args[0]
		return r.run(cmd.Context())
	}
	return cmd
}

func (r *classRun) run(ctx context.Context) error {
	if err := r.checkInputs(); err != nil {
		return err
	}
	todo, err := r.chooseSubmissions()
	if err != nil {
		return err
	}
	builder, err := r.newBuilder(ctx)
	if err != nil {
		return err
	}
	rows, todo, err := r.carryOver(ctx, todo)
	if err != nil {
		return err
	}
	defer r.folder.Close()
	if err := r.folder.Begin(r.settings, rows); err != nil {
		return command.Failed(err)
	}

	var machine error
	var done atomic.Int64
	run := examine.Run{
		Grader: r.grader(builder, r.course), Workers: cmp.Or(r.Workers, runtime.GOMAXPROCS(0)), Command: r.checkCommand,
		Done: func(own []grade.Row, failure error) error {
			done.Add(1)
			rows = append(rows, own...)
			if failure != nil {
				machine = cmp.Or(machine, fmt.Errorf("not all could be graded on this machine, such as %s: %w",
					own[0].Name, failure))
				return nil
			}
			return r.folder.Add(own)
		},
	}
	began := time.Now()
	stop := progress.Start(r.Bars(), "submissions", func() (int, int) { return int(done.Load()), len(todo) })
	err = run.Grade(ctx, todo)
	stop()
	r.Notef("Graded %d of %d in %v.", done.Load(), len(todo), time.Since(began).Round(100*time.Millisecond))
	if err == nil && machine != nil && len(r.folder.Names()) > 0 {
		err = fmt.Errorf("%w\nThe earlier results are left as they were. To go on, run the same command again", machine)
	}
	if err != nil {
		r.AfterInterrupt = " Earlier results are left as they were. To go on, run the same command again."
		return errors.Join(command.Failed(cmp.Or(ctx.Err(), err)), r.showPartial(rows))
	}
	return errors.Join(r.publish(rows), command.Failed(machine))
}

// checkInputs reads and checks all that the run needs, before anything is written.
func (r *classRun) checkInputs() (err error) {
	if r.out == "" || outfile.Same(r.out, r.download) {
		return errors.New("grade needs --out FOLDER, a folder of its own for the grades and feedback")
	}
	r.folder, err = ledger.Read(r.out)
	if err != nil {
		return err
	}
	if err := r.settle(); err != nil {
		return err
	}
	if r.only == "" && !r.force && !r.resume && !r.folder.IsEmpty(r.HTML) {
		return fmt.Errorf("%s is not empty: choose another --out, add --only NAME to grade one student again, "+
			"or add --force to replace all the grades in it", r.out)
	}
	if err := r.checkFiles(); err != nil {
		return err
	}
	if r.bookFile != "" {
		r.book, err = gradebook.Read(r.bookFile, r.bookColumn, r.course.Name)
		if err != nil {
			return err
		}
	}
	r.class, err = r.Lineup.Open(r.download, r.out, r.HTML, r.bookFile, r.CourseFile)
	if err == nil {
		r.Notef("Read %s as %s.", r.download, strings.Join(r.class.Systems, ", and "))
	}
	return err
}

// checkFiles keeps the run's own files from replacing each other, or an input.
func (r *classRun) checkFiles() error {
	for _, name := range ledger.OwnNames() {
		path := filepath.Join(r.out, name)
		if outfile.Same(path, r.HTML) {
			return fmt.Errorf("%s is to be another kind of file: choose another name for --html", r.HTML)
		}
		if outfile.Same(path, r.bookFile) || outfile.Same(path, r.download) {
			return fmt.Errorf("%s is an input, and grade writes a file of that name: move it out of %s", path, r.out)
		}
	}
	_, err := os.Stat(filepath.Join(r.out, ledger.SheetName))
	if err == nil && r.folder.Complete == nil && len(r.folder.Names()) == 0 {
		return fmt.Errorf("%s exists and is another kind of file: choose another --out",
			filepath.Join(r.out, ledger.SheetName))
	}
	// A page may go in OUT, which has nothing to lose if it is not there yet.
	_, err = os.Stat(r.out)
	if err != nil && outfile.Same(filepath.Dir(r.HTML), r.out) {
		return nil
	}
	return r.CheckOutputs()
}

// chooseSubmissions returns the one that --only names, or all.
func (r *classRun) chooseSubmissions() ([]*download.Submission, error) {
	var names []string
	for _, s := range r.class.Submissions {
		for _, p := range s.People {
			if r.only != "" && (strings.EqualFold(r.only, p.Name) || r.only == p.ID) {
				return []*download.Submission{s}, nil
			}
			names = append(names, p.Name)
		}
	}
	if r.only != "" {
		return nil, fmt.Errorf("%s has no submission called %s: give the whole download, and a name from %s, such "+
			"as %s",
			r.download, r.only, ledger.SheetName, names[0])
	}
	old := r.folder.Names()
	r.gone = slices.DeleteFunc(slices.Clone(old), func(name string) bool { return slices.Contains(names, name) })
	if 2*len(r.gone) > len(old) {
		return nil, fmt.Errorf("%d of the %d students in %s are not in %s, and their grades would be lost. "+
			"To grade one again, give the whole download and --only NAME. For another class, choose another --out",
			len(r.gone), len(old), r.out, r.download)
	}
	return r.class.Submissions, nil
}

func (r *classRun) newBuilder(ctx context.Context) (*external.Builder, error) {
	r.Lineup.Options.Sandbox = !r.unsafe
	r.Lineup.Options.Private = true
	r.Lineup.Options.Game = &players.Game{Rules: r.Rules, Start: r.Piles}
	builder, err := r.Lineup.Builder(ctx)
	if errors.Is(err, external.ErrNoSandbox) {
		return nil, command.Failed(fmt.Errorf("%w\nTo run the students' code unconfined, with all your rights, add "+
			"--no-sandbox", err))
	}
	if err != nil {
		return nil, err
	}
	r.settings.Shared, err = builder.Digest()
	return builder, err
}

// carryOver returns the rows of an interrupted run that still hold, and the submissions that are left.
func (r *classRun) carryOver(ctx context.Context, all []*download.Submission) (rows []grade.Row,
	left []*download.Submission, err error) {
	earlier := r.folder.Unfinished
	if earlier == nil || len(earlier.Rows) == 0 {
		return nil, all, nil
	}
	if !sameGrading(earlier.Settings, r.settings) && r.force {
		return nil, all, nil
	}
	if !sameGrading(earlier.Settings, r.settings) {
		return nil, nil, fmt.Errorf("%s has an unfinished run with other settings: "+
			"add --resume to go on with that, or --force to drop it", r.out)
	}
	for _, s := range all {
		fingerprint := s.Fingerprint(ctx)
		own := slices.DeleteFunc(slices.Clone(earlier.Rows), func(row grade.Row) bool {
			return row.Origin.Fingerprint != fingerprint ||
				!slices.ContainsFunc(s.People, func(p download.Person) bool { return p.Name == row.Name })
		})
		if len(own) == len(s.People) {
			rows = append(rows, own...)
		} else {
			left = append(left, s)
		}
	}
	r.Notef("Going on with an interrupted run: %d of %d are graded already.", len(all)-len(left), len(all))
	return rows, left, nil
}

func (r *classRun) checkCommand(path string) string {
	if r.unsafe {
		return r.Repeat("check", path)
	}
	return r.Repeat("check", path) + " --sandbox"
}
