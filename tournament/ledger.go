package tournament

import (
	"fmt"
	"math"
	"slices"
	"sync/atomic"

	"github.com/nimarena/nimarena/tournament/internal/referee"
	"github.com/nimarena/nimarena/tournament/internal/stats"
)

// A ledger counts outcomes in schedule order, in memory that does not grow with their number.
type ledger struct {
	event      *Event
	counted    int
	at         slot // of the next game
	tallies    []tally
	conduct    []conduct
	anyForfeit bool
	anyRetired bool
	lengths    histogram
	abandoned  int
	decided    bool // by the SPRT

	firstOfPair int      // which side won the first game of the open pair, or Nobody
	prints      []uint64 // of the current pairing's first game on each start and seating; 0 if none
}

// A tally is the score of one pairing.
type tally struct {
	all      counts
	fresh    counts // only the first pair on each start
	forfeits [2]Forfeits
	repeats  bool // a game was the same as the first on its start
	varied   bool // a game was not
}

// counts are by side: 0 for the pairing's first player, 1 for the other.
type counts struct {
	wins  [2][2]int // by side, then by that side's seat
	pairs [3]int    // by side 0's wins in the pair
}

// repeated reports whether the players did nothing but replay their games.
func (t *tally) repeated() bool { return t.repeats && !t.varied }

// evidence returns the games that tell something.
func (t *tally) evidence() counts {
	if t.repeated() {
		return t.fresh
	}
	return t.all
}

func (c counts) won(side int) int { return c.wins[side][0] + c.wins[side][1] }

// conduct follows one player's forfeits.
type conduct struct {
	strikes  int
	last     ForfeitKind // of the latest strike
	retired  atomic.Bool // workers read it
	unplayed int
	examples []ForfeitExample
}

func newLedger(e *Event) ledger {
	return ledger{
		event:   e,
		tallies: make([]tally, len(e.schedule.pairings)),
		conduct: make([]conduct, len(e.setup.Players)),
		prints:  make([]uint64, min(2*e.deck.size(), e.setup.Games)),
	}
}

func (l *ledger) finished() bool { return l.decided || l.at.pairing == len(l.tallies) }

// unplayed returns the outcome of the next game if a retired player is in it.
// Of two retired players, the one in the first seat forfeits.
func (l *ledger) unplayed() (outcome, bool) {
	for seat, p := range l.event.schedule.seated(l.at) {
		if c := &l.conduct[p]; c.retired.Load() {
			return outcome{winner: 1 - seat, forfeit: &Forfeit{
				Kind: c.last, State: l.event.deck.start(l.at.game/2, nil), Unplayed: true,
				Reason: fmt.Sprintf("retired after %d timeouts or process deaths in a row", referee.RetireAfter),
			}}, true
		}
	}
	return outcome{}, false
}

func (l *ledger) add(o *outcome) {
	t, swap := &l.tallies[l.at.pairing], l.at.game&1
	pair := l.at.game / 2
	first := l.event.deck.first(pair)
	side := Nobody
	if o.winner == Nobody {
		l.abandoned++
	} else {
		side = o.winner ^ swap
		l.score(&t.all, side, o.winner)
		if first == pair {
			l.score(&t.fresh, side, o.winner)
		}
		if o.forfeit == nil {
			l.lengths.add(o.length)
		} else {
			t.forfeits[1-side].add(o.forfeit.Kind)
		}
		if l.anyForfeit = l.anyForfeit || o.forfeit != nil; l.anyForfeit {
			l.follow(o)
		}
		l.compare(t, 2*first+swap, o)
	}
	l.firstOfPair = side

	if test := l.event.setup.SPRT; test != nil && swap == 1 {
		l.decided = math.Abs(stats.LLR(t.evidence().pairs, test.Elo0, test.Elo1)) >= stats.SPRTBound
	}
	l.counted++
	if l.at.game++; l.at.game == l.event.schedule.games {
		l.at = slot{pairing: l.at.pairing + 1}
		clear(l.prints)
	}
}

func (l *ledger) score(c *counts, side, seat int) {
	c.wins[side][seat]++
	if l.at.game&1 == 1 && l.firstOfPair != Nobody {
		c.pairs[2-side-l.firstOfPair]++
	}
}

// compare holds a game against the first with its start and seating. Timeouts
// and deaths come from outside the players' choices, and are left out.
func (l *ledger) compare(t *tally, first int, o *outcome) {
	if t.varied || first >= len(l.prints) || o.forfeit.strike() || o.forfeit != nil && o.forfeit.Unplayed {
		return
	}
	switch hash := o.print | 1; l.prints[first] {
	case 0:
		l.prints[first] = hash
	case hash:
		t.repeats = true
	default:
		t.varied = true
	}
}

// follow keeps each player's run of strikes. A game in which a player never
// had a turn leaves its run as it is.
func (l *ledger) follow(o *outcome) {
	seated := l.event.schedule.seated(l.at)
	for seat, p := range seated {
		c, f := &l.conduct[p], o.forfeit
		switch {
		case f == nil || seat == o.winner:
			if o.length > seat {
				c.strikes = 0
			}
			continue
		case f.Unplayed:
			c.unplayed++
			continue
		case !f.strike():
			c.strikes = 0
		default:
			if c.strikes, c.last = c.strikes+1, f.Kind; c.strikes == referee.RetireAfter {
				c.retired.Store(true)
				l.anyRetired = true
			}
		}
		if !slices.ContainsFunc(c.examples, func(x ForfeitExample) bool { return x.Kind == f.Kind }) {
			c.examples = append(c.examples, ForfeitExample{l.counted + 1, l.event.setup.Players[seated[1-seat]].Name, *f})
		}
	}
}
