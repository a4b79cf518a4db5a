// Package prose writes numbers, lists and paragraphs for people to read.
package prose

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

// Number writes a count with thousands separators: "12,345".
func Number(n int) string { return message.NewPrinter(language.English).Sprint(n) }

// Count writes "1 game" or "2,000 games".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Number(n) + " " + noun
}

// Percent writes a rate of 0 to 1 with one decimal, or with more where that
// would show an imperfect score as 100% or 0%.
func Percent(rate float64) string {
	for decimals := 1; decimals <= 6; decimals++ {
		s := strconv.FormatFloat(100*rate, 'f', decimals, 64)
		if rate <= 0 || rate >= 1 || !strings.HasPrefix(s, "100") && strings.Trim(s, "0.") != "" {
			return s + "%"
		}
	}

	if rate > 0.5 {
		return ">99.999999%"
	}
	return "<0.000001%"
}

// Piles writes a state as "1 2 3", leaving out the end of a very long one.
func Piles(state []int) string {
	const most = 40
	s := strings.Trim(fmt.Sprint(state[:min(len(state), most)]), "[]")
	if len(state) > most {
		s += " … (" + Count(len(state), "pile") + ")"
	}
	return s
}

// List joins the first few items with commas, and counts the rest.
func List(items []string, most int) string {
	s := strings.Join(items[:min(len(items), most)], ", ")
	if len(items) > most {
		s += " and " + Number(len(items)-most) + " more"
	}
	return s
}

// Signed writes a number rounded to a whole one, with its sign unless it is 0: "+35".
func Signed(x float64) string {
	if n := int(math.Round(x)); n != 0 {
		return fmt.Sprintf("%+d", n)
	}
	return "0"
}
