package explain

import (
	"fmt"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/nim"
)

// Why says whether the player to move wins, by which rule, and with which move.
// In plain Nim it reasons about the rows' sizes. Under other rules it first gives each row a value.
func Why(rules nim.Rules, state []int) string {
	return prose.Wrap(valueRule(rules, state)+table(rules, state)+verdict(rules, state), lineWidth)
}

// WhyInWords is Why for a page that draws the table itself.
func WhyInWords(rules nim.Rules, state []int) string {
	return valueRule(rules, state) + verdict(rules, state)
}

// SumDecides reports whether the nim-sum tells who wins, as it does until the misère endgame.
func SumDecides(rules nim.Rules, state []int) bool { return rules.Normal || !Endgame(rules, state) }

// isPlain reports whether a move may take any number from these rows, so that each row counts as its size.
func isPlain(rules nim.Rules, state []int) bool {
	return rules.Takes.IsZero() && (rules.MaxTake == 0 || rules.MaxTake >= slices.Max(state))
}

// valueRule returns a line on how a row gets its value. Plain Nim needs none.
func valueRule(rules nim.Rules, state []int) string {
	switch limit := rules.MaxTake; {
	case isPlain(rules, state):
		return ""
	case limit == nim.Half:
		return "With at most half a move, rows of 1, 3, 7, 15... have the value 1, and rows of 2, 5, 11, 23... " +
			"the value 0. Any other even row's value is half its size. For any other odd row, halve it, " +
			"rounding down, and look again.\n"
	case limit > 0:
		return fmt.Sprintf("With at most %d a move, any take can be answered so that %d sticks go in all. "+
			"So a row's value is its remainder after dividing by %[2]d.\n", limit, limit+1)
	}

	var values []int
	for size := range min(max(slices.Max(state), 2), maxValues) + 1 {
		values = append(values, rules.PileValue(size))
	}
	return "A row's value is the least number that is not the value of a row one move away. " +
		"Rows of 0, 1, 2... sticks have the values " + prose.Piles(values) + "...\n"
}

// table lists the rows that have sticks. It has a column for the values unless those are the sizes,
// and a column in binary where the nim-sum decides. If it would have neither, there is no table.
func table(rules nim.Rules, state []int) string {
	hasValues, hasBinary := !isPlain(rules, state), SumDecides(rules, state)
	if !hasValues && !hasBinary {
		return ""
	}

	var b strings.Builder
	width := max(len("sticks"), len(strconv.Itoa(slices.Max(state))))
	digits := Bits(rules, state)
	writeLine := func(label, sticks, value, binary string) {
		line := fmt.Sprintf("  %-9s %*s", label, width, sticks)
		if hasValues {
			line += fmt.Sprintf("  %*s", width, value)
		}
		if hasBinary {
			line += fmt.Sprintf("  %*s", max(len("binary"), digits), binary)
		}
		b.WriteString(line + "\n")
	}
	writeRow := func(label, sticks string, value int) {
		writeLine(label, sticks, strconv.Itoa(value), fmt.Sprintf("%0*b", digits, value))
	}

	writeLine("", "sticks", "value", "binary")
	rows := 0
	for i, size := range state {
		if size == 0 {
			continue
		}
		if rows++; rows <= maxRows {
			writeRow(fmt.Sprint("row ", i+1), strconv.Itoa(size), rules.PileValue(size))
		}
	}

	if rows > maxRows {
		fmt.Fprintf(&b, "  and %s\n", prose.Count(rows-maxRows, "more row"))
	}
	if hasBinary {
		writeRow("nim-sum", "", rules.NimSum(state))
	}
	return b.String()
}

// Bits returns how many binary digits the largest value has.
func Bits(rules nim.Rules, state []int) int {
	width := 1
	for _, size := range state {
		width = max(width, bits.Len(uint(rules.PileValue(size))))
	}
	return width
}

func verdict(rules nim.Rules, state []int) string {
	if SumDecides(rules, state) {
		return nimSumVerdict(rules, state)
	}
	return endgameVerdict(rules, state)
}

func nimSumVerdict(rules nim.Rules, state []int) string {
	numbers := "the values"
	if isPlain(rules, state) {
		numbers = "each row's number of sticks"
	}
	method := "Write " + numbers + " in binary. The nim-sum has a 1 under each column with an odd number of 1s.\n"

	m, wins := Best(rules, state)
	if !wins {
		return method + "The nim-sum is 0. Every move makes it something else, and the opponent can make it 0 again, " +
			"so the player to move cannot force a win."
	}

	left := state[m.Pile] - m.Take
	after := "the value " + strconv.Itoa(rules.PileValue(left))
	if isPlain(rules, state) {
		after = prose.Count(left, "stick")
	}
	return method + "A player who faces a nim-sum of 0 cannot force a win.\n" +
		fmt.Sprintf("So %v: that row then has %s, and the nim-sum is 0.", m, after)
}

func endgameVerdict(rules nim.Rules, state []int) string {
	endgame, small := "At most one row has a value above 1", "of value 1"
	if isPlain(rules, state) {
		endgame, small = "At most one row has more than one stick", "of one stick"
	}
	method := fmt.Sprintf("%s, so this is the endgame. You win it by leaving an odd number of rows %s, "+
		"and no larger row.\n", endgame, small)

	m, wins := Best(rules, state)
	if !wins {
		ones, _ := count(rules, state)
		return method + fmt.Sprintf("The player to move faces %s %s, and so cannot force a win.",
			prose.Count(ones, "row"), small)
	}

	next, _ := rules.Apply(state, m)
	ones, _ := count(rules, next)
	return method + fmt.Sprintf("So %v: that leaves %s %s, an odd number.", m, prose.Count(ones, "row"), small)
}
