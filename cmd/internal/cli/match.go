package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/nimarena/nimarena/cmd/internal/tables"
	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/tournament"
)

func (a *app) match() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "match A B",
		Short: "Play two players head to head",
		Long: "Play two players head to head, in pairs of games with the seats swapped, and say\nwho is stronger " +
			"or that the games can't tell.\n\n" + playerHelp,
		Example: `  nimarena match bot.py random
  nimarena match genius mcts:sims=100 --starts random --games 200
  nimarena match New=new.py Old=old.py --starts random --sprt 0,20 --games 100000
  nimarena match bot.py genius --record games.jsonl --html match.html`,
		Args: arguments(2, 2),
	}
	c := a.newContest(cmd, tournament.HeadToHead, "1000")
	c.addFull("fixed")
	c.addShow()
	define(cmd, &c.setup.SPRT, "sprt", "ELO0,ELO1", "", parseSPRT,
		"stop once it is clear which of these A's lead is nearer; --games is the cap")
	cmd.RunE = func(cmd *cobra.Command, args []string) error { return c.headToHead(cmd.Context(), args) }
	return cmd
}

func (c *contest) addShow() {
	c.cmd.Flags().BoolVar(&c.showGames, "show", false, "print the moves of every game (to standard error with --json)")
}

func (c *contest) showGame(ctx context.Context, g tournament.Game) error {
	out := c.out
	if c.json {
		out = c.err
	}
	defer fmt.Fprintln(out)
	return tables.WriteGame(ctx, out, c.rules, g)
}

func (c *contest) headToHead(ctx context.Context, args []string) (err error) {
	defer c.closeLineup(&err)
	starts, err := c.configure()
	if err != nil {
		return err
	}
	specs, err := c.parseSpecs(ctx, args, starts...)
	if err != nil {
		return err
	}
	specs[1].Implied = c.lineup.StandIn != ""
	built, err := c.build(ctx, &c.flags, specs, starts[0])
	for _, p := range built {
		err = errors.Join(err, p.Err)
		c.add(p)
	}
	if err != nil {
		return err
	}
	c.setup.Command = c.command("match", args...)
	return c.run(ctx)
}

func (a *app) myPlayerVsRandom() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "myplayer-vs-random [piles...]",
		Short: "Match MyPlayer against Random, with every move checked",
		Example: "  myplayer-vs-random\n  myplayer-vs-random 3 4 5 --games 2 --show\n" +
			"  myplayer-vs-random --player MyPlayer.java",
	}
	c := a.newContest(cmd, tournament.HeadToHead, "1000")
	player := c.addStandIn()
	c.addShow()
	c.summary = beatsRandom
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := presetPiles(cmd, args, &c.piles); err != nil {
			return err
		}
		return c.headToHead(cmd.Context(), []string{*player, "random"})
	}
	return cmd
}

func beatsRandom(r *tournament.Result) string {
	rate := r.Players[0].Overall
	answer := "These games can't tell whether %s beats Random more than half the time"
	if rate.Low > 0.5 {
		answer = "%s beats Random more than half the time"
	} else if r.Rules.Forced(r.Piles) {
		answer = "%s does not beat Random more than half the time here, where the seat alone decides"
	} else if rate.High < 0.5 {
		answer = "%s does not beat Random more than half the time"
	}
	answer = fmt.Sprintf(answer, r.Players[0].Name)
	return fmt.Sprintf("%s: it won %s of %s.\n", answer, prose.Number(rate.Wins), prose.Count(rate.Games, "game"))
}
