package judge

import (
	"context"
	"slices"
	"sync/atomic"

	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/tournament/internal/referee"
)

const (
	firstGames      = 200
	firstGamesMoves = 1500 // how many moves the opponents may make in all
)

// An opponent resigns when the moves that the exam can spare are used up, which keeps long games short.
type opponent struct {
	players.NimPlayer
	spareMoves *atomic.Int64
}

func (o opponent) Move(state []int) []int {
	if o.spareMoves.Add(-1) < 0 {
		return nil
	}
	return o.NimPlayer.Move(state)
}

// seatOpponent seats a player that is perfect with the chance skill, and otherwise moves at random.
func (x *exam) seatOpponent(skill float64) *referee.Seat {
	return referee.NewSeat(func() players.NimPlayer {
		return opponent{players.NewFallibleGenius(skill, 0), &x.spareMoves}
	})
}

// playFirstGames plays from the full piles, until a timeout or for an eighth of the time limit.
// A few games are against perfect play, so that even a perfect player loses some.
func (x *exam) playFirstGames(ctx context.Context) error {
	limited, cancel := within(ctx, x.TimeLimit/8)
	defer cancel()
	random, perfect := x.seatOpponent(0), x.seatOpponent(1)
	x.spareMoves.Store(firstGamesMoves)

	err := x.play(limited, x.Piles, &series{}, func(played int) *referee.Seat {
		switch {
		case played == firstGames || x.cost() >= deathsPerTimeout || x.stopped:
			return nil
		case played/2%10 == 1:
			return perfect
		}
		return random
	})

	if limited.Err() != nil {
		return ctx.Err()
	}
	return err
}

// playFrom plays a real game in which the player's first move is in position i.
func (x *exam) playFrom(ctx context.Context, i int, against *referee.Seat) error {
	start := make([]int, len(x.Piles))
	x.positions.at(i, start)
	return x.play(ctx, start, &series{}, func(played int) *referee.Seat {
		if played > 0 {
			return nil
		}
		return against
	})
}

// A series counts games from one start. The player moves first in the first, and then the seats alternate.
type series struct {
	played int
	wins   [2]int // by seat
}

// play referees real games, and enters the player's answers, for as long as next returns an opponent.
func (x *exam) play(ctx context.Context, start []int, s *series, next func(played int) *referee.Seat) error {
	g := referee.Game{Rules: x.Rules, OnMove: func(mover int, m nim.Move, after []int) {
		if mover == s.played%2 {
			copy(x.state, after)
			x.state[m.Pile] += m.Take
			x.enterReal(answer{move: m})
		}
	}}

	job := func(w *referee.Watch) *referee.Forfeit {
		for against := next(s.played); against != nil; against = next(s.played) {
			const leastMoves = 2
			x.spareMoves.Store(max(x.spareMoves.Load(), leastMoves))
			own := s.played % 2
			var seats [2]*referee.Seat
			var seeds [2]uint64
			seats[own], seeds[own] = x.seat, x.nextSeed()
			seats[1-own], seeds[1-own] = against, referee.Seed(x.Seed, -1-x.games)
			g.Reset(start)
			x.finish(&g, s, g.Play(w, seats, seeds))
		}
		return nil
	}

	earlier := x.forfeits
	for {
		fault, err := referee.Guard(ctx, x.limits, job)
		if fault == nil {
			x.failsFromPiles = x.failsFromPiles || x.forfeits > earlier && slices.Equal(start, x.Piles)
			return err
		}
		x.finish(&g, s, fault)
	}
}

// finish counts a game that has ended, by a fault if that is not nil.
func (x *exam) finish(g *referee.Game, s *series, fault *referee.Forfeit) {
	if fault != nil && fault.Kind == referee.Quit {
		fault.Kind = referee.Illegal
	}

	var o referee.Outcome
	g.Finish(&o, fault)
	if o.Winner == s.played%2 {
		s.wins[o.Winner]++
	} else if fault != nil {
		x.enterForfeit(o.Forfeit.State, fault)
	}
	s.played++
	x.games++
}

// enterForfeit counts a real game that the player forfeited, in a move or as it got ready.
func (x *exam) enterForfeit(state []int, fault *referee.Forfeit) {
	x.forfeits++
	copy(x.state, state)
	if x.seat.Ready() {
		x.announce(x.state, fault)
		x.enterReal(answer{fault: fault})
		return
	}

	x.enterBetweenGames(fault)
	if referee.IsStrike(fault) {
		x.countStrike(fault)
	}
}

// enterReal counts an answer from a real game.
func (x *exam) enterReal(a answer) {
	i := x.positions.find(x.state)
	if x.table != x.real {
		x.real.add(i, x.state, a)
	}
	x.enter(i, a)
}
