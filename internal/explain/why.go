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
// It gives each row a value, and then reasons about the values alone.
func Why(rules nim.Rules, state []int) string {
	return prose.Wrap(valueRule(rules, state)+"\n"+table(rules, state)+verdict(rules, state), lineWidth)
}

// WhyInWords is Why for a page that draws the table itself.
func WhyInWords(rules nim.Rules, state []int) string {
	return valueRule(rules, state) + "\n" + verdict(rules, state)
}

// SumDecides reports whether the nim-sum tells who wins, as it does until the misère endgame.
func SumDecides(rules nim.Rules, state []int) bool { return rules.Normal || !Endgame(rules, state) }

// valueRule says how a row gets its value.
func valueRule(rules nim.Rules, state []int) string {
	largest := slices.Max(state)
	switch k := rules.MaxTake; {
	case k == nim.Half:
		return "With at most half a move, rows of 1, 3, 7, 15... have the value 1, and rows of 2, 5, 11, 23... " +
			"the value 0. Any other even row's value is half its size. For any other odd row, halve it, " +
			"rounding down, and look again."
	case k > 0 && k < largest:
		return fmt.Sprintf("With at most %d a move, any take can be answered so that %d sticks go in all. "+
			"So a row's value is its remainder after dividing by %[2]d.", k, k+1)
	case !rules.Takes.IsZero():
		var values []int
		for size := range min(max(largest, 2), mostValues) + 1 {
			values = append(values, rules.PileValue(size))
		}
		return "A row's value is the least number that is not the value of a row one move away. " +
			"Rows of 0, 1, 2... sticks have the values " + prose.Piles(values) + "..."
	default:
		return "A row's value is its size."
	}
}

// table lists each row's size and value, and where the nim-sum decides, adds them up in binary.
func table(rules nim.Rules, state []int) string {
	width := Bits(rules, state)
	digits := max(len("value"), len(strconv.Itoa(slices.Max(state)))+1)
	summed := SumDecides(rules, state)
	var b strings.Builder
	line := func(label, size string, value int) {
		fmt.Fprintf(&b, "  %-9s %*s  %*d", label, digits, size, digits, value)
		if summed {
			fmt.Fprintf(&b, " = %0*b", width, value)
		}
		b.WriteString("\n")
	}
	fmt.Fprintf(&b, "  %-9s %*s  %*s\n", "", digits, "size", digits, "value")
	rows := 0
	for i, size := range state {
		if size == 0 {
			continue
		}
		rows++
		if rows <= mostRows {
			line(fmt.Sprint("row ", i+1), strconv.Itoa(size), rules.PileValue(size))
		}
	}
	if rows > mostRows {
		fmt.Fprintf(&b, "  and %s\n", prose.Count(rows-mostRows, "more row"))
	}
	if summed {
		line("nim-sum", "", rules.NimSum(state))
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
	const (
		sum     = "Write the values in binary. Their nim-sum has a 1 under each column with an odd number of 1s.\n"
		endgame = "At most one value is above 1, so the rule changes. In this misère endgame the nim-sum no longer " +
			"decides: whoever faces an odd number of 1s, and nothing larger, loses.\n"
	)
	m, wins := Best(rules, state)
	switch summed := SumDecides(rules, state); {
	case summed && wins:
		return sum + fmt.Sprintf("A player who faces a nim-sum of 0 cannot force a win.\n"+
			"So %v: that row then has the value %d, and the nim-sum is 0.", m, rules.PileValue(state[m.Pile]-m.Take))
	case summed:
		return sum + "The nim-sum is 0. Every move makes it something else, and the opponent can make it 0 again, " +
			"so the player to move cannot force a win."
	case wins:
		next, _ := rules.Apply(state, m)
		ones, _ := count(rules, next)
		return endgame + fmt.Sprintf("So %v: that leaves %s of value 1, an odd number.", m, prose.Count(ones, "row"))
	default:
		ones, _ := count(rules, state)
		return endgame + fmt.Sprintf("The player to move faces %s of value 1, and so cannot force a win.",
			prose.Count(ones, "row"))
	}
}
