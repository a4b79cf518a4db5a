package cli

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/nimarena/nimarena/cmd/internal/command"
	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/players"
)

func (a *app) players() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "players",
		Short:   "List the built-in players and their options",
		Example: "  nimarena players\n  nimarena match genius:skill=0.7 mcts:sims=100",
		Args:    command.Arguments(0, 0),
	}
	f := &Flags{Cmd: cmd}
	f.addJSON()

	cmd.RunE = func(*cobra.Command, []string) error {
		return a.Print(f.JSON, players.Roster(), func() string {
			var rows [][]string
			for _, b := range players.Roster() {
				rows = append(rows, []string{b.Name, b.About})
				for _, o := range b.Options {
					rows = append(rows, []string{"  :" + o.Name + "=" + cmp.Or(o.Default, "FILE"), "  " + o.About})
				}
			}
			return prose.Table("ll", []string{"Player", "How it plays"}, rows) + "\n" + playerHelp + "\n"
		})
	}
	return cmd
}
