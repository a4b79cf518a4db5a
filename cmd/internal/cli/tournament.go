package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/nimarena/nimarena/cmd/internal/lineup"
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
	c := a.newContest(cmd, tournament.RoundRobin, "100")
	c.addFull("random")
	c.addCourse()
	c.addExport()
	gauntlet := cmd.Flags().Bool("gauntlet", false, "play only the first player against each of the rest")
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		defer c.closeLineup(&err)
		if _, err := c.readCourse(); err != nil {
			return err
		}
		if *gauntlet {
			c.setup.Format = tournament.Gauntlet
		}
		if err := c.enter(cmd.Context(), args); err != nil {
			return err
		}
		c.setup.Command = c.command("tournament", args...)
		return c.run(cmd.Context())
	}
	return cmd
}

// enter fills the set-up with the players that can play.
func (c *contest) enter(ctx context.Context, args []string) error {
	starts, err := c.configure()
	if err != nil {
		return err
	}
	specs, err := c.parseSpecs(ctx, args, starts...)
	if err != nil {
		return err
	}
	if len(args) == 0 {
		specs = c.roster(ctx, starts)
	}
	specs, err = c.lineup.Class(ctx, specs, c.courseFile, c.html, c.record)
	if err != nil {
		return err
	}
	if len(specs) < 2 {
		return errors.New("a tournament needs at least 2 players; with none, the built-in ones play")
	}
	built, err := c.build(ctx, &c.flags, specs, starts[0])
	if err != nil {
		return err
	}
	for i, p := range built {
		switch why := p.Err; {
		case why == nil:
			c.add(p)
		case errors.Is(why, players.ErrMachine):
			return why
		case !errors.As(why, new(*failure)) || i == 0 && c.setup.Format == tournament.Gauntlet:
			return why
		default:
			c.notef("%v", why)
			c.setup.Warnings = append(c.setup.Warnings, leftOut(why))
		}
	}
	if len(c.setup.Players) < 2 {
		return failed(fmt.Errorf("only %d of the %d players can play, and a tournament needs 2", len(c.setup.Players),
			len(specs)))
	}
	return nil
}

// roster returns the built-in players that can play these starts.
func (c *contest) roster(ctx context.Context, starts [][]int) (specs []lineup.Spec) {
	for _, b := range players.Roster() {
		spec, err := c.parseSpecs(ctx, []string{b.Name}, starts...)
		if err != nil {
			c.setup.Warnings = append(c.setup.Warnings, leftOut(err))
		} else {
			spec[0].Implied = true
			specs = append(specs, spec...)
		}
	}
	return specs
}
