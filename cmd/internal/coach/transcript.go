package coach

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/jedib0t/go-pretty/v6/text"

	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/tournament"
)

// Ending says how a game ended.
func Ending(rules nim.Rules, g tournament.Game) string {
	if g.Winner == tournament.Nobody {
		return "The game was abandoned."
	}
	winner, loser := g.Players[g.Winner], g.Players[1-g.Winner]
	switch {
	case g.Forfeit != nil:
		return fmt.Sprintf("%s wins, because %s forfeits. %v", winner, loser, g.Forfeit)
	case !rules.Takes.IsZero() && rules.Normal:
		return winner + " wins by making the last move."
	case !rules.Takes.IsZero():
		return fmt.Sprintf("%s wins: %s made the last move.", winner, loser)
	case rules.Normal:
		return winner + " wins by taking the last stick."
	default:
		return fmt.Sprintf("%s wins: %s took the last stick.", winner, loser)
	}
}

// WriteGame writes a game move by move, with each mistake marked. A game may
// have millions of moves, so WriteGame writes a line at a time and stops when ctx ends.
func WriteGame(ctx context.Context, w io.Writer, rules nim.Rules, g tournament.Game) error {
	out := bufio.NewWriter(w)
	favourite := g.Players[1]
	if rules.MoverWins(g.Start) {
		favourite = g.Players[0]
	}
	fmt.Fprintf(out, "Game %d: %s (first) vs %s, from %s, which %s can win by force.\n",
		g.Number, g.Players[0], g.Players[1], prose.Piles(g.Start), favourite)

	row := gameColumns(rules, g)
	if len(g.Moves) > 0 {
		fmt.Fprintln(out, row("#", "Player", "Move", "Leaves", ""))
	}
	for s := range Steps(rules, g) {
		note := ""
		if s.Mistake {
			note = fmt.Sprintf("mistake: %v would have won", s.Better)
		}
		next, _ := rules.Apply(s.Before, s.Move)
		line := row(strconv.Itoa(s.Number), g.Players[s.Seat], s.Move.String(), prose.Piles(next), note)
		_, err := fmt.Fprintln(out, line)
		if err != nil || ctx.Err() != nil {
			return cmp.Or(err, ctx.Err())
		}
	}

	fmt.Fprintln(out, Ending(rules, g))
	if g.Forfeit != nil && g.Forfeit.Output != "" {
		fmt.Fprintln(out, prose.Indent(g.Forfeit.Output, "  > "))
	}
	return out.Flush()
}

// gameColumns returns a function that lines up one row of a game's table.
func gameColumns(rules nim.Rules, g tournament.Game) func(number, player, move, leaves, note string) string {
	var widest nim.Move
	for _, m := range g.Moves {
		widest = nim.Move{Pile: max(widest.Pile, m.Pile), Take: max(widest.Take, m.Take)}
	}
	first := g.Start
	if len(g.Moves) > 0 {
		first, _ = rules.Apply(g.Start, g.Moves[0])
	}

	onScreen := text.StringWidthWithoutEscSequences
	numberWidth := len(strconv.Itoa(len(g.Moves)))
	playerWidth := max(len("Player"), onScreen(g.Players[0]), onScreen(g.Players[1]))
	moveWidth := len(widest.String())
	leavesWidth := max(len("Leaves"), onScreen(prose.Piles(first)))

	return func(number, player, move, leaves, note string) string {
		player += strings.Repeat(" ", playerWidth-onScreen(player))
		line := fmt.Sprintf("%*s  %s  %-*s  %-*s  %s", numberWidth, number, player, moveWidth, move, leavesWidth,
			leaves, note)
		return strings.TrimRight(line, " ")
	}
}
