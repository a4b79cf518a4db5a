package ledger

import (
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/nimarena/nimarena/tournament/internal/referee"
)

// conduct follows one player's forfeits.
type conduct struct {
	strikes  referee.Strikes
	lastKind string      // of the strike that retired it
	retired  atomic.Bool // workers read it
	examples []Example
}

// An Example is a player's first forfeit of its kind.
type Example struct {
	Game     int // from 1
	Opponent int
	Fault    *referee.Fault
}

// Retired reports whether a player is retired. Any goroutine may call it.
func (l *Ledger) Retired(player int) bool { return l.conduct[player].retired.Load() }

// AnyStrike reports whether a game was lost by a timeout or a death, which need not happen again.
func (l *Ledger) AnyStrike() bool { return l.anyStrike }

// Examples returns a player's first forfeit of each kind.
func (l *Ledger) Examples(player int) []Example { return l.conduct[player].examples }

// Unplayed returns the outcome of the next game if a retired player is in it.
// Of two retired players, the one in the first seat forfeits.
func (l *Ledger) Unplayed() (referee.Outcome, bool) {
	for seat, player := range l.schedule.Seated(l.next) {
		if l.Retired(player) {
			fault := &referee.Fault{
				Kind: l.conduct[player].lastKind, State: l.starts.At(l.next.Game/2, nil), Unplayed: true,
				Reason: fmt.Sprintf("retired after %d timeouts or process deaths in a row", referee.RetireAfter),
			}
			return referee.Outcome{Winner: 1 - seat, Fault: fault}, true
		}
	}
	return referee.Outcome{}, false
}

// followConduct keeps each player's run of strikes. A game in which a player
// never had a turn leaves its run as it is.
func (l *Ledger) followConduct(o *referee.Outcome) {
	seated := l.schedule.Seated(l.next)
	for seat, player := range seated {
		forfeited := o.Fault != nil && seat != o.Winner
		hadTurn := o.Length > seat
		if forfeited && !o.Fault.Unplayed {
			l.addForfeit(&l.conduct[player], seated[1-seat], o.Fault)
		} else if hadTurn {
			l.conduct[player].strikes.Add(nil)
		}
	}
}

func (l *Ledger) addForfeit(c *conduct, opponent int, fault *referee.Fault) {
	c.strikes.Add(fault)
	l.anyStrike = l.anyStrike || fault.Strike()
	if c.strikes == referee.RetireAfter {
		c.lastKind = fault.Kind
		c.retired.Store(true)
		l.anyRetired = true
	}
	if !slices.ContainsFunc(c.examples, func(e Example) bool { return e.Fault.Kind == fault.Kind }) {
		c.examples = append(c.examples, Example{l.counted + 1, opponent, fault})
	}
}
