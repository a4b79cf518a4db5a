// Package explain puts perfect play into words that a first-year student follows.
package explain

import (
	"fmt"

	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/nim"
)

const (
	maxRows   = 20 // that a table or a board shows
	maxValues = 21 // the largest size whose value is listed
	lineWidth = 80
)

// Endgame reports whether at most one pile has a value above 1, which is where
// misère play parts from normal play.
func Endgame(rules nim.Rules, state []int) bool {
	_, big := count(rules, state)
	return big <= 1
}

func count(rules nim.Rules, state []int) (ones, big int) {
	for _, size := range state {
		v := rules.PileValue(size)
		if v == 1 {
			ones++
		} else if v > 1 {
			big++
		}
	}
	return ones, big
}

// Best returns the winning move that is easiest to explain. Where takes are limited,
// some win by leading out of the endgame again; it prefers one that stays.
func Best(rules nim.Rules, state []int) (m nim.Move, ok bool) {
	if Endgame(rules, state) {
		for _, m := range rules.WinningMoves(state) {
			if rules.PileValue(state[m.Pile]-m.Take) <= 1 {
				return m, true
			}
		}
	}
	return rules.WinningMove(state)
}

// Mistake reports whether m, a legal move, lets a won position go, and if so
// a move that would have won.
func Mistake(rules nim.Rules, state []int, m nim.Move) (better nim.Move, mistake bool) {
	better, won := Best(rules, state)
	next, err := rules.Apply(state, m)
	return better, won && err == nil && rules.MoverWins(next)
}

// LastMove describes what the player did who ended a game in that state.
func LastMove(final []int) string {
	if nim.IsEmpty(final) {
		return "took the last stick"
	}
	return "made the last move"
}

// Board draws a state, or lists it where there are too many rows to draw.
func Board(state []int) string {
	if len(state) > maxRows {
		return "Rows: " + prose.Piles(state)
	}
	return nim.NewBoardOf(state...).String()
}

// Move describes a legal move along with the state that it leaves.
func Move(state []int, m nim.Move) string {
	next, _ := nim.Rules{}.Apply(state, m)
	return fmt.Sprintf("%v, leaving %s", m, prose.Piles(next))
}
