package console

import (
	"fmt"
	"strings"

	"github.com/nimarena/nimarena/cmd/internal/review"
	"github.com/nimarena/nimarena/internal/explain"
	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/tournament"
)

const help = `  2 3    take 3 sticks from row 2 (2,3 works too, or one number a line)
  hint   a winning move, if there is one
  why    the reason: who wins from here, and how to see it
  undo   take back your last move
  quit   leave the game
`

// A coach answers the words that a person types in place of a move.
type coach struct {
	*Session
	game *tournament.Game
	undo int // how many moves to take back
}

func (c *coach) command(line string, state []int) (handled bool, err error) {
	switch line {
	case "help", "?":
		c.printf("This is %v.\n%s", c.Rules, help)
	case "hint":
		m, ok := explain.Best(c.Rules, state)
		if ok {
			c.printf("Hint: %v. (Type %d %d.)\n", m, m.Pile+1, m.Take)
		} else {
			c.printf("There is no winning move. Take little, and hope for a slip.\n")
		}
	case "why":
		c.printf("%s\n", explain.Why(c.Rules, state))
	case "undo":
		moves := 2 // the computer's reply too
		if c.twoPeople() {
			moves = 1
		}
		if len(c.game.Moves) >= moves {
			c.undo = moves
			return true, players.ErrQuit
		}
		c.printf("There is nothing to undo.\n")
	default:
		return false, nil
	}
	return true, nil
}

// review tells the person where the game turned.
func (s *Session) review(game tournament.Game) string {
	const mostShown = 3
	lines := []string{"Review: the start was yours to win."}
	if s.Rules.MoverWins(game.Start) != (s.person() == 0) {
		lines[0] = "Review: the start was already lost against perfect play."
	}
	var turns []string
	slips := 0
	for step := range review.Steps(s.Rules, game) {
		if !step.Mistake {
			continue
		}
		at := fmt.Sprintf("  Round %d, on %s: ", step.Number, prose.Piles(step.Before))
		if step.Seat != s.person() {
			turns = append(turns, at+s.names[step.Seat]+" slipped, and the game was yours to win.")
			continue
		}
		slips++
		turns = append(turns, fmt.Sprintf("%syou let a won game go by taking %d from row %d.\n    The way to win "+
			"was to %v.", at, step.Move.Take, step.Move.Pile+1, step.Better))
	}
	hidden := len(turns) - mostShown
	if hidden > 0 {
		turns = append([]string{fmt.Sprintf("  The lead changed hands %d times. The last of them:", len(turns))},
			turns[hidden:]...)
	}
	if slips == 0 && game.Winner == s.person() {
		turns = append(turns, "  You never let a won position go.")
	} else if slips == 0 {
		turns = append(turns, "  You never had a winning move, so you missed none.")
	}
	return strings.Join(append(lines, turns...), "\n")
}
