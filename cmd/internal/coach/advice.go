package coach

import (
	"fmt"

	"github.com/nimarena/nimarena/internal/explain"
	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/nim"
)

// NoHint is what to say where no move wins.
const NoHint = "There is no winning move. Take only a few sticks, and hope that your opponent makes a mistake."

// Hint returns a winning move, if there is one.
func (g *Game) Hint() (m nim.Move, ok bool) { return explain.Best(g.Rules, g.State()) }

// Describe puts a move into words, as in "You take 2 sticks from row 3."
func (c Config) Describe(seat int, m nim.Move) string {
	return fmt.Sprintf("%s %s from row %d.", c.Does(seat, "take"), prose.Count(m.Take, "stick"), m.Pile+1)
}

// Ending says how a finished game ended: who forfeited, or who made the last move.
func (g *Game) Ending() string {
	if g.record.Forfeit != nil {
		return fmt.Sprintf("%s. %v", g.Does(1-g.record.Winner, "forfeit"), g.record.Forfeit)
	}
	return g.Names[1-g.ToMove()] + " " + explain.LastMove(g.State()) + "."
}

// Review lists the mistakes that decided a game between a person and a computer.
// The first line is about the start, and the rest are indented.
func (g *Game) Review() []string {
	const maxShown = 3
	opening := "Review: you could force a win from the start."
	if g.Rules.MoverWins(g.Start) != g.IsPerson(0) {
		opening = "Review: the start was already lost against perfect play."
	}

	var lines []string
	moved, couldWin, madeMistake := false, false, false // These are about the person.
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
			lines = append(lines, at+g.Names[step.Seat]+" made a mistake, so you could now force a win.")
			continue
		}
		madeMistake = true
		lines = append(lines, fmt.Sprintf(
			"%syou missed a win by taking %d from row %d.\n    The way to win was to %v.",
			at, step.Move.Take, step.Move.Pile+1, step.Better))
	}

	hidden := len(lines) - maxShown
	if hidden > 0 {
		heading := fmt.Sprintf("  The two sides missed a win %d times. These were the last ones:", len(lines))
		lines = append([]string{heading}, lines[hidden:]...)
	}

	switch {
	case !moved:
		lines = append(lines, "  The game ended before your first move.")
	case !couldWin:
		lines = append(lines, "  You never had a winning move, so you missed none.")
	case !madeMistake:
		lines = append(lines, "  You never missed a winning move.")
	}
	return append([]string{opening}, lines...)
}
