package nim

import (
	"errors"
	"fmt"
)

// These are the ways in which a move is illegal. Match them with [errors.Is].
var (
	ErrNoAnswer     = errors.New("no answer")
	ErrWrongLength  = errors.New("wrong number of piles")
	ErrNothingTaken = errors.New("nothing taken")
	ErrTwoPiles     = errors.New("two piles changed")
	ErrPileGrew     = errors.New("a pile grew")
	ErrNegativePile = errors.New("a negative pile")
	ErrOverLimit    = errors.New("over the take limit")
	ErrNotAllowed   = errors.New("not one of the allowed takes")
	ErrNoSuchPile   = errors.New("no such row")
)

// Check returns the move that leads from state to next, or why there is none.
// The move is legal in state even if next is changing meanwhile.
func (r Rules) Check(state, next []int) (Move, error) {
	if len(next) != len(state) {
		return Move{}, mismatch(state, next)
	}

	// Which pile changed is unpredictable, so this loop is written to need no branch.
	var m Move
	changed := 0
	for pile, size := range next {
		take := state[pile] - size
		differs := 0
		if take != 0 {
			differs = 1
		}
		m.Pile += differs * pile
		m.Take += take
		changed += differs
	}

	if changed == 1 && r.Allows(state, m) {
		return m, nil
	}
	if changed == 1 && m.Take > 0 && m.Take <= state[m.Pile] {
		return Move{}, r.refuse(state, m)
	}
	return Move{}, mismatch(state, next)
}

// mismatch explains why no move, of any size, leads from state to next.
func mismatch(state, next []int) error {
	if len(next) == 0 {
		return fmt.Errorf("%w: return the piles as they are after the move", ErrNoAnswer)
	}
	if len(next) != len(state) {
		return fmt.Errorf("%w: got %d, want all %d, the empty ones too", ErrWrongLength, len(next), len(state))
	}

	var rows []int
	for pile, size := range next {
		switch was := state[pile]; {
		case size == was:
		case size < 0 && was == 0:
			return refusal(ErrNegativePile, "row %d was already empty", pile+1)
		case size < 0:
			return refusal(ErrNegativePile, "row %d cannot go below 0, and had only %d", pile+1, was)
		case size > was:
			return fmt.Errorf("%w: row %d went from %d to %d", ErrPileGrew, pile+1, was, size)
		default:
			rows = append(rows, pile+1)
		}
	}

	if len(rows) > 2 {
		return refusal(ErrTwoPiles, "%d piles changed, but a move takes from one row only", len(rows))
	}
	if len(rows) == 2 {
		return fmt.Errorf("%w: rows %d and %d, but a move takes from one row only", ErrTwoPiles, rows[0], rows[1])
	}
	return fmt.Errorf("%w: a move takes at least 1 stick", ErrNothingTaken)
}

// Allows reports whether m is legal in state. It is the one test of legality.
func (r Rules) Allows(state []int, m Move) bool {
	if uint(m.Pile) >= uint(len(state)) || m.Take < 1 || m.Take > state[m.Pile] {
		return false
	}
	if r.Takes.table != nil {
		return m.Take < len(r.Takes.table.has) && r.Takes.table.has[m.Take]
	}
	if r.MaxTake == Half {
		return m.Take <= max(state[m.Pile]/2, 1)
	}
	return r.MaxTake <= 0 || m.Take <= r.MaxTake
}

// CheckMove returns nil if m is legal in state, and otherwise why it is not.
func (r Rules) CheckMove(state []int, m Move) error {
	if r.Allows(state, m) {
		return nil
	}
	return r.refuse(state, m)
}

// refuse returns the error for a move that is known to be illegal.
func (r Rules) refuse(state []int, m Move) error {
	row := m.Pile + 1
	if m.Pile < 0 || m.Pile >= len(state) {
		return refusal(ErrNoSuchPile, "row %d does not exist: choose 1 to %d", row, len(state))
	}

	size := state[m.Pile]
	kind := ErrOverLimit
	switch {
	case m.Take == 0:
		kind = ErrNothingTaken
	case m.Take < 0:
		kind = ErrPileGrew
	case m.Take > size:
		kind = ErrNegativePile
	case !r.Takes.IsZero():
		kind = ErrNotAllowed
	case r.MaxTake == Half:
		return refusal(kind, "cannot take %d from row %d: the limit is half of it, which is %d", m.Take, row, size/2)
	default:
		return refusal(kind, "cannot take %d from row %d: the limit is %d a move", m.Take, row, r.MaxTake)
	}

	count := r.TakeCount(size)
	switch {
	case size <= 0:
		return refusal(kind, "row %d is empty: choose another row", row)
	case count == 0:
		return refusal(kind, "row %d has too few sticks for any move: choose another row", row)
	case count == 1:
		return refusal(kind, "cannot take %d from row %d: you can only take %d", m.Take, row, r.NthTake(0))
	case !r.Takes.IsZero():
		return refusal(kind, "cannot take %d from row %d: take %s", m.Take, row, either(r.Takes.table.within(size)))
	default:
		return refusal(kind, "cannot take %d from row %d: take 1 to %d", m.Take, row, count)
	}
}

// A moveError matches its kind under [errors.Is], but has a message of its own.
type moveError struct {
	kind error
	text string
}

func refusal(kind error, format string, args ...any) error {
	return &moveError{kind, fmt.Sprintf(format, args...)}
}

func (e *moveError) Error() string { return e.text }
func (e *moveError) Unwrap() error { return e.kind }
