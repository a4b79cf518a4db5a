package judge

import (
	"context"
	"slices"

	"github.com/nimarena/nimarena/tournament/internal/referee"
)

// askRounds asks each position once a round. To the player a round is one game, with a seed of its own.
func (x *exam) askRounds(ctx context.Context) error {
	var early []int
	for _, state := range askedFirst(x.Piles) {
		i := x.positions.find(state)
		if i != unlisted && !slices.Contains(early, i) {
			early = append(early, i)
		}
	}
	for number := range x.rounds() {
		x.ready = false
		r := &round{backwards: number%2 == 1, openings: number == x.Repeats, size: x.positions.len(), early: early}
		if err := x.askRound(ctx, r); err != nil {
			return err
		}
		early = nil
	}
	return nil
}

func (x *exam) rounds() int {
	if x.Openings {
		return x.Repeats + 1
	}
	return x.Repeats
}

// A round steps through the positions. Every other one goes backwards, or a
// player that seeds its dice alike in each game would seem to roll none.
type round struct {
	backwards bool
	openings  bool // the player is prepared anew for each position
	size      int
	early     []int // positions that come before all others
	steps     int
	position  int
}

// next moves on to the next position, and reports whether there is one.
func (r *round) next() bool {
	for r.steps < len(r.early)+r.size {
		r.steps++
		if r.steps <= len(r.early) {
			r.position = r.early[r.steps-1]
			return true
		}
		r.position = r.steps - 1 - len(r.early)
		if r.backwards {
			r.position = r.size - 1 - r.position
		}
		if !slices.Contains(r.early, r.position) {
			return true
		}
	}
	return false
}

func (x *exam) askRound(ctx context.Context, r *round) error {
	var wasUsed bool
	job := func(w *referee.Watch) *referee.Fault {
		for !x.stopped && r.next() {
			x.owed = max(x.owed-1, 0)
			x.positions.at(r.position, x.state)
			if !x.worthAsking(r.position) {
				continue
			}
			wasUsed = x.used
			a := x.ask(w, r.openings)
			if !x.ready {
				return a.fault
			}
			x.enterAsked(r.position, a)
		}
		return nil
	}
	for {
		fault, err := referee.Guard(ctx, x.limits, job)
		switch {
		case fault == nil:
			return err
		case x.ready:
			x.enterAsked(r.position, answer{fault: fault})
			continue
		case !wasUsed: // or else it may only be that no game has ended since the last began
			x.enterBetweenGames(fault)
		}
		x.countStrike(&referee.Fault{Kind: fault.Kind, Died: true}) // for the new player
		x.renewPlayer()
		r.steps-- // which is asked the same position
	}
}

// ask asks for a move in x.state. If the player cannot be prepared, x.ready is false afterwards.
func (x *exam) ask(w *referee.Watch, opening bool) answer {
	x.outOfOrder = true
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
