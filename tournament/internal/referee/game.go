package referee

import (
	"fmt"

	"github.com/nimarena/nimarena/nim"
)

// Nobody is the winner of a game that a person quit.
const Nobody = -1

// MaxKeptMoves bounds the memory of a game whose moves are kept.
const MaxKeptMoves = 5_000_000

// A Game is a game in progress. Reset reuses it for the next game, without allocating.
type Game struct {
	Rules     nim.Rules
	KeepMoves bool
	OnMove    func(seat int, m nim.Move, state []int) // if set, called after each move

	listeners [2]*Seat // the seats that are to be told the result
	state     []int
	leastTake int // the smallest take; a pile below it has no move
	livePiles int // how many piles have a move
	turn      int // the seat that is being asked
	moves     []nim.Move
	length    int
	hash      uint64 // of the moves so far, to tell whether two games were the same
}

// An Outcome is what the statistics need of a game that has ended.
type Outcome struct {
	Winner    int // a seat, or Nobody
	Length    int
	MovesHash uint64
	Forfeit   *Forfeit   // how the other seat lost, unless by the last move
	Moves     []nim.Move // only if they are kept
}

// Reset starts a game.
func (g *Game) Reset(start []int) {
	g.state = copyInto(g.state, start)
	g.leastTake = g.Rules.NthTake(0)
	live := 0
	for _, size := range start {
		if size >= g.leastTake {
			live++
		}
	}

	g.livePiles = live
	g.listeners = [2]*Seat{}
	g.turn = 0
	g.moves = nil
	g.length = 0
	g.hash = 1
}

// Play prepares both seats and plays to the end, or to a forfeit.
func (g *Game) Play(w *Watch, seats [2]*Seat, seeds [2]uint64) *Forfeit {
	if forfeit := g.prepare(w, &seats, &seeds); forfeit != nil {
		return forfeit
	}

	reportsMoves := g.KeepMoves || g.OnMove != nil
	mover, other := seats[0].player, seats[1].player
	for g.livePiles > 0 {
		m, forfeit := mover.ask(w, g.Rules, g.state)
		if forfeit != nil {
			return forfeit
		}

		g.apply(m)
		if reportsMoves {
			g.report(w, m)
		}
		mover, other = other, mover
	}
	return nil
}

// prepare ends the previous game for both seats before it starts this one for either,
// because one player may have both seats. After a forfeit, g.turn is the seat that failed.
func (g *Game) prepare(w *Watch, seats *[2]*Seat, seeds *[2]uint64) *Forfeit {
	for i, seat := range seats {
		g.turn = i
		if forfeit := seat.finishPreviousGame(w); forfeit != nil {
			return forfeit
		}
	}

	for i, seat := range seats {
		g.turn = i
		if forfeit := seat.announce(w, g.Rules, g.state, seeds[i]); forfeit != nil {
			return forfeit
		}
		if seat.player.listener != nil {
			g.listeners[i] = seat
		}
	}

	g.turn = 0
	return nil
}

func (g *Game) apply(m nim.Move) {
	left := g.state[m.Pile] - m.Take
	g.state[m.Pile] = left
	ranOut := 0 // Which pile runs out is unpredictable, and this form needs no branch.
	if left < g.leastTake {
		ranOut = 1
	}

	g.livePiles -= ranOut
	g.length++
	g.turn ^= 1
	// Multiplying by a large odd number mixes the bits, so that the order of the moves counts.
	g.hash = (g.hash + uint64(m.Pile)<<32 + uint64(m.Take)) * 0x9e3779b97f4a7c15
}

// report keeps a move and passes it to OnMove, if the game is set to do so.
func (g *Game) report(w *Watch, m nim.Move) {
	if g.KeepMoves {
		if len(g.moves) == MaxKeptMoves {
			w.stop(fmt.Errorf("a game has passed %d moves, the most that can be recorded or shown: "+
				"use smaller piles", MaxKeptMoves))
		}
		g.moves = append(g.moves, m)
	}

	if g.OnMove != nil {
		g.OnMove(1-g.turn, m, g.state)
	}
}

// Finish fills in the outcome of a game that has ended, with the forfeit of the
// seat to move if there was one. Returning an Outcome would cost as much as a move.
func (g *Game) Finish(o *Outcome, forfeit *Forfeit) {
	o.Length = g.length
	o.MovesHash = g.hash
	o.Moves = g.moves
	switch {
	case forfeit == nil:
		o.Winner = g.lastMoveWinner()
	case forfeit.Kind == Quit:
		o.Winner = Nobody
	default:
		o.Winner = 1 - g.turn
		o.Forfeit = At(g.state, forfeit)
		g.state = copyInto(nil, g.state) // A built-in player that timed out may still read the old one.
	}

	for i, seat := range &g.listeners {
		if seat != nil && o.Winner != Nobody {
			seat.pending = &result{won: i == o.Winner, state: copyInto(nil, g.state)}
		}
	}
}

func (g *Game) lastMoveWinner() int {
	if g.Rules.Normal {
		return 1 - g.turn
	}
	return g.turn
}

// Seed derives the nth of many unrelated seeds from one, by SplitMix64.
func Seed(seed uint64, n int) uint64 {
	x := seed*0xd1342543de82ef95 + (uint64(n)+1)*0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// SeatSeeds returns the seeds of the two seats in a game of a run.
func SeatSeeds(seed uint64, game int) [2]uint64 {
	return [2]uint64{Seed(seed, 2*game), Seed(seed, 2*game+1)}
}
