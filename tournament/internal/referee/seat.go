package referee

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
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
	loan      *Loan  // nil if the seat owns its player
	met       Traits // the traits of the constructor's first player
	parallel  bool   // whether other seats use the constructor at the same time
	player    *player
	ready     bool    // whether the latest Prepare succeeded
	result    *result // the result of its last game, if the player has yet to be told
}

type result struct {
	won   bool
	state []int
}

// NewSeat returns a seat that makes its player when first needed, and closes it.
func NewSeat(construct func() players.NimPlayer) *Seat { return &Seat{construct: construct} }

// SeatFor is NewSeat for a constructor whose first player was met in another seat.
func SeatFor(construct func() players.NimPlayer, met Traits, parallel bool) *Seat {
	return &Seat{construct: construct, met: met, parallel: parallel}
}

func (s *Seat) empty() bool { return s.player == nil || s.player.abandoned }

// Meet makes the seat's player, and returns what it is like.
func (s *Seat) Meet(ctx context.Context, limits Limits) (Traits, error) {
	forfeit, err := Guard(ctx, limits, s.fill)
	if err != nil {
		return Traits{}, err
	}
	if forfeit != nil {
		return Traits{}, errors.New(forfeit.Reason)
	}
	s.met = s.player.Traits
	return s.met, nil
}

func (s *Seat) fill(w *Watch) *Forfeit {
	p := &player{loan: s.loan}
	w.current = nil
	w.made = p
	w.enter(preparing)
	made := s.construct()
	if made != nil {
		p.adopt(made)
	}

	w.leave(preparing)
	if made == nil {
		return newForfeit(Crash, errors.New("the player is nil"))
	}

	mayBeRunning := s.parallel || s.player != nil // A player that the seat still holds was abandoned in a call.
	mustBeNew := s.loan == nil && (mayBeRunning || p.Closer)
	if mustBeNew && p.sharesWith(s.met) {
		w.stop(fmt.Errorf("%s: %w", p.Name, errShared))
	}
	s.player = p
	return nil
}

// Prepare tells the player of a new game. It comes before the first Ask.
func (s *Seat) Prepare(w *Watch, rules nim.Rules, start []int, seed uint64) *Forfeit {
	if forfeit := s.catchUp(w); forfeit != nil {
		return forfeit
	}
	return s.announce(w, rules, start, seed)
}

// catchUp makes sure that the seat has a player, who knows how the previous game ended.
func (s *Seat) catchUp(w *Watch) *Forfeit {
	s.ready = false
	if s.loan.isBusy() {
		if forfeit := s.loan.awaitReturn(w); forfeit != nil {
			return forfeit
		}
	}

	if s.empty() {
		if forfeit := s.fill(w); forfeit != nil {
			return forfeit
		}
	}

	if s.result != nil {
		s.tell(w)
	}
	return nil
}

// announce tells the player the rules and the start.
func (s *Seat) announce(w *Watch, rules nim.Rules, start []int, seed uint64) *Forfeit {
	forfeit := s.player.prepare(w, rules, start, seed)
	s.ready = forfeit == nil
	return forfeit
}

// Ready reports whether the latest Prepare succeeded. If not, the seat's forfeit came between two games.
func (s *Seat) Ready() bool { return s.ready }

func (s *Seat) tell(w *Watch) {
	r, p := s.result, s.player
	s.result = nil
	if p.listener != nil {
		w.inGameOver = true
		p.begin(w, preparing)
		p.listener.GameOver(r.won, r.state)
		p.end(w, preparing)
		w.inGameOver = false
	}
}

// TellResult tells the player how its last game ended, when no next game will do so.
// A failure in that forfeits nothing.
func (s *Seat) TellResult(ctx context.Context, limits Limits) (forfeit *Forfeit) {
	if s.result != nil && !s.empty() && !s.loan.isBusy() {
		forfeit, _ = Guard(ctx, limits, func(w *Watch) *Forfeit {
			s.tell(w)
			return nil
		})
	}
	s.result = nil
	return forfeit
}

// Ask returns the player's move in state, which it has checked. The player
// never sees state itself.
func (s *Seat) Ask(w *Watch, rules nim.Rules, state []int) (nim.Move, *Forfeit) {
	p := s.player
	if p.builtin != nil {
		p.view = copyInto(p.view, state)
		state = p.view
	}
	return p.ask(w, rules, state)
}

// Close closes the player if it is an io.Closer, and leaves the seat empty. Its wait is limited,
// so a player cannot hold up the end of a run. If that fails, it returns a warning with the cause.
func (s *Seat) Close() (warning string) {
	limits := Limits{Prepare: closeTime}
	forfeit := s.TellResult(context.Background(), limits)
	if !s.empty() && s.player.closer != nil {
		forfeit = cmp.Or(forfeit, closeWithin(limits, s.player.closer))
	}
	if !s.empty() {
		s.player = nil
	}

	switch {
	case forfeit == nil:
		return ""
	case forfeit.Kind == Timeout:
		forfeit.Reason = "it did not finish within " + closeTime.String()
	}
	return "It failed after its last game, so it may not have saved anything: " + forfeit.Reason
}

// closeWithin returns a forfeit if closing fails, panics or overruns its time.
func closeWithin(limits Limits, closer io.Closer) *Forfeit {
	forfeit, _ := Guard(context.Background(), limits, func(w *Watch) *Forfeit {
		w.enter(preparing)
		err := closer.Close()
		w.leave(preparing)

		if err != nil {
			return newForfeit(Crash, err)
		}
		return nil
	})
	return forfeit
}
