// Importing asks a built-in player for a move.
package main

import (
	"fmt"

	"github.com/nimarena/nimarena/players"
)

func main() {
	player := players.NewMyPlayer()
	state := []int{3, 4, 5}
	fmt.Println(player.Name(), "moves from", state, "to", player.Move(state))
}
