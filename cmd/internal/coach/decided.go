package coach

import (
	"fmt"

	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/tournament"
)

// Decided says what decided a finished game. It also returns the number of the deciding move, or 0 if there is none.
func Decided(rules nim.Rules, g tournament.Game) (move int, why string) {
	loser := 1 - g.Winner

	// The favourite is the seat that can force a win. Each mistake makes it the other seat.
	favourite := 1
	if rules.MoverWins(g.Start) {
		favourite = 0
	}
	for s := range Steps(rules, g) {
		if s.Mistake {
			move = s.Number
			favourite = 1 - s.Seat
		}
	}

	switch {
	case favourite == loser:
		return 0, fmt.Sprintf("The forfeit decided the game: %s could still have won.", g.Players[loser])
	case move == 0:
		return 0, fmt.Sprintf("The start was already lost for %s, and %s made no mistake.",
			g.Players[loser], g.Players[g.Winner])
	default:
		return move, fmt.Sprintf("Move %d decided the game: %s missed a winning move, and never had another chance.",
			move, g.Players[loser])
	}
}
