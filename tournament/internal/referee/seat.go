package referee

import (
	"context"
	"errors"
	"time"

	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/players"
)

// closeTime is how long a player's Close is waited for.
const closeTime = 500 * time.Millisecond

// A Seat holds one player, and makes another when that one is abandoned.
// Its methods that take a Watch are for use inside [Guard].
type Seat struct {
	construct func() players.NimPlayer
	borrowed  bool
	player    *player
}

// NewSeat returns a seat that makes its player when first needed, and closes it.
func NewSeat(construct func() players.NimPlayer) *Seat { return &Seat{construct: construct} }

// Borrow returns a seat for a player that stays the caller's to close.
func Borrow(p players.NimPlayer) *Seat {
	return &Seat{construct: func() players.NimPlayer { return p }, borrowed: true}
}

func (s *Seat) empty() bool { return s.player == nil || s.player.abandoned }

// Meet makes the seat's player, and returns what it is like.
func (s *Seat) Meet(ctx context.Context, limits Limits) (Traits, error) {
	fault, err := Guard(ctx, limits, s.fill)
	if err != nil {
		return Traits{}, err
	}
	if fault != nil {
		return Traits{}, errors.New(fault.Reason)
	}
	return s.player.Traits, nil
}

func (s *Seat) fill(w *Watch) *Fault {
	p := &player{}
	w.current = nil
	w.made = p
	w.enter(preparing)
	made := s.construct()
	if made != nil {
		p.adopt(made, s.borrowed)
	}
	w.leave(preparing)
	if made == nil {
		return newFault(Crash, errors.New("the player is nil"))
	}
	s.player = p
	return nil
}

// Prepare tells the player of a new game. It comes before the first Ask.
func (s *Seat) Prepare(w *Watch, rules nim.Rules, start []int, seed uint64) *Fault {
	if s.empty() {
		fault := s.fill(w)
		if fault != nil {
			return fault
		}
	}
	return s.player.prepare(w, rules, start, seed)
}

// Ask returns the player's move in state, which it has checked. The player
// never sees state itself.
func (s *Seat) Ask(w *Watch, rules nim.Rules, state []int) (nim.Move, *Fault) {
	s.player.view = copyInto(s.player.view, state)
	return s.player.ask(w, rules, state)
}

// Close closes the player if it is an io.Closer, and leaves the seat empty.
// Its wait is limited, so a player cannot hold up the end of a run.
func (s *Seat) Close() {
	if s.empty() {
		return
	}
	p := s.player
	s.player = nil
	if p.closer == nil {
		return
	}
	_, _ = Guard(context.Background(), Limits{Prepare: closeTime}, func(w *Watch) *Fault {
		w.enter(preparing)
		p.close()
		w.leave(preparing)
		return nil
	})
}
