package stats

import (
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/nimarena/nimarena/tournament/internal/referee"
)

// conduct follows one player's forfeits.
type conduct struct {
	strikes  referee.Strikes
	lastKind referee.ForfeitKind // the kind of the strike that retired it
	retired  atomic.Bool         // atomic, because workers read it
	examples []Example
}

// An Example is a player's first forfeit of its kind.
type Example struct {
	Game     int // from 1
	Opponent int
	Forfeit  *referee.Forfeit
}

// Retired reports whether a player is retired. Any goroutine may call it.
func (b *Scoreboard) Retired(player int) bool { return b.conduct[player].retired.Load() }

// AnyStrike reports whether a game was lost by a timeout or a death, which need not happen again.
func (b *Scoreboard) AnyStrike() bool { return b.anyStrike }

// Examples returns a player's first forfeit of each kind.
func (b *Scoreboard) Examples(player int) []Example { return b.conduct[player].examples }

// Unplayed returns the outcome of the next game if a retired player is in it.
// Of two retired players, the one in the first seat forfeits.
func (b *Scoreboard) Unplayed() (referee.Outcome, bool) {
	for seat, player := range b.schedule.Seated(b.next) {
		if b.Retired(player) {
			forfeit := &referee.Forfeit{
				Kind: b.conduct[player].lastKind, State: b.starts.At(b.next.Game/2, nil), Unplayed: true,
				Reason: fmt.Sprintf("the player had run out of time or died in %d games in a row", referee.RetireAfter),
			}
			return referee.Outcome{Winner: 1 - seat, Forfeit: forfeit}, true
		}
	}
	return referee.Outcome{}, false
}

// followConduct keeps each player's run of strikes. A game in which a player
// never had a turn leaves its run as it is.
func (b *Scoreboard) followConduct(o *referee.Outcome) {
	seated := b.schedule.Seated(b.next)
	for seat, player := range seated {
		forfeited := o.Forfeit != nil && seat != o.Winner
		hadTurn := o.Length > seat
		if forfeited && !o.Forfeit.Unplayed {
			b.addForfeit(&b.conduct[player], seated[1-seat], o.Forfeit)
		} else if hadTurn {
			b.conduct[player].strikes.Add(nil)
		}
	}
}

func (b *Scoreboard) addForfeit(c *conduct, opponent int, forfeit *referee.Forfeit) {
	c.strikes.Add(forfeit)
	b.anyStrike = b.anyStrike || referee.IsStrike(forfeit)
	if c.strikes == referee.RetireAfter {
		c.lastKind = forfeit.Kind
		c.retired.Store(true)
		b.anyRetired = true
	}

	if !slices.ContainsFunc(c.examples, func(e Example) bool { return e.Forfeit.Kind == forfeit.Kind }) {
		c.examples = append(c.examples, Example{b.counted + 1, opponent, forfeit})
	}
}
