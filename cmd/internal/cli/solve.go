package cli

import (
	"fmt"
	"math"
	"strings"

	"github.com/spf13/cobra"

	"github.com/nimarena/nimarena/internal/explain"
	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/nim"
)

func (a *app) solve() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "solve PILES...",
		Short:   "Say who wins a position, by which moves, and why",
		Example: "  nimarena solve 3 4 5\n  nimarena solve 21 --max-take 3\n  nimarena solve 1,3,5,7 --normal --json",
		Args:    arguments(1, math.MaxInt),
	}
	f := &flags{cmd: cmd}
	f.addRules()
	f.addJSON()
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := pilesFrom(cmd, args, &f.piles); err != nil {
			return err
		}
		if f.json {
			return a.solveJSON(f.rules, f.piles)
		}
		const mostShown = 20
		fmt.Fprintf(a.out, "This is %v.\n\n%s\n\n", f.rules, explain.Board(f.piles))
		moves := f.rules.WinningMoves(f.piles)
		if len(moves) == 0 {
			fmt.Fprintln(a.out, "The player to move loses against perfect play: there is no winning move.")
		} else {
			fmt.Fprintf(a.out, "The player to move wins, and has %s:\n", prose.Count(len(moves), "winning move"))
		}
		for _, m := range moves[:min(len(moves), mostShown)] {
			fmt.Fprintln(a.out, " ", explain.Move(f.piles, m))
		}
		if len(moves) > mostShown {
			fmt.Fprintln(a.out, "  and more, which --json lists")
		}
		fmt.Fprintf(a.out, "\n%s\n", explain.Why(f.rules, f.piles))
		return nil
	}
	return cmd
}

// solveJSON streams, since 10,000 piles can have as many winning states of that length.
func (a *app) solveJSON(rules nim.Rules, state []int) error {
	list := func(state []int) string { return "[" + strings.ReplaceAll(nim.FormatPiles(state), " ", ",") + "]" }
	fmt.Fprintf(a.out, `{"state":%s,"mover_wins":%t,"winning":[`, list(state), rules.MoverWins(state))
	for i, m := range rules.WinningMoves(state) {
		next, err := rules.Apply(state, m)
		if err != nil {
			return failed(err)
		}
		fmt.Fprint(a.out, strings.Repeat(",", min(i, 1)), list(next))
	}
	fmt.Fprintln(a.out, "]}")
	return nil
}
