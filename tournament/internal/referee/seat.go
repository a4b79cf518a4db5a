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

// A Seat holds one player. A player whose call runs out of time is abandoned, because
// Go cannot stop that call, and the seat then makes a new player.
// The methods that take a Watch must be called inside [Guard].
type Seat struct {
	construct func() players.NimPlayer
	loan      *Loan  // nil if the seat owns its player
	first     Traits // the traits of the constructor's first player
	parallel  bool   // whether other seats use the constructor at the same time
	player    *player
	ready     bool    // whether the latest Prepare succeeded
	pending   *result // the result of its last game, if the player has yet to be told
}

// A result says whether a player won its game, and in which position the game ended.
type result struct {
	won   bool
	state []int
}

// NewSeat returns a seat that makes its player when first needed, and closes it.
func NewSeat(construct func() players.NimPlayer) *Seat { return &Seat{construct: construct} }

// SeatFor is like NewSeat, for a constructor that has already made a player in another seat.
// The traits of that first player show whether the constructor returns the same player again.
func SeatFor(construct func() players.NimPlayer, first Traits, parallel bool) *Seat {
	return &Seat{construct: construct, first: first, parallel: parallel}
}

// empty reports whether the seat has no player that may be called.
func (s *Seat) empty() bool { return s.player == nil || s.player.abandoned }

// Meet makes the seat's player, and returns its name and other traits.
func (s *Seat) Meet(ctx context.Context, limits Limits) (Traits, error) {
	forfeit, err := Guard(ctx, limits, s.makePlayer)
	if err != nil {
		return Traits{}, err
	}
	if forfeit != nil {
		return Traits{}, errors.New(forfeit.Reason)
	}

	s.first = s.player.Traits
	return s.first, nil
}

// makePlayer calls the constructor, and puts the new player in the seat.
func (s *Seat) makePlayer(w *Watch) *Forfeit {
	p := &player{loan: s.loan}
	w.current = nil
	w.made = p

	// Both the constructor and adopt run the player's code, so both are timed.
	w.enter(preparing)
	made := s.construct()
	if made != nil {
		p.adopt(made)
	}
	w.leave(preparing)

	if made == nil {
		return newForfeit(Crash, errors.New("the player is nil"))
	}

	// The constructor must not return its first player again if that one may be running or closed.
	mayBeRunning := s.parallel || s.player != nil // A player that the seat still holds was abandoned in a call.
	mustBeNew := s.loan == nil && (mayBeRunning || p.Closer)
	if mustBeNew && p.sharesWith(s.first) {
		w.stop(fmt.Errorf("%s: %w", p.Name, errShared))
	}
	s.player = p
	return nil
}

// Prepare tells the player of a new game. It comes before the first Ask.
func (s *Seat) Prepare(w *Watch, rules nim.Rules, start []int, seed uint64) *Forfeit {
	if forfeit := s.finishPreviousGame(w); forfeit != nil {
		return forfeit
	}
	return s.announce(w, rules, start, seed)
}

// finishPreviousGame deals with what the previous game left undone. It waits for a borrowed player
// that is still in a call, makes a player if the seat has none, and tells the player the result.
func (s *Seat) finishPreviousGame(w *Watch) *Forfeit {
	s.ready = false
	if s.loan.isBusy() {
		if forfeit := s.loan.awaitReturn(w); forfeit != nil {
			return forfeit
		}
	}

	if s.empty() {
		if forfeit := s.makePlayer(w); forfeit != nil {
			return forfeit
		}
	}

	if s.pending != nil {
		s.callGameOver(w)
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

// callGameOver gives the pending result to the player, if the player has a GameOver method.
func (s *Seat) callGameOver(w *Watch) {
	r, p := s.pending, s.player
	s.pending = nil

	if p.listener != nil {
		w.inGameOver = true
		p.begin(w, preparing)
		p.listener.GameOver(r.won, r.state)
		p.end(w, preparing)
		w.inGameOver = false
	}
}

// TellResult tells the player how its last game ended, when no next game will do so.
// If the player fails, TellResult returns the failure as a Forfeit, but no game is lost by it.
func (s *Seat) TellResult(ctx context.Context, limits Limits) (forfeit *Forfeit) {
	if s.pending != nil && !s.empty() && !s.loan.isBusy() {
		forfeit, _ = Guard(ctx, limits, func(w *Watch) *Forfeit {
			s.callGameOver(w)
			return nil
		})
	}
	s.pending = nil
	return forfeit
}

// Ask returns the player's move in state, or a forfeit if the move is not legal.
// The player gets a copy of state.
func (s *Seat) Ask(w *Watch, rules nim.Rules, state []int) (nim.Move, *Forfeit) {
	p := s.player
	if p.builtin != nil { // For any other player, ask makes the copy.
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
