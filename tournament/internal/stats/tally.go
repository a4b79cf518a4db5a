package stats

import (
	"encoding/binary"

	"github.com/nimarena/nimarena/tournament/internal/referee"
)

// A Tally is the score of one pairing. Side 0 is its first player.
type Tally struct {
	All      Counts
	Fresh    Counts // only the first pair on each start
	Unplayed [2]int // by side: games forfeited after it was retired
	Forfeits [2]Forfeits
	repeats  int // games that were the same as the first on their start
	varied   int // games that were not
}

// Counts are wins and pairs.
type Counts struct {
	Wins  [2][2]int // by side, then by that side's seat
	Pairs [3]int    // by side 0's wins in the pair
}

// Forfeits counts a player's forfeits by kind.
type Forfeits struct{ Illegal, Crash, Timeout int }

func (f *Forfeits) add(kind referee.ForfeitKind) {
	switch kind {
	case referee.Illegal:
		f.Illegal++
	case referee.Crash:
		f.Crash++
	case referee.Timeout:
		f.Timeout++
	}
}

// Repeated reports whether the players did nothing but replay their games.
func (t *Tally) Repeated() bool { return t.repeats > 0 && t.varied == 0 }

// Repeats returns how many games were the same as the first on their start.
func (t *Tally) Repeats() int { return t.repeats }

// Evidence returns the games that count as evidence, which repeats do not.
func (t *Tally) Evidence() Counts {
	if t.Repeated() {
		return t.Fresh
	}
	return t.All
}

// Won returns a side's wins from both seats.
func (c Counts) Won(side int) int { return c.Wins[side][0] + c.Wins[side][1] }

// eachNumber visits all that a tally holds, in a fixed order.
func (t *Tally) eachNumber(visit func(*int)) {
	for _, c := range []*Counts{&t.All, &t.Fresh} {
		for side := range 2 {
			visit(&c.Wins[side][0])
			visit(&c.Wins[side][1])
		}
		for wins := range c.Pairs {
			visit(&c.Pairs[wins])
		}
	}

	for side := range 2 {
		visit(&t.Unplayed[side])
		visit(&t.Forfeits[side].Illegal)
		visit(&t.Forfeits[side].Crash)
		visit(&t.Forfeits[side].Timeout)
	}
	visit(&t.repeats)
	visit(&t.varied)
}

// pack appends the tally in about an eighth of its size. The largest round robin has two million.
func (t *Tally) pack(data []byte) []byte {
	t.eachNumber(func(n *int) { data = binary.AppendUvarint(data, uint64(*n)) })
	return data
}

// unpack reads what pack wrote, and returns the rest.
func (t *Tally) unpack(data []byte) []byte {
	t.eachNumber(func(n *int) {
		value, size := binary.Uvarint(data)
		*n = int(value)
		data = data[size:]
	})
	return data
}
