package cli

import (
	"github.com/spf13/cobra"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/lineup"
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
	addCourse(&c.Flags)
	c.addExport()
	gauntlet := cmd.Flags().Bool("gauntlet", false, "play only the first player against each of the rest")

	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		defer c.closeLineup(&err)
		if _, err := readCourse(&c.Flags); err != nil {
			return err
		}
		if *gauntlet {
			c.Setup.Format = tournament.Gauntlet
		}

		args = lineup.Expand(args)
		if err := c.Enter(cmd.Context(), args); err != nil {
			return err
		}
		c.Setup.Command = c.Repeat("tournament", args...)
		return c.Run(cmd.Context())
	}
	return cmd
}
