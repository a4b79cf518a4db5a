// Command human-vs-human lets two people play each other.
package main

import "github.com/nimarena/nimarena/cmd/internal/play"

func main() {
	// The preset reads the command line: the rules and --web.
	game := play.NewGameForTwo("Play Nim against another person. It asks for your names and the board.")

	// The browser opens on this board. At the terminal, the people choose one before each game.
	game.Piles = []int{3, 3, 3}

	game.Main(game.EachOther)
}
