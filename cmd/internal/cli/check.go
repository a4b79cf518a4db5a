package cli

import (
	"context"
	"errors"
	"io"
	"path/filepath"
	"sync/atomic"

	"github.com/spf13/cobra"

	"github.com/nimarena/nimarena/cmd/internal/grading"
	"github.com/nimarena/nimarena/cmd/internal/outfile"
	"github.com/nimarena/nimarena/cmd/internal/page"
	"github.com/nimarena/nimarena/cmd/internal/progress"
	"github.com/nimarena/nimarena/internal/plain"
	"github.com/nimarena/nimarena/tournament/judge"
)

// judgeFlags are those of check and grade.
type judgeFlags struct {
	flags
	limits judge.Config
}

func newJudgeFlags(cmd *cobra.Command) *judgeFlags {
	f := &judgeFlags{flags: flags{cmd: cmd}}
	f.addBoard()
	f.addSeed()
	f.addHTML()
	define(cmd, &f.limits.Repeats, "repeats", "N", "", atLeast(1),
		"how often to ask each position (default: 3, and more on a small board)")
	define(cmd, &f.limits.MaxPositions, "max-positions", "N", "2000000", atLeast(1),
		"ask a sample where there are more positions than this")
	define(cmd, &f.limits.MaxTimeouts, "max-timeouts", "N", "10", atLeast(1),
		"stop asking won positions after this many timeouts in them, and likewise lost ones")
	return f
}

func (f *judgeFlags) config() judge.Config {
	cfg := f.limits
	cfg.Rules, cfg.Piles, cfg.Seed, cfg.MoveTime, cfg.PrepareTime = f.rules, f.piles, f.seed, f.moveTime, f.lineup.Options.StartTime
	cfg.Openings = f.lineup.Options.Fresh
	return cfg
}

func (a *app) check() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check PLAYER",
		Short: "Hold a player against perfect play, on every position",
		Long: "Ask a player for a move in every position within the piles, and show the smallest\nones where it " +
			"goes wrong, and why. " +
			"The exit status is 1 if it makes an illegal\nmove, crashes or times out. A folder is searched for its " +
			"bot.\n\n" + playerHelp,
		Example: `  nimarena check bot.py
  nimarena check MyPlayer.java --include course --perfect
  nimarena check bot.js --piles 7,7,7 --max-take 3 --html check.html`,
		Args: arguments(1, 1),
	}
	f := newJudgeFlags(cmd)
	f.addBots()
	f.addJSON()
	perfect := cmd.Flags().Bool("perfect", false, "exit with 1 on a mistake too")
	gradescope := cmd.Flags().String("gradescope", "", "also write Gradescope's results.json to `FILE`")
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		defer f.closeLineup(&err)
		if *gradescope != "" {
			err = outfile.Check(*gradescope, grading.GradescopeOpening)
		}
		err = errors.Join(err, f.checkOutputs())
		if err != nil {
			return err
		}
		report, err := a.judge(cmd.Context(), f, args[0])
		if cmd.Context().Err() != nil {
			return cmd.Context().Err()
		}
		grade := grading.NewGrade(plain.Name(filepath.Base(args[0])), report, err)
		grade.Command = f.command("check", args[0])
		if *gradescope != "" {
			err = errors.Join(err, failed(outfile.Write(*gradescope, func(w io.Writer) error {
				return grading.WriteGradescope(w, grade)
			})))
		}
		if report == nil {
			return err
		}
		err = errors.Join(err, f.writeHTML(func() page.Page { return page.Check(report, grade.Command) }),
			a.print(f.json, report, report.String))
		if err == nil && (report.FirstFault != nil || *perfect && !report.Flawless()) {
			return errVerdict
		}
		return err
	}
	return cmd
}

func (a *app) judge(ctx context.Context, f *judgeFlags, arg string) (*judge.Report, error) {
	player, err := a.onePlayer(ctx, &f.flags, arg)
	if err != nil {
		return nil, err
	}
	var done, total atomic.Int64
	cfg := f.config()
	cfg.OnProgress = func(d, t int) { done.Store(int64(d)); total.Store(int64(t)) }
	defer progress.Start(a.bars(), "answers", func() (int, int) { return int(done.Load()), int(total.Load()) })()
	report, err := judge.Check(ctx, cfg, player.New)
	if err == nil {
		report.Name = plain.Name(player.Name)
		report.Notes = player.Notes(report)
	}
	return report, err
}
