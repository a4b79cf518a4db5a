package cli

import (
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
	c.addShow()
	command.Define(cmd, &c.Setup.SPRT, "sprt", "ELO0,ELO1", "", command.ParseSPRT,
		"stop early once it is clear whether A leads B by about ELO0 or about ELO1, such as 0,20")

	cmd.RunE = func(cmd *cobra.Command, args []string) error { return c.HeadToHead(cmd.Context(), args) }
	return cmd
}
