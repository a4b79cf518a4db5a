// Command human-vs-random lets a person play Random, which makes any legal move.
package main

import (
	"context"

	"github.com/nimarena/nimarena/cmd/internal/play"
	"github.com/nimarena/nimarena/players"
)

// newOpponent makes the computer's player. To play another, copy this file to a new folder and change this line.
func newOpponent() players.NimPlayer { return players.NewRandom(0) }

func main() {
	// The preset reads the command line: the piles, the rules, --second, --web and so on.
	game := play.NewGame("Play Nim against " + newOpponent().Name() + ".")

	// The game runs at the terminal, or with --web in the browser, until the person leaves.
	game.Main(func(ctx context.Context) error { return game.Against(ctx, newOpponent) })
}
