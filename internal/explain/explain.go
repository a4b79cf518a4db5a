// Package explain puts perfect play into words that a first-year student follows.
package explain

import (
	"fmt"
	"math/bits"
	"strings"

	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/nim"
)

// mostRows is how many rows a table or a board shows.
const mostRows = 20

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

// Best returns the winning move that is easiest to explain. Under a take limit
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

// Why says whether the player to move wins, by which rule, and with which move.
func Why(rules nim.Rules, state []int) string { return why(rules, state, binaryTable(rules, state)) }

// WhyInWords is Why for a page that draws the binary table itself.
func WhyInWords(rules nim.Rules, state []int) string { return why(rules, state, ".\n") }

func why(rules nim.Rules, state []int, table string) string {
	var b strings.Builder
	k := rules.MaxTake
	if k == nim.Half {
		halfValues(&b, rules, state)
	} else if limited(rules, state) {
		values := make([]int, len(state))
		for i, size := range state {
			values[i] = rules.PileValue(size)
		}
		fmt.Fprintf(&b, "With at most %d a move, any take can be answered so that %d sticks go in all.\n", k, k+1)
		fmt.Fprintf(&b, "So a row counts only as its remainder after dividing by %d: %s.\n", k+1, prose.Piles(values))
	}
	if !rules.Normal && Endgame(rules, state) {
		endgame(&b, rules, state)
	} else {
		b.WriteString("Write the rows in binary. Their nim-sum has a 1 under each column with an odd\nnumber of 1s")
		b.WriteString(table)
		nimSum(&b, rules, state)
	}
	return b.String()
}

func halfValues(b *strings.Builder, rules nim.Rules, state []int) {
	values := make([]int, len(state))
	for i, size := range state {
		values[i] = rules.PileValue(size)
	}
	b.WriteString("With at most half a move, rows of 1, 3, 7, 15... count as 1, and rows of 2, 5, 11,\n")
	b.WriteString("23... as 0. Any other even row counts as half its size. For any other odd row,\n")
	b.WriteString("halve it, rounding down, and look again.\n")
	fmt.Fprintf(b, "So these rows count as %s.\n", prose.Piles(values))
}

func limited(rules nim.Rules, state []int) bool {
	for _, size := range state {
		if rules.TakeLimit(size) < size {
			return true
		}
	}
	return false
}

func endgame(b *strings.Builder, rules nim.Rules, state []int) {
	b.WriteString("This is the misère endgame: at most one row counts as more than 1. Rows of 1\n")
	b.WriteString("go one a turn, so whoever faces an odd number of them takes the last and loses.\n")
	m, wins := Best(rules, state)
	if !wins {
		ones, _ := count(rules, state)
		fmt.Fprintf(b, "The player to move faces %s of 1, an odd number, and so cannot force a win.",
			prose.Count(ones, "row"))
		return
	}
	next, _ := rules.Apply(state, m)
	ones, _ := count(rules, next)
	fmt.Fprintf(b, "So %v: that leaves the opponent %s of 1, an odd number.", m, prose.Count(ones, "row"))
}

func binaryTable(rules nim.Rules, state []int) string {
	b := &strings.Builder{}
	b.WriteString(":\n")
	width, digits, shown := 1, 1, 0
	for _, size := range state {
		width, digits = max(width, bits.Len(uint(rules.PileValue(size)))), max(digits,
			len(fmt.Sprint(rules.PileValue(size)))+1)
	}
	line := func(label string, v int) { fmt.Fprintf(b, "  %-9s %*d = %0*b\n", label, digits, v, width, v) }
	for i, size := range state {
		if size > 0 {
			shown++
			if shown <= mostRows {
				line(fmt.Sprint("row ", i+1), rules.PileValue(size))
			}
		}
	}
	if shown > mostRows {
		fmt.Fprintf(b, "  and %s\n", prose.Count(shown-mostRows, "more row"))
	}
	line("nim-sum", rules.NimSum(state))
	return b.String()
}

func nimSum(b *strings.Builder, rules nim.Rules, state []int) {
	m, wins := Best(rules, state)
	if !wins {
		b.WriteString("The nim-sum is 0. Every move makes it something else, and the opponent can make\nit 0 " +
			"again, so the player to move cannot force a win.")
		return
	}
	fmt.Fprintf(b, "A player who faces a nim-sum of 0 cannot force a win.\nSo %v: that row then counts as %d, and "+
		"the nim-sum is 0.",
		m, rules.PileValue(state[m.Pile]-m.Take))
}

// Mistake reports whether m, a legal move, lets a won position go, and if so
// a move that would have won.
func Mistake(rules nim.Rules, state []int, m nim.Move) (better nim.Move, mistake bool) {
	better, won := Best(rules, state)
	next, err := rules.Apply(state, m)
	return better, won && err == nil && rules.MoverWins(next)
}

// Board draws a state, or lists it where there are too many rows to draw.
func Board(state []int) string {
	if len(state) > mostRows {
		return "Rows: " + prose.Piles(state)
	}
	return nim.NewBoardOf(state...).String()
}

// Move words a legal move along with the state that it leaves.
func Move(state []int, m nim.Move) string {
	next, _ := nim.Rules{}.Apply(state, m)
	return fmt.Sprintf("%v, leaving %s", m, prose.Piles(next))
}
