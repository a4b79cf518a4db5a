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
	"sync/atomic"
	"time"

	"github.com/spf13/cobra"

	"github.com/nimarena/nimarena/cmd/internal/grading"
	"github.com/nimarena/nimarena/cmd/internal/outfile"
	"github.com/nimarena/nimarena/cmd/internal/page"
	"github.com/nimarena/nimarena/cmd/internal/progress"
	"github.com/nimarena/nimarena/internal/plain"
	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/players/external"
	"github.com/nimarena/nimarena/tournament/judge"
)

type gradeFlags struct {
	*judgeFlags
	out              string
	force, noSandbox bool
	timeLimit        time.Duration
}

func (a *app) grade() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "grade DIR --out OUT",
		Short: "Check a folder of submissions and write grades and feedback",
		Long: "Check every submission in a folder, as Canvas, Moodle or Gradescope export them,\nor with a file or " +
			"a folder each. " +
			"It writes OUT/grades.csv and OUT/feedback/.\nBots run confined, under bubblewrap.",
		Example: "  nimarena grade submissions --out grades\n  nimarena grade submissions --out grades --include " +
			"course --html grades/class.html",
		Args: arguments(1, 1),
	}
	f := &gradeFlags{judgeFlags: newJudgeFlags(cmd)}
	f.addBuilding()
	f.addWorkers()
	cmd.Flags().StringVar(&f.out, "out", "", "the `FOLDER` for the grades and feedback")
	cmd.Flags().BoolVar(&f.force, "force", false, "replace the grades and feedback of an earlier run")
	cmd.Flags().BoolVar(&f.noSandbox, "no-sandbox", false, "run the students' code unconfined, with all your rights")
	define(cmd, &f.timeLimit, "time-limit", "TIME", "5m", parseTime, "the time for checking one submission")
	cmd.RunE = func(cmd *cobra.Command, args []string) error { return a.gradeClass(cmd.Context(), f, args[0]) }
	return cmd
}

func (a *app) gradeClass(ctx context.Context, f *gradeFlags, dir string) (err error) {
	if f.out == "" || outfile.Same(f.out, dir) {
		return errors.New("grade needs --out FOLDER, a folder of its own for the grades and feedback")
	}
	class, err := f.lineup.Finder(f.out, f.html).Class(dir)
	if err == nil && !f.force {
		err = grading.CheckUnused(f.out)
	}
	// A page may go in OUT, and can be checked there only once that is made.
	_, noOut := os.Stat(f.out)
	if err == nil && (noOut == nil || !outfile.Same(filepath.Dir(f.html), f.out)) {
		err = f.checkOutputs()
	}
	if err != nil {
		return err
	}
	f.lineup.Options.Sandbox = !f.noSandbox
	f.lineup.Options.Private = true
	f.lineup.Options.Game = &players.Game{Rules: f.rules, Start: f.piles}
	builder, err := external.NewBuilder(ctx, f.lineup.Options)
	if errors.Is(err, external.ErrNoSandbox) {
		return failed(fmt.Errorf("%w\nTo run the students' code unconfined, with all your rights, add --no-sandbox",
			err))
	} else if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, failed(builder.Close())) }()
	for _, s := range class {
		if err := s.Restore(filepath.Join(f.out, "sources")); err != nil {
			s.Problem = plain.Line("cannot be copied: "+err.Error(), 300)
		}
	}
	book, err := grading.OpenBook(f.out, class)
	if err != nil {
		return failed(err)
	}

	if err := f.checkOutputs(); err != nil {
		return errors.Join(err, book.Close())
	}

	grader := grading.Grader{
		Builder: builder, Config: f.config(), Workers: cmp.Or(f.workers, runtime.GOMAXPROCS(0)), TimeLimit: f.timeLimit,
		Command: func(path string) string {
			if f.noSandbox {
				return f.command("check", path)
			}
			return f.command("check", path) + " --sandbox"
		},
	}
	var done atomic.Int64
	began := time.Now()
	stop := progress.Start(a.bars(), "submissions", func() (int, int) { return int(done.Load()), len(class) })
	err = grader.Run(ctx, class, func(i int, g grading.Grade) error { done.Add(1); return book.Add(i, g) })
	stop()
	err = errors.Join(cmp.Or(ctx.Err(), err), book.Close())
	if err != nil && ctx.Err() == nil {
		return failed(err)
	}
	grades := book.Grades()
	fmt.Fprintf(a.out, "Grades at %v, within %s. Seed %d.\n\n%s", f.rules, prose.Piles(f.piles), f.seed,
		grading.Summary(grades))
	a.notef("Graded %d of %d in %v. See %s and %s.", len(grades), len(class),
		time.Since(began).Round(100*time.Millisecond),
		filepath.Join(f.out, "grades.csv"), filepath.Join(f.out, "feedback"))
	i := slices.IndexFunc(grades, func(g grading.Grade) bool { return g.Builds == judge.Unclear })
	if i >= 0 && err == nil {
		err = failed(fmt.Errorf("not all could be graded on this machine, such as %s: %s", grades[i].Name,
			grades[i].Problem))
	}
	return errors.Join(err, f.writeHTML(func() page.Page {
		return page.Class(grades, f.config(), f.command("grade", dir))
	}))
}
