package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"sync/atomic"

	"github.com/spf13/cobra"

	"github.com/nimarena/nimarena/cmd/internal/command"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/report"
	"github.com/nimarena/nimarena/internal/disk"
	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/players"
)

// checkpoints is the number of times that accuracy is measured. Most of
// the measurements are near the start, where accuracy changes fastest.
const checkpoints = 20

func (a *app) train() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "train --out FILE",
		Short: "Teach the learner by self-play and save its model",
		Example: "  nimarena train --piles 1,3,5,7 --games 2000 --out model.json\n  nimarena match " +
			"learner:model=model.json random --piles 1,3,5,7",
		Args: command.Arguments(0, 0),
	}
	f := &Flags{Cmd: cmd}
	f.addBoard()
	f.addSeed()
	f.addHTML()
	var games int
	command.Define(cmd, &games, "games", "N", "2000", command.AtLeast(1), "games of self-play")
	f.bind(&f.OutPath, "the `FILE` for the model; an earlier model there is replaced")

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		trainer, err := players.NewTrainer(f.Rules, f.Piles, f.Seed)
		if err != nil {
			return err
		}
		if f.OutPath == "" {
			return errors.New("train needs --out FILE, a file of its own for the model")
		}
		if err := errors.Join(disk.CheckOutput(f.OutPath, `{"format":"nimarena-model"`), f.checkOutputs()); err != nil {
			return err
		}

		fmt.Fprintf(a.Out, "Learning %v within %s. Seed %d.\n\n%13s  Accuracy\n", f.Rules, prose.Piles(f.Piles), f.Seed,
			"Games")
		curve, err := a.learn(cmd.Context(), f, trainer, games)

		// A model whose training was interrupted is saved, unless it would replace an earlier one.
		if err != nil && !isMissing(f.OutPath) {
			a.AfterInterrupt = " The earlier model was not changed."
			return command.Failed(err)
		}

		saveErr := disk.WriteAtomically(f.OutPath, func(w io.Writer) error {
			_, err := trainer.Model().WriteTo(w)
			return err
		})
		if saveErr != nil {
			return command.Failed(saveErr)
		}
		fmt.Fprintf(a.Out, "\nSaved. Play it, under the same rules, as the PLAYER %s\n",
			command.ShellLine("learner:model="+f.OutPath))
		return errors.Join(command.Failed(err), f.writeHTML(func() report.Page {
			return report.Training(curve, f.Rules, f.Piles, f.Seed, f.repeatCommand("train"))
		}))
	}
	return cmd
}

// learn trains for a number of games, and prints and returns the accuracy at each checkpoint.
func (a *app) learn(ctx context.Context, f *Flags, trainer *players.Trainer, games int) ([]report.Point, error) {
	var curve []report.Point
	var played atomic.Int64
	board := newTrainingBoard(f.Rules, f.Piles)
	for i := range checkpoints + 1 {
		target := int64(math.Round(float64(games) * math.Pow(float64(i)/checkpoints, 3)))
		if i > 0 && target == played.Load() {
			continue
		}

		stop := startProgress(a.Bars(), "games", func() (int, int) { return int(played.Load()), games })
		for ; played.Load() < target && ctx.Err() == nil; played.Add(1) {
			trainer.Train(1)
		}
		stop()
		if ctx.Err() != nil {
			return curve, ctx.Err()
		}

		share, correct := board.Accuracy(trainer.Model())
		curve = append(curve, report.Point{Games: int(target), Accuracy: share})
		counts := ""
		if board.Winning < math.MaxInt32 {
			counts = fmt.Sprintf("  (%s of %s)", prose.Number(int(correct)),
				prose.Count(int(board.Winning), "winning position"))
		}
		fmt.Fprintf(a.Out, "%13s  %8s%s\n", prose.Number(int(target)), prose.Percent(share), counts)
	}
	return curve, nil
}
