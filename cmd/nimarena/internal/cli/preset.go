package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/nimarena/nimarena/cmd/internal/command"
	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/tournament"
)

// MyPlayerVsRandom is the preset of that name.
func MyPlayerVsRandom(shared *command.App) *cobra.Command {
	a := &app{shared}
	cmd := &cobra.Command{
		Use:   "myplayer-vs-random [piles...]",
		Short: "Match MyPlayer against Random, with every move checked",
		Example: "  myplayer-vs-random\n  myplayer-vs-random 3 4 5 --games 2 --show\n" +
			"  myplayer-vs-random --player MyPlayer.java",
	}
	c := newContest(a, cmd, tournament.HeadToHead, "1000")
	player := c.AddStandIn()
	c.AddShow()
	c.summary = beatsRandom
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := PresetPiles(cmd, args, &c.Piles); err != nil {
			return err
		}
		return c.HeadToHead(cmd.Context(), []string{*player, "random"})
	}
	return cmd
}

func beatsRandom(r *tournament.Result) string {
	rate := r.Players[0].Overall
	answer := "These games can't tell whether %s beats Random more than half the time"
	switch {
	case rate.Low > 0.5:
		answer = "%s beats Random more than half the time"
	case r.Rules.Forced(r.Piles):
		answer = "%s does not beat Random more than half the time here, where the seat alone decides"
	case rate.High < 0.5:
		answer = "%s does not beat Random more than half the time"
	}
	answer = fmt.Sprintf(answer, r.Players[0].Name)
	return fmt.Sprintf("%s: it won %s of %s.\n", answer, prose.Number(rate.Wins), prose.Count(rate.Games, "game"))
}
