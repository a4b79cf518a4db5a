package stats

import (
	"iter"

	"github.com/nimarena/nimarena/tournament/internal/referee"
	"github.com/nimarena/nimarena/tournament/internal/schedule"
)

// A Scoreboard counts outcomes in schedule order, and retires players. Its memory does not grow
// with the number of games. Only Retired may be called while it is being added to.
type Scoreboard struct {
	schedule *schedule.Schedule
	starts   *schedule.Starts
	decided  func(pairs [3]int) bool

	counted   int
	abandoned int
	stopped   bool          // whether decided has ended the event early
	next      schedule.Slot // the place of the next game
	finished  []byte        // the packed tallies of the pairings before it
	current   Tally
	lengths   histogram

	conduct    []conduct
	anyForfeit bool
	anyStrike  bool
	anyRetired bool

	lastWinner int      // the side that won the previous game, or Nobody
	hashes     []uint64 // the hash of this pairing's first game on each start and seating; 0 if none
}

// New returns an empty scoreboard. If decided is not nil, it is asked after each pair whether to stop early.
func New(s *schedule.Schedule, starts *schedule.Starts, players int, decided func(pairs [3]int) bool) *Scoreboard {
	return &Scoreboard{
		schedule: s, starts: starts, decided: decided,
		conduct: make([]conduct, players),
		hashes:  make([]uint64, min(2*starts.Len(), s.Games())),
	}
}

// Counted returns how many games are counted.
func (b *Scoreboard) Counted() int { return b.counted }

// Abandoned returns how many of them a person quit.
func (b *Scoreboard) Abandoned() int { return b.abandoned }

// Next returns the place of the next game.
func (b *Scoreboard) Next() schedule.Slot { return b.next }

// Finished reports whether no game is left to count.
func (b *Scoreboard) Finished() bool { return b.stopped || b.next.Pairing == b.schedule.Pairings() }

// Tallies yields every pairing's players and tally, in schedule order.
func (b *Scoreboard) Tallies() iter.Seq2[[2]int, *Tally] {
	return func(yield func([2]int, *Tally) bool) {
		var t Tally
		packed := b.finished
		for i := range b.schedule.Pairings() {
			switch {
			case i < b.next.Pairing:
				packed = t.unpack(packed)
			case i == b.next.Pairing:
				t = b.current
			default:
				t = Tally{}
			}

			if !yield(b.schedule.Pairing(i), &t) {
				return
			}
		}
	}
}

// Add counts the next game. If a player in it is retired, it first replaces
// the outcome, since a worker that ran ahead may have played the game.
func (b *Scoreboard) Add(o *referee.Outcome) {
	if b.anyRetired {
		if due, unplayed := b.Unplayed(); unplayed {
			*o = due
		}
	}

	if o.Winner == referee.Nobody {
		b.abandoned++
		b.lastWinner = referee.Nobody
	} else {
		b.score(o)
	}

	b.counted++
	b.next.Game++
	if b.decided != nil && b.next.Game%2 == 0 {
		b.stopped = b.decided(b.current.Evidence().Pairs)
	}

	if b.next.Game == b.schedule.Games() {
		b.finished = b.current.pack(b.finished)
		b.current = Tally{}
		b.next = schedule.Slot{Pairing: b.next.Pairing + 1}
		clear(b.hashes)
	}
}

// score counts a game that somebody won.
func (b *Scoreboard) score(o *referee.Outcome) {
	pair, swapped := b.next.Game>>1, b.next.Game&1
	first := b.starts.First(pair)
	side := o.Winner ^ swapped
	b.addWin(&b.current.All, side, o.Winner)
	if first == pair {
		b.addWin(&b.current.Fresh, side, o.Winner)
	}

	b.lastWinner = side

	if o.Forfeit == nil {
		b.lengths.add(o.Length)
	} else {
		b.anyForfeit = true
		b.current.Forfeits[1-side].add(o.Forfeit.Kind)
		if o.Forfeit.Unplayed {
			b.current.Unplayed[1-side]++
		}
	}

	if b.anyForfeit {
		b.followConduct(o)
	}
	if b.current.varied == 0 {
		b.compare(2*first+swapped, o)
	}
}

// addWin also counts the pair, if this game is its second.
func (b *Scoreboard) addWin(c *Counts, side, seat int) {
	c.Wins[side][seat]++
	if b.next.Game&1 == 1 && b.lastWinner != referee.Nobody {
		c.Pairs[2-side-b.lastWinner]++
	}
}

// compare compares a game with the first that had its start and seating. Timeouts
// and deaths come from outside the players' choices, and are left out.
func (b *Scoreboard) compare(first int, o *referee.Outcome) {
	leftOut := referee.IsStrike(o.Forfeit) || o.Forfeit != nil && o.Forfeit.Unplayed
	if first >= len(b.hashes) || leftOut {
		return
	}

	hash := o.MovesHash | 1
	switch b.hashes[first] {
	case 0:
		b.hashes[first] = hash
	case hash:
		// A game that ends before its first move does not show that the players repeat their moves.
		if o.Length > 0 {
			b.current.repeats++
		}
	default:
		b.current.varied++
	}
}
