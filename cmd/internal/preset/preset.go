// Package preset is the command line of the small programs in cmd, such as myplayer-vs-random.
// It reads their flags and reports their errors, so that each main needs only to name its players.
package preset

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/nimarena/nimarena/cmd/internal/command"
	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/players/external"
)

// A Preset is a program with the flags for the rules. Its fields are filled in before its main part runs.
type Preset struct {
	*command.App
	Cmd *cobra.Command

	Rules    nim.Rules
	Piles    []int
	Seed     uint64
	MoveTime time.Duration

	standIn standIn
}

// New returns a preset whose help starts with about. It takes its name from
// the executable, so a copy of a preset's folder needs no renaming.
func New(about string) *Preset {
	name := strings.TrimSuffix(filepath.Base(os.Args[0]), ".exe")
	p := &Preset{
		Cmd:  &cobra.Command{Use: name, Long: about, Args: command.Arguments(0, 0)},
		Seed: command.DrawSeed(),
	}

	p.Cmd.Flags().BoolVar(&p.Rules.Normal, "normal", false, command.NormalHelp)
	command.Define(p.Cmd, &p.Rules.MaxTake, "max-take", "K", "", command.ParseMaxTake, command.MaxTakeHelp)
	command.Define(p.Cmd, &p.Rules.Takes, "takes", "LIST", "", nim.ParseTakeSet, command.TakesHelp)
	return p
}

// AddBoardFlags adds --piles and --seed, and lets the arguments give the piles.
func (p *Preset) AddBoardFlags() {
	p.Cmd.Use += " [piles...]"
	p.Cmd.Args = cobra.ArbitraryArgs
	command.Define(p.Cmd, &p.Piles, "piles", "SIZES", "1,2,3,4,5", nim.ParsePiles, command.PilesHelp)
	command.Define(p.Cmd, &p.Seed, "seed", "N", "", command.ParseSeed, command.SeedHelp)
}

// Main reads the command line, calls run, and exits. The context ends on Ctrl-C.
func (p *Preset) Main(run func(ctx context.Context) error) { command.Main(p.Program(run)) }

// Program is [Preset.Main] for a caller that brings its own arguments and streams.
func (p *Preset) Program(run func(ctx context.Context) error) command.Program {
	p.Cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := p.readPiles(args); err != nil {
			return err
		}
		if err := p.Rules.ValidateStart(p.Piles); err != nil {
			return err
		}

		err := run(cmd.Context())
		return errors.Join(err, p.closeStandIn())
	}

	return func(app *command.App) *cobra.Command {
		p.App = app
		return p.Cmd
	}
}

// readPiles reads the arguments. If one of them looks like a bot, the error points to --player.
func (p *Preset) readPiles(args []string) error {
	err := command.PilesFrom(p.Cmd, args, &p.Piles)
	if err == nil || p.Cmd.Flags().Lookup("player") == nil {
		return err
	}

	for _, arg := range args {
		if _, statErr := os.Stat(arg); statErr == nil || external.IsSource(arg) {
			return fmt.Errorf("the arguments are piles; to have %s play, write %s",
				arg, command.ShellLine("--player", arg))
		}
	}
	return err
}
