package coach

import (
	"fmt"

	"github.com/nimarena/nimarena/internal/explain"
	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/nim"
)

// NoHint is what to say where no move wins.
const NoHint = "There is no winning move. Take little, and hope for a slip."

// Hint returns a winning move, if there is one.
func (g *Game) Hint() (m nim.Move, ok bool) { return explain.Best(g.Rules, g.State()) }

// Describe words a move, as in "You take 2 sticks from row 3."
func (c Config) Describe(seat int, m nim.Move) string {
	return fmt.Sprintf("%s %s from row %d.", c.Does(seat, "take"), prose.Count(m.Take, "stick"), m.Pile+1)
}

// Ending says how a game that is over ended: by a forfeit, or by whose move.
func (g *Game) Ending() string {
	if g.record.Forfeit != nil {
		return fmt.Sprintf("%s. %v", g.Does(1-g.record.Winner, "forfeit"), g.record.Forfeit)
	}
	return g.Names[1-g.ToMove()] + " " + explain.LastMove(g.State()) + "."
}

// Review tells a person who has played a computer where the game turned. The
// first line is about the start, and the rest are indented.
func (g *Game) Review() []string {
	const mostShown = 3
	opening := "Review: the start was yours to win."
	if g.Rules.MoverWins(g.Start) != g.IsPerson(0) {
		opening = "Review: the start was already lost against perfect play."
	}
	var turns []string
	moved, couldWin, slipped := false, false, false // by the person
	for step := range Steps(g.Rules, g.record) {
		if g.IsPerson(step.Seat) {
			moved = true
			couldWin = couldWin || g.Rules.MoverWins(step.Before)
		}
		if !step.Mistake {
			continue
		}
		at := fmt.Sprintf("  Round %d, on %s: ", step.Number, prose.Piles(step.Before))
		if !g.IsPerson(step.Seat) {
			turns = append(turns, at+g.Names[step.Seat]+" slipped, and the game was yours to win.")
			continue
		}
		slipped = true
		turns = append(turns, fmt.Sprintf(
			"%syou let a won game go by taking %d from row %d.\n    The way to win was to %v.",
			at, step.Move.Take, step.Move.Pile+1, step.Better))
	}
	hidden := len(turns) - mostShown
	if hidden > 0 {
		heading := fmt.Sprintf("  The lead changed hands %d times. The last of them:", len(turns))
		turns = append([]string{heading}, turns[hidden:]...)
	}
	switch {
	case !moved:
		turns = append(turns, "  The game ended before your first move.")
	case !couldWin:
		turns = append(turns, "  You never had a winning move, so you missed none.")
	case !slipped:
		turns = append(turns, "  You never let a won position go.")
	}
	return append([]string{opening}, turns...)
}
