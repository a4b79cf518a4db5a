package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/nimarena/nimarena/players"
)

const playerHelp = `A PLAYER is a built-in name, with options if you like (mcts:sims=500; see
nimarena players); a .go, .py, .java or .js file; an executable; or
"cmd:ruby bot.rb". LABEL=PLAYER renames it.`

func (a *app) program(name string) *cobra.Command {
	switch name {
	case "myplayer-vs-random":
		return a.myPlayerVsRandom()
	case "human-vs-human":
		return a.humanVsHuman()
	}
	opponent, ok := strings.CutPrefix(name, "human-vs-")
	if ok {
		return a.humanVs(opponent)
	}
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
	root.AddCommand(a.play(), a.match(), a.tournament(), a.check(), a.grade(), a.solve(), a.report(), a.replay(),
		a.newBot(), a.train(), a.players())
	return root
}

// completePlayers offers the built-in names, and files once no name fits.
func completePlayers(_ *cobra.Command, _ []string, typed string) (names []cobra.Completion,
	_ cobra.ShellCompDirective) {
	for _, b := range players.Roster() {
		if strings.HasPrefix(b.Name, strings.ToLower(typed)) {
			names = append(names, cobra.CompletionWithDesc(b.Name, b.About))
		}
	}
	return names, cobra.ShellCompDirectiveDefault
}
