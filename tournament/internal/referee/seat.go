package referee

import (
	"context"
	"errors"
	"time"

	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/players"
)

// closeTime is how long a player's Close is waited for.
const closeTime = 10 * time.Second

// A Seat holds one player, and makes another when that one is abandoned.
// Its methods that take a Watch are for use inside [Guard].
type Seat struct {
	construct func() players.NimPlayer
	borrowed  bool
	player    *player
	result    *result // of its last game, if its player listens and has not heard it yet
}

type result struct {
	won   bool
	state []int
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
	if s.result != nil {
		s.tell(w)
	}
	return s.player.prepare(w, rules, start, seed)
}

func (s *Seat) tell(w *Watch) {
	r, p := s.result, s.player
	s.result = nil
	if p.listener != nil {
		p.begin(w, preparing)
		p.listener.GameOver(r.won, r.state)
		p.end(w, preparing)
	}
}

// TellResult tells the player how its last game ended, where no next game will. A failure in that costs nothing.
func (s *Seat) TellResult(ctx context.Context, limits Limits) {
	if s.result != nil && !s.empty() {
		_, _ = Guard(ctx, limits, func(w *Watch) *Fault {
			s.tell(w)
			return nil
		})
	}
	s.result = nil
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
	s.TellResult(context.Background(), Limits{Prepare: closeTime})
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
