package judge

import (
	"context"

	"github.com/nimarena/nimarena/tournament/internal/referee"
)

// askRounds asks each position once a round. To the player a round is one game, with a seed of its own.
func (x *exam) askRounds(ctx context.Context) error {
	for number := range x.rounds() {
		x.ready = false
		if err := x.askRound(ctx, number); err != nil {
			return err
		}
	}
	return nil
}

func (x *exam) rounds() int {
	if x.Openings {
		return x.Repeats + 1
	}
	return x.Repeats
}

// askRound goes backwards in every other round, or a player that seeds its dice alike in each game
// would seem to roll none. In the round for Openings, the player is prepared anew for each position.
func (x *exam) askRound(ctx context.Context, number int) error {
	steps, position := 0, 0
	var wasUsed bool
	job := func(w *referee.Watch) *referee.Fault {
		for !x.stopped && steps < x.positions.len() {
			position = steps
			if number%2 == 1 {
				position = x.positions.len() - 1 - steps
			}
			steps++
			x.owed = max(x.owed-1, 0)
			x.positions.at(position, x.state)
			if !x.worthAsking(position) {
				continue
			}
			wasUsed = x.used
			a := x.ask(w, number == x.Repeats)
			if !x.ready {
				return a.fault
			}
			x.enterAsked(position, a)
		}
		return nil
	}
	for {
		fault, err := referee.Guard(ctx, x.limits, job)
		switch {
		case fault == nil:
			return err
		case x.ready:
			x.enterAsked(position, answer{fault: fault})
			continue
		case !wasUsed: // or else it may only be that no game has ended since the last began
			x.enterBetweenGames(fault)
		}
		x.countStrike(&referee.Fault{Kind: fault.Kind, Died: true}) // for the new player
		x.renewPlayer()
		steps-- // which is asked the same position
	}
}

// ask asks for a move in x.state. If the player cannot be prepared, x.ready is false afterwards.
func (x *exam) ask(w *referee.Watch, opening bool) answer {
	start := x.Piles
	if opening {
		start = x.state
		x.ready = false
	}
	if !x.ready {
		fault := x.seat.Prepare(w, x.Rules, start, x.nextSeed())
		if fault != nil {
			return answer{fault: fault}
		}
		x.ready = true
	}
	m, fault := x.seat.Ask(w, x.Rules, x.state)
	return answer{m, fault}
}

func (x *exam) enterAsked(i int, a answer) {
	x.enter(i, a)
	// After a strike a new player is asked. After output, a new game keeps that from the next fault.
	if a.fault != nil && (a.fault.Strike() || a.fault.Output != "") {
		x.ready = false
	}
}
