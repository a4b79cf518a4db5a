package guess

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/players/external/internal/protocol"
)

const (
	maxReadings = 6
	// skilled is a skill, in percent, that no wrong reading reaches by chance.
	skilled = 90
)

// plausible reports whether a reading looks like play. The result of a helper or a getter often
// happens to be a legal move, so legality alone is not enough.
func (r Reading) plausible() bool {
	sameTake := !slices.ContainsFunc(r.moves, func(m nim.Move) bool { return m.Take != r.moves[0].Take })
	switch {
	case r.Form == protocol.Piles && !strings.Contains(r.Text, "piles"):
		return false // it returns one number, which the form "left" covers
	case r.skill >= skilled:
		return true
	case 2*r.Legal <= r.Asked:
		return false
	case r.Form == protocol.RowLeft && r.Legal < r.Asked:
		return false // most answers of the form "row,count" are legal in this form too
	case sameTake: // it may only return a number that we passed to it
		return r.Legal == r.Asked && nameScore(r.Function) > 0 && !r.hasMadeUpInput()
	}
	return true
}

// Rank returns the best few readings that are plausible, and that differ in their moves. Skill
// counts before legality, because a call with its arguments swapped often makes more legal moves
// than the real bot does.
func Rank(readings []Reading) (best []Reading) {
	slices.SortStableFunc(readings, func(a, b Reading) int {
		if min(a.skill, b.skill) >= skilled {
			return cmp.Or(b.Right-a.Right, b.skill-a.skill, b.Legal-a.Legal)
		}
		return cmp.Or(b.skill-a.skill, b.Legal-a.Legal)
	})

	for _, r := range readings {
		listed := slices.ContainsFunc(best, func(b Reading) bool {
			isBetterForm := b.Text == r.Text && b.Legal > r.Legal
			return isBetterForm || slices.Equal(b.moves, r.moves)
		})
		if r.plausible() && !listed && len(best) < maxReadings {
			best = append(best, r)
		}
	}
	return best
}

// WhyUnclear explains why the first of the ranked readings cannot be trusted to be the bot's move.
// It returns "" if it can. A skilled reading is usually trusted. A weak one is trusted only if no
// other function in the file is as likely to be the move.
func WhyUnclear(ranked []Reading, functions []protocol.Function) string {
	best := ranked[0]

	// If it is skilled only under the other ending, an argument that we made up may have chosen that ending.
	endingIsTrusted := best.suitsEnding || !best.hasMadeUpInput()
	proven := best.skill >= skilled && endingIsTrusted

	// A skilled function may only give hints, while one with a much more likely name is the real
	// player.
	isOutnamed := slices.ContainsFunc(ranked, func(r Reading) bool {
		return nameScore(r.Function) > nameScore(best.Function)+1
	})
	if proven && best.Legal == best.Asked && !isOutnamed {
		return ""
	}

	for _, r := range ranked[1:] {
		isAsLikely := nameScore(r.Function) >= nameScore(best.Function) && !r.hasUnusualOrder()
		isSameFunction := r.Function.String() == best.Function.String()
		isRival := !proven || !isSameFunction
		if isAsLikely && isRival {
			return fmt.Sprintf("More than one call could be its move, such as %s and %s.", best.Text, r.Text)
		}
	}

	if proven {
		return ""
	}
	if Trainer(functions) != "" {
		return best.Text + " makes legal moves, but does not play well."
	}

	isWildGuess := best.hasMadeUpInput() && nameScore(best.Function) < 1
	if best.hasUnusualOrder() || isWildGuess {
		return "It is not clear what " + best.Function.String() + " should be given."
	}

	for _, f := range Sorted(functions) {
		isMoreLikely := best.Function.Imported || nameScore(f) > nameScore(best.Function)
		if !f.Imported && isMoreLikely {
			return f.String() + " may be its move, but " + best.Text + " played better."
		}
	}
	return ""
}
