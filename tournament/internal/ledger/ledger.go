// Package ledger counts the outcomes of an event's games in schedule order,
// and retires players. Its memory does not grow with the number of games.
package ledger

import (
	"iter"

	"github.com/nimarena/nimarena/tournament/internal/referee"
	"github.com/nimarena/nimarena/tournament/internal/schedule"
)

// A Ledger holds the counts so far. Only Retired may be called while it is being added to.
type Ledger struct {
	schedule *schedule.Schedule
	starts   *schedule.Starts
	decided  func(pairs [3]int) bool

	counted   int
	abandoned int
	stopped   bool          // decided said so
	next      schedule.Slot // of the next game
	finished  []byte        // the packed tallies of the pairings before it
	current   Tally
	lengths   histogram

	conduct    []conduct
	anyForfeit bool
	anyStrike  bool
	anyRetired bool

	lastWinner int      // the side that won the previous game, or Nobody
	hashes     []uint64 // of this pairing's first game on each start and seating; 0 if none
}

// New returns an empty ledger. If decided is not nil, it is asked after each pair whether to stop early.
func New(s *schedule.Schedule, starts *schedule.Starts, players int, decided func(pairs [3]int) bool) *Ledger {
	return &Ledger{
		schedule: s, starts: starts, decided: decided,
		conduct: make([]conduct, players),
		hashes:  make([]uint64, min(2*starts.Len(), s.Games())),
	}
}

// Counted returns how many games are counted.
func (l *Ledger) Counted() int { return l.counted }

// Abandoned returns how many of them a person quit.
func (l *Ledger) Abandoned() int { return l.abandoned }

// Next returns the place of the next game.
func (l *Ledger) Next() schedule.Slot { return l.next }

// Finished reports whether no game is left to count.
func (l *Ledger) Finished() bool { return l.stopped || l.next.Pairing == l.schedule.Pairings() }

// Tallies yields every pairing's players and tally, in schedule order.
func (l *Ledger) Tallies() iter.Seq2[[2]int, *Tally] {
	return func(yield func([2]int, *Tally) bool) {
		var t Tally
		packed := l.finished
		for i := range l.schedule.Pairings() {
			switch {
			case i < l.next.Pairing:
				packed = t.unpack(packed)
			case i == l.next.Pairing:
				t = l.current
			default:
				t = Tally{}
			}
			if !yield(l.schedule.Pairing(i), &t) {
				return
			}
		}
	}
}

// Add counts the next game. If a player in it is retired, it first replaces
// the outcome, since a worker that ran ahead may have played the game.
func (l *Ledger) Add(o *referee.Outcome) {
	if l.anyRetired {
		due, unplayed := l.Unplayed()
		if unplayed {
			*o = due
		}
	}
	if o.Winner == referee.Nobody {
		l.abandoned++
		l.lastWinner = referee.Nobody
	} else {
		l.score(o)
	}

	l.counted++
	l.next.Game++
	if l.decided != nil && l.next.Game%2 == 0 {
		l.stopped = l.decided(l.current.Evidence().Pairs)
	}
	if l.next.Game == l.schedule.Games() {
		l.finished = l.current.pack(l.finished)
		l.current = Tally{}
		l.next = schedule.Slot{Pairing: l.next.Pairing + 1}
		clear(l.hashes)
	}
}

func (l *Ledger) score(o *referee.Outcome) {
	pair, swapped := l.next.Game>>1, l.next.Game&1
	first := l.starts.First(pair)
	side := o.Winner ^ swapped
	l.addWin(&l.current.All, side, o.Winner)
	if first == pair {
		l.addWin(&l.current.Fresh, side, o.Winner)
	}
	l.lastWinner = side

	if o.Fault == nil {
		l.lengths.add(o.Length)
	} else {
		l.anyForfeit = true
		l.current.Forfeits[1-side].add(o.Fault.Kind)
		if o.Fault.Unplayed {
			l.current.Unplayed[1-side]++
		}
	}
	if l.anyForfeit {
		l.followConduct(o)
	}
	if l.current.varied == 0 {
		l.compare(2*first+swapped, o)
	}
}

func (l *Ledger) addWin(c *Counts, side, seat int) {
	c.Wins[side][seat]++
	if l.next.Game&1 == 1 && l.lastWinner != referee.Nobody {
		c.Pairs[2-side-l.lastWinner]++
	}
}

// compare holds a game against the first with its start and seating. Timeouts
// and deaths come from outside the players' choices, and are left out.
func (l *Ledger) compare(first int, o *referee.Outcome) {
	if first >= len(l.hashes) || o.Fault != nil && (o.Fault.Strike() || o.Fault.Unplayed) {
		return
	}
	hash := o.MovesHash | 1
	switch l.hashes[first] {
	case 0:
		l.hashes[first] = hash
	case hash:
		l.current.repeats++
	default:
		l.current.varied++
	}
}
