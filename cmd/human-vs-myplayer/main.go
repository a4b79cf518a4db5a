// Command human-vs-myplayer lets a person play MyPlayer, which is yours to rewrite in players/myplayer.go.
package main

import (
	"context"

	"github.com/nimarena/nimarena/cmd/internal/play"
	"github.com/nimarena/nimarena/players"
)

// newOpponent makes the computer's player. To play another, copy this file to a new folder and change this line.
func newOpponent() players.NimPlayer { return players.NewMyPlayer() }

func main() {
	// The preset reads the command line: the piles, the rules, --second, --web and so on.
	game := play.NewGame("Play Nim against " + newOpponent().Name() + ".")

	// With --player FILE, a bot in any language plays in MyPlayer's place.
	game.AddPlayerFlags()

	// The game runs at the terminal, or with --web in the browser, until the person leaves.
	game.Main(func(ctx context.Context) error { return game.Against(ctx, newOpponent) })
}
