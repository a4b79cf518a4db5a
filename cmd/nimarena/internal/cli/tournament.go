package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/nimarena/nimarena/cmd/internal/command"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/lineup"
	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/tournament"
)

func (a *app) tournament() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "tournament [PLAYER...]",
		Short: "Rank players in a round robin or a gauntlet",
		Long: "Rank players in a round robin or a gauntlet. With no players, the built-in ones\nplay. A folder " +
			"stands for the submissions in it, as in grade. " +
			"A bot that cannot\nbe built or started is reported and left out.\n\n" + playerHelp,
		Example: `  nimarena tournament
  nimarena tournament mine.go Alice.java bob.py carol.js "cmd:ruby dave.rb" genius
  nimarena tournament --gauntlet bot.py random greedy mcts
  nimarena tournament submissions --sandbox --record class.jsonl --html class.html`,
	}
	c := newContest(a, cmd, tournament.RoundRobin, "100", "random")
	c.addCourse()
	c.addExport()
	gauntlet := cmd.Flags().Bool("gauntlet", false, "play only the first player against each of the rest")

	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		defer c.closeLineup(&err)
		if _, err := c.readCourse(); err != nil {
			return err
		}
		if *gauntlet {
			c.Setup.Format = tournament.Gauntlet
		}

		args = lineup.Expand(args)
		if err := c.enterPlayers(cmd.Context(), args); err != nil {
			return err
		}
		c.Setup.Command = c.repeatCommand("tournament", args...)
		return c.playAndReport(cmd.Context())
	}
	return cmd
}

// enterPlayers builds the players, and adds those that can play to c.Setup.
func (c *contest) enterPlayers(ctx context.Context, args []string) error {
	specs, err := c.configure(ctx, args)
	if err != nil {
		return err
	}
	if len(args) == 0 {
		specs = c.roster(ctx)
	}
	specs, err = c.Lineup.Class(ctx, specs, c.CourseFile, c.HTML, c.Record)
	if err != nil {
		return err
	}
	if len(specs) < 2 {
		return errors.New("a tournament needs at least 2 players: name another, or name none to use the built-in ones")
	}

	built, err := c.buildPlayers(ctx, &c.Flags, specs, c.boards()[0])
	if err != nil {
		return err
	}
	for i, p := range built {
		isBotsFault := errors.As(p.Err, new(*command.Failure)) && !errors.Is(p.Err, players.ErrMachine)
		isChallenger := i == 0 && c.Setup.Format == tournament.Gauntlet
		switch {
		case p.Err == nil:
			c.add(p)
		case !isBotsFault || isChallenger:
			return p.Err
		default:
			c.Notef("%v", p.Err)
			c.Setup.Warnings = append(c.Setup.Warnings, leftOut(p.Err))
		}
	}

	if len(c.Setup.Players) < 2 {
		return command.Failed(fmt.Errorf("only %d of the %d players can play, and a tournament needs 2",
			len(c.Setup.Players), len(specs)))
	}
	return nil
}

// roster returns the built-in players that can play the starts.
func (c *contest) roster(ctx context.Context) (specs []lineup.Spec) {
	for _, b := range players.Roster() {
		spec, err := c.parseSpecs(ctx, []string{b.Name}, c.boards()...)
		if err != nil {
			c.Setup.Warnings = append(c.Setup.Warnings, leftOut(err))
		} else {
			spec[0].Implied = true
			specs = append(specs, spec...)
		}
	}
	return specs
}
