package referee

import (
	"time"

	"github.com/nimarena/nimarena/players"
)

// A Loan is a player that belongs to the caller. The referee never closes it, and cannot replace it.
// So after a timeout the player must return from that call before it gets another.
//
// Seats that share a Loan must be used by one job at a time.
type Loan struct {
	player players.NimPlayer

	lateCall <-chan struct{} // closed when the call that overran has returned; nil if there is none
	waited   bool            // whether the referee has already waited for that call
}

// Lend returns a loan of p.
func Lend(p players.NimPlayer) *Loan { return &Loan{player: p} }

// Seat returns a new seat for the player.
func (l *Loan) Seat() *Seat {
	return &Seat{construct: func() players.NimPlayer { return l.player }, loan: l}
}

// awaitReturn returns a forfeit if the player is still in a call that overran.
// It waits once, for as long as the timeouts that would retire a player take.
func (l *Loan) awaitReturn(w *Watch) *Forfeit {
	if !l.waited {
		l.waited = true
		select {
		case <-l.lateCall:
		case <-time.After(RetireAfter * max(w.limits.Move, DefaultMoveTime)):
		case <-w.ctx.Done():
			w.stop(w.ctx.Err())
		}
	}

	select {
	case <-l.lateCall:
		l.lateCall, l.waited = nil, false
		return nil
	default:
		return &Forfeit{Kind: Timeout, Reason: "it has still not returned from an earlier call"}
	}
}

// isBusy reports whether a call of the player has overrun, and has not been seen to return. It accepts nil.
func (l *Loan) isBusy() bool { return l != nil && l.lateCall != nil }
