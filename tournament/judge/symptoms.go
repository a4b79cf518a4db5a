package judge

import (
	"errors"
	"regexp"
	"slices"

	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/tournament/internal/referee"
)

// lacksName matches how Python and JavaScript report a name or a module that is not there.
var lacksName = regexp.MustCompile(`is not defined|No module named|Cannot find module`)

// symptoms marks what one forfeit looks like. Any of it may be chance: the
// diagnoses weigh the marks of all positions.
func symptoms(rules nim.Rules, state []int, fault *referee.Forfeit) (found mark) {
	answer := fault.Answer
	switch {
	case referee.IsStrike(fault):
		return struck
	case fault.Kind == referee.Crash && lacksName.MatchString(fault.Reason):
		return unknownName
	case errors.Is(referee.Cause(fault), nim.ErrNoAnswer) && isLastMove(rules, state):
		return droppedPiles | noAnswer // Nothing is left once the empty piles are gone.
	case errors.Is(referee.Cause(fault), nim.ErrNoAnswer):
		return noAnswer
	case errors.Is(referee.Cause(fault), players.ErrBadAnswer):
		return notAList
	case answer == nil || errors.Is(referee.Cause(fault), nim.ErrNothingTaken):
		return 0
	case errors.Is(referee.Cause(fault), nim.ErrNotAllowed):
		found = notAllowed
	case errors.Is(referee.Cause(fault), nim.ErrOverLimit):
		found = overLimit
	default:
		found = notAMove
	}

	if len(answer) == len(state) {
		changed, empty := 0, false
		for i, size := range answer {
			if size != state[i] {
				changed, empty = changed+1, state[i] == 0 && size < 0
			}
		}
		if changed == 1 && empty {
			return found | fromEmpty
		}
	}

	if len(answer) == 2 && isRowAndCount(state, answer[0], answer[1]) {
		found |= rowAndCount
	}

	if len(answer) <= len(state) && isSuccessorInAnyOrder(state, answer) {
		if len(answer) < len(state) {
			return found | droppedPiles
		} else if found&notAMove != 0 {
			return found | reordered
		}
	}
	return found
}

func isLastMove(rules nim.Rules, state []int) bool {
	sticks, piles := sizeOf(state)
	return piles == 1 && int64(rules.TakeLimit(int(sticks))) == sticks
}

// isRowAndCount takes the numbers in either order, and rows from 0 or from 1.
func isRowAndCount(state []int, a, b int) bool {
	for _, m := range []nim.Move{{Pile: a, Take: b}, {Pile: a - 1, Take: b}, {Pile: b, Take: a},
		{Pile: b - 1, Take: a}} {
		if (nim.Rules{}).CheckMove(state, m) == nil {
			return true
		}
	}
	return false
}

// isSuccessorInAnyOrder reports whether answer is state with one pile made
// smaller, if order and empty piles do not count.
func isSuccessorInAnyOrder(state, answer []int) bool {
	before := slices.Sorted(slices.Values(state))
	after := append(make([]int, len(state)-len(answer), len(state)), answer...)
	slices.Sort(after)
	var gone, came []int

	for len(before) > 0 || len(after) > 0 {
		switch {
		case len(after) == 0 || len(before) > 0 && before[0] < after[0]:
			gone, before = append(gone, before[0]), before[1:]
		case len(before) == 0 || after[0] < before[0]:
			came, after = append(came, after[0]), after[1:]
		default:
			before, after = before[1:], after[1:]
		}
	}
	return len(gone) == 1 && came[0] >= 0 && came[0] < gone[0]
}
