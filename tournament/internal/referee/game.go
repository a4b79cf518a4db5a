package referee

import (
	"github.com/nimarena/nimarena/nim"
)

// A Game is a game in progress. One value serves for many, without allocating.
type Game struct {
	Rules  nim.Rules
	Keep   bool                                    // collect Moves
	OnMove func(seat int, m nim.Move, state []int) // if set, called after each move

	State  []int
	Moves  []nim.Move
	Length int
	Print  uint64 // a hash of the moves
	Turn   int    // the seat that is being asked
	sticks int64
}

// Reset starts a game.
func (g *Game) Reset(start []int) {
	g.State, g.Moves = refill(g.State, start), nil
	g.Length, g.Print, g.Turn, g.sticks = 0, 1, 0, 0
	for _, size := range start {
		g.sticks += int64(size)
	}
}

// Play prepares both seats and plays to the end, or to a fault of seat g.Turn.
func (g *Game) Play(w *Watch, seats [2]*Seat, seeds [2]uint64) *Fault {
	for i, seat := range seats {
		g.Turn = i
		if fault := seat.Prepare(w, g.Rules, g.State, seeds[i]); fault != nil {
			return fault
		}
	}
	mover, other := seats[0].occupant, seats[1].occupant
	mover.view, other.view = refill(mover.view, g.State), refill(other.view, g.State)
	for g.Turn = 0; !g.Over(); mover, other = other, mover {
		m, fault := mover.ask(w, g.Rules, g.State)
		if fault != nil {
			return fault
		}
		g.make(m)
		mover.view[m.Pile] -= m.Take
		other.view[m.Pile] -= m.Take
		if g.OnMove != nil {
			g.OnMove(1-g.Turn, m, g.State)
		}
	}
	return nil
}

// Replay checks and makes a move that was recorded.
func (g *Game) Replay(m nim.Move) error {
	err := g.Rules.CheckMove(g.State, m)
	if err == nil {
		g.make(m)
	}
	return err
}

func (g *Game) make(m nim.Move) {
	g.State[m.Pile] -= m.Take
	g.sticks -= int64(m.Take)
	g.Length++
	g.Turn ^= 1
	g.Print = (g.Print + uint64(m.Pile)<<32 + uint64(m.Take)) * 0x9e3779b97f4a7c15
	if g.Keep {
		g.Moves = append(g.Moves, m)
	}
}

// Over reports whether the last stick is taken.
func (g *Game) Over() bool { return g.sticks == 0 }

// Winner returns the seat that won a game that is over.
func (g *Game) Winner() int {
	if g.Rules.Normal {
		return 1 - g.Turn
	}
	return g.Turn
}

// Seed derives the nth of many unrelated seeds from one, by SplitMix64.
func Seed(seed uint64, n int) uint64 {
	x := seed*0xd1342543de82ef95 + (uint64(n)+1)*0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
