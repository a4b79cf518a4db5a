package coach

import (
	"fmt"

	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/tournament"
)

// Decided says what decided a finished game. If that was a move, it returns its number too, and else 0.
func Decided(rules nim.Rules, g tournament.Game) (move int, why string) {
	loser := 1 - g.Winner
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
		return move, fmt.Sprintf("Move %d decided the game: %s let a won position go, and never had another.",
			move, g.Players[loser])
	}
}
