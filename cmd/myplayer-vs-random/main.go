// Command myplayer-vs-random matches MyPlayer against Random.
//
// MyPlayer is yours to rewrite, in players/myplayer.go. To give it another opponent,
// copy this file to a new folder, such as cmd/myplayer-vs-genius, and change the line that makes the opponent.
package main

import (
	"context"
	"errors"

	"github.com/nimarena/nimarena/cmd/internal/preset"
	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/tournament"
)

func main() {
	// The preset reads the command line: the piles, the rules, --games, --seed and so on.
	match := preset.NewMatch("Match MyPlayer against a computer, with every move checked.")

	match.Main(func(ctx context.Context) error {
		// With --player FILE, a bot in any language plays in MyPlayer's place.
		mine, err := match.PlayerOr(ctx, players.NewMyPlayer())
		if err != nil {
			return err
		}
		opponent := players.NewRandom(0)

		// After Ctrl-C there is an error, and also a result: the games so far.
		result, err := tournament.Run(ctx, match.Config(), mine, opponent)
		return errors.Join(err, match.Print(result))
	})
}
