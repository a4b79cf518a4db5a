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
	// skilled is a skill that no wrong reading reaches by chance.
	skilled = 90
)

// plausible leaves out a helper or a getter, whose answer may well pass for a legal move.
func (r Reading) plausible() bool {
	sameTake := !slices.ContainsFunc(r.moves, func(m nim.Move) bool { return m.Take != r.moves[0].Take })
	switch {
	case r.Form == protocol.Piles && !strings.Contains(r.Text, "piles"):
		return false // it gives one number, which is the form "left"
	case r.skill >= skilled:
		return true
	case 2*r.Legal <= r.Asked, r.Form == protocol.RowLeft && r.Legal < r.Asked: // most counts pass for that form
		return false
	case sameTake: // it may only apply the numbers that we happen to pass
		return r.Legal == r.Asked && promise(r.Function) > 0 && !r.hasMadeUpInput()
	}
	return true
}

// Rank returns the best few readings that are plausible, and that differ in their moves. Skill comes
// before legality, since a call with its arguments swapped is often more legal than the bot.
func Rank(readings []Reading) (best []Reading) {
	slices.SortStableFunc(readings, func(a, b Reading) int {
		if min(a.skill, b.skill) >= skilled {
			return cmp.Or(b.Right-a.Right, b.skill-a.skill, b.Legal-a.Legal)
		}
		return cmp.Or(b.skill-a.skill, b.Legal-a.Legal)
	})
	for _, r := range readings {
		listed := slices.ContainsFunc(best, func(b Reading) bool {
			return slices.Equal(b.moves, r.moves) || b.Text == r.Text && b.Legal > r.Legal
		})
		if r.plausible() && !listed && len(best) < maxReadings {
			best = append(best, r)
		}
	}
	return best
}

// Doubt says why the first of the ranked readings cannot be taken for the bot, or is empty if it can.
// Skill speaks for itself. Without it, nothing else in the file may have as good a claim.
func Doubt(ranked []Reading, functions []protocol.Function) string {
	best := ranked[0]
	// An argument that we made up may be what sets a bot to the other ending.
	proven := best.skill >= skilled && (best.suits || !best.hasMadeUpInput())
	// A skilled function may only give hints, while one with a far better name plays.
	isOutnamed := slices.ContainsFunc(ranked, func(r Reading) bool {
		return promise(r.Function) > promise(best.Function)+1
	})
	if proven && best.Legal == best.Asked && !isOutnamed {
		return ""
	}
	for _, r := range ranked[1:] {
		if promise(r.Function) >= promise(best.Function) && !r.hasUnusualOrder() &&
			(!proven || r.Function.String() != best.Function.String()) {
			return fmt.Sprintf("More than one call could be its move, such as %s and %s.", best.Text, r.Text)
		}
	}
	if proven {
		return ""
	}
	if Trainer(functions) != "" {
		return best.Text + " makes legal moves, but does not play well."
	}
	if best.hasUnusualOrder() || best.hasMadeUpInput() && promise(best.Function) < 1 {
		return "It is not clear what " + best.Function.String() + " should be given."
	}
	for _, f := range Sorted(functions) {
		if !f.Imported && (best.Function.Imported || promise(f) > promise(best.Function)) {
			return f.String() + " may be its move, but " + best.Text + " played better."
		}
	}
	return ""
}
