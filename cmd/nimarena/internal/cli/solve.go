package cli

import (
	"fmt"
	"math"
	"strings"

	"github.com/spf13/cobra"

	"github.com/nimarena/nimarena/cmd/internal/command"
	"github.com/nimarena/nimarena/internal/explain"
	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/nim"
)

func (a *app) solve() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "solve PILES...",
		Short: "Say who wins a position, by which moves, and why",
		Example: `  nimarena solve 3 4 5
  nimarena solve 21 --max-take 3
  nimarena solve 10 12 --takes 1,3,4
  nimarena solve 1,3,5,7 --normal --json`,
		Args: command.Arguments(1, math.MaxInt),
	}
	f := &Flags{Cmd: cmd}
	f.addRules()
	f.addJSON()

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := command.PilesFrom(cmd, args, &f.Piles); err != nil {
			return err
		}
		if err := f.Rules.ValidateStart(f.Piles); err != nil {
			return err
		}
		if f.JSON {
			return a.solveJSON(f.Rules, f.Piles)
		}

		fmt.Fprintf(a.Out, "This is %v.\n\n%s\n\n", f.Rules, explain.Board(f.Piles))

		moves := f.Rules.WinningMoves(f.Piles)
		if len(moves) == 0 {
			fmt.Fprintln(a.Out, "The player to move loses against perfect play: there is no winning move.")
		} else {
			fmt.Fprintf(a.Out, "The player to move wins, and has %s:\n", prose.Count(len(moves), "winning move"))
		}

		const maxShown = 20
		for _, m := range moves[:min(len(moves), maxShown)] {
			fmt.Fprintln(a.Out, " ", explain.Move(f.Piles, m))
		}
		if len(moves) > maxShown {
			fmt.Fprintln(a.Out, "  and more, which --json lists")
		}

		fmt.Fprintf(a.Out, "\n%s\n", explain.Why(f.Rules, f.Piles))
		return nil
	}
	return cmd
}

// solveJSON writes the result as JSON, one winning state at a time. A position of 10,000 piles
// can have 10,000 winning states, which would take too much memory to hold at once.
func (a *app) solveJSON(rules nim.Rules, state []int) error {
	list := func(state []int) string { return "[" + strings.ReplaceAll(nim.FormatPiles(state), " ", ",") + "]" }

	fmt.Fprintf(a.Out, `{"state":%s,"mover_wins":%t,"winning":[`, list(state), rules.MoverWins(state))
	for i, m := range rules.WinningMoves(state) {
		next, err := rules.Apply(state, m)
		if err != nil {
			return command.Failed(err)
		}
		if i > 0 {
			fmt.Fprint(a.Out, ",")
		}
		fmt.Fprint(a.Out, list(next))
	}
	fmt.Fprintln(a.Out, "]}")
	return nil
}
