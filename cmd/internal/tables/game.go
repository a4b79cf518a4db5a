package tables

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/internal/explain"
	"github.com/nimarena/nimarena/internal/plain"
	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/tournament"
)

// A Step is one move of a game, held against perfect play.
type Step struct {
	Number  int // from 1
	Seat    int
	Before  []int // valid until the next step
	Move    nim.Move
	Mistake bool
	Better  nim.Move // what would have won, if it was a mistake
}

// Steps goes through a game's moves.
func Steps(rules nim.Rules, g tournament.Game) iter.Seq[Step] {
	return func(yield func(Step) bool) {
		state := slices.Clone(g.Start)
		for i, m := range g.Moves {
			s := Step{Number: i + 1, Seat: i % 2, Before: state, Move: m}
			if s.Better, s.Mistake = explain.Mistake(rules, state, m); !yield(s) {
				return
			}
			state[m.Pile] -= m.Take
		}
	}
}

// Ending says how a game ended.
func Ending(rules nim.Rules, g tournament.Game) string {
	if g.Winner == tournament.Nobody {
		return "The game was abandoned."
	}
	winner, loser := g.Players[g.Winner], g.Players[1-g.Winner]
	switch {
	case g.Forfeit != nil:
		return fmt.Sprintf("%s wins: %s forfeits (%s).", winner, loser, Forfeit(g.Forfeit))
	case rules.Normal:
		return winner + " wins by taking the last stick."
	default:
		return fmt.Sprintf("%s wins: %s took the last stick.", winner, loser)
	}
}

// Game writes a game move by move, with each mistake marked.
func Game(rules nim.Rules, g tournament.Game) string {
	var b strings.Builder
	favourite := g.Players[1]
	if rules.MoverWins(g.Start) {
		favourite = g.Players[0]
	}
	fmt.Fprintf(&b, "Game %d: %s (first) vs %s, from %s, which %s can win by force.\n", g.Number, g.Players[0], g.Players[1], plain.Piles(g.Start), favourite)
	var rows [][]string
	for s := range Steps(rules, g) {
		note := ""
		if s.Mistake {
			note = fmt.Sprintf("mistake: %v would have won", s.Better)
		}
		next, _ := rules.Apply(s.Before, s.Move)
		rows = append(rows, []string{fmt.Sprint(s.Number), g.Players[s.Seat], s.Move.String(), plain.Piles(next), note})
	}
	if rows != nil {
		b.WriteString(Render("rllll", []string{"#", "Player", "Move", "Leaves", ""}, rows))
	}
	b.WriteString(Ending(rules, g) + "\n")
	if g.Forfeit != nil && g.Forfeit.Output != "" {
		b.WriteString(plain.Indent(g.Forfeit.Output, "  > ") + "\n")
	}
	return b.String()
}
