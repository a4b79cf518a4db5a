// Package cli is the nimarena command.
package cli

import (
	"github.com/spf13/cobra"

	"github.com/nimarena/nimarena/cmd/internal/command"
)

// An app has a method for each command.
type app struct{ *command.App }

// Nimarena is the program with all the commands.
func Nimarena(shared *command.App) *cobra.Command {
	a := &app{shared}
	root := &cobra.Command{
		Use:   "nimarena",
		Short: "Write, check, rank and play Nim bots",
		Long: `Write, check, rank and play Nim bots.

Players take turns removing sticks from one pile, and whoever takes the last
stick loses. Nim is solved, so nimarena can say exactly where a bot goes wrong.

` + playerHelp,
		Example: `  nimarena play --level easy
  nimarena new python bot.py
  nimarena check bot.py
  nimarena match bot.py random
  nimarena tournament --html results.html`,
	}
	root.AddCommand(a.play(), a.match(), a.tournament(), a.check(), a.grade(), a.mark(), a.handout(),
		a.solve(), a.report(), a.replay(), a.newBot(), a.train(), a.players(), a.doctor(), a.needs())
	return root
}
