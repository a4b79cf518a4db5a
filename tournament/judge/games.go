package judge

import (
	"context"
	"sync/atomic"

	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/tournament/internal/referee"
)

const (
	firstGames      = 200
	firstGamesMoves = 1500 // of the opponents, in all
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
	for n := 0; n < firstGames && x.cost() < deathsPerTimeout && !x.stopped; n++ {
		against := random
		if n/2%10 == 1 {
			against = perfect
		}
		_, err := x.play(limited, x.Piles, n%2, against)
		if limited.Err() != nil {
			return ctx.Err()
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// open plays a real game in which the player's first move is in position i.
func (x *exam) open(ctx context.Context, i int, against *referee.Seat) error {
	start := make([]int, len(x.Piles))
	x.positions.at(i, start)
	_, err := x.play(ctx, start, 0, against)
	return err
}

// play referees one real game, with the player in that seat, and enters its answers.
func (x *exam) play(ctx context.Context, start []int, seat int, against *referee.Seat) (won bool, err error) {
	const leastMoves = 2
	x.spareMoves.Store(max(x.spareMoves.Load(), leastMoves))
	var seats [2]*referee.Seat
	var seeds [2]uint64
	seats[seat], seeds[seat] = x.seat, x.nextSeed()
	seats[1-seat], seeds[1-seat] = against, referee.Seed(x.Seed, -1-x.games)

	g := referee.Game{Rules: x.Rules, OnMove: func(mover int, m nim.Move, after []int) {
		if mover == seat {
			copy(x.state, after)
			x.state[m.Pile] += m.Take
			x.enterReal(answer{move: m})
		}
	}}
	g.Reset(start)
	fault, err := referee.Guard(ctx, x.limits, func(w *referee.Watch) *referee.Fault { return g.Play(w, seats, seeds) })
	if err != nil {
		return false, err
	}
	if fault != nil && fault.Kind == referee.Quit {
		fault.Kind = referee.Illegal
	}
	var o referee.Outcome
	g.Finish(&o, fault)
	x.games++
	if fault != nil && o.Winner != seat {
		x.enterForfeit(fault)
	}
	return o.Winner == seat, nil
}

func (x *exam) enterForfeit(fault *referee.Fault) {
	x.forfeits++
	copy(x.state, fault.State)
	if x.seat.Ready() {
		x.enterReal(answer{fault: fault})
		return
	}
	x.enterBetweenGames(fault)
	if fault.Strike() {
		x.countStrike(fault)
	}
}

func (x *exam) enterReal(a answer) {
	i := x.positions.find(x.state)
	if x.table != x.real {
		x.real.add(i, x.state, a)
	}
	x.enter(i, a)
}
