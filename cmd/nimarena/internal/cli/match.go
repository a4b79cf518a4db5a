package cli

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/nimarena/nimarena/cmd/internal/command"
	"github.com/nimarena/nimarena/tournament"
)

func (a *app) match() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "match A B",
		Short: "Play two players head to head",
		Long: "Play two players head to head, in pairs of games with the seats swapped, and say\nwho is stronger. " +
			"If the result is too close, it says so.\n\n" + playerHelp,
		Example: `  nimarena match bot.py random
  nimarena match genius mcts:sims=100 --starts random --games 200
  nimarena match New=new.py Old=old.py --starts random --sprt 0,20 --games 100000
  nimarena match bot.py genius --record games.jsonl --html match.html`,
		Args: command.Arguments(2, 2),
	}
	c := newContest(a, cmd, tournament.HeadToHead, "1000", "fixed")
	c.bind(&c.ShowGames, command.ShowHelp)
	command.Define(cmd, &c.Setup.SPRT, "sprt", "ELO0,ELO1", "", command.ParseSPRT,
		"stop early once it is clear whether A leads B by about ELO0 or about ELO1, such as 0,20")

	cmd.RunE = func(cmd *cobra.Command, args []string) error { return c.playMatch(cmd.Context(), args) }
	return cmd
}

// playMatch plays the match of two PLAYER arguments.
func (c *contest) playMatch(ctx context.Context, args []string) (err error) {
	defer c.closeLineup(&err)
	specs, err := c.configure(ctx, args)
	if err != nil {
		return err
	}

	built, err := c.buildPlayers(ctx, &c.Flags, specs, c.boards()[0])
	for _, p := range built {
		err = errors.Join(err, p.Err)
		c.add(p)
	}
	if err != nil {
		return err
	}

	c.Setup.Command = c.repeatCommand("match", args...)
	return c.playAndReport(ctx)
}
