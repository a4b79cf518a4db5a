package judge

import (
	"context"

	"github.com/nimarena/nimarena/tournament/internal/referee"
)

// A round asks for a move in each position once. To the player it is one game, with a seed of its own.
type round struct {
	*exam

	// Every other round goes backwards. Otherwise a random player that
	// seeds its generator alike in each game would seem not to vary.
	backwards bool
	// In the round for Config.Openings, each position is the start of a game of its own.
	openings bool

	done      int  // how many positions are finished
	wasPlayed bool // whether the player had already played when the current position was put to it
}

// rounds returns how many rounds there are.
func (x *exam) rounds() int {
	if x.Openings {
		return x.Repeats + 1
	}
	return x.Repeats
}

// askRounds asks every position once in each round.
func (x *exam) askRounds(ctx context.Context) error {
	for number := range x.rounds() {
		x.ready = false
		r := round{exam: x, backwards: number%2 == 1, openings: number == x.Repeats}
		if err := r.run(ctx); err != nil {
			return err
		}
	}
	return nil
}

// run guards the asking. A panic or a timeout ends the guarded job, so run
// enters that failure and starts the job again where it was.
func (r *round) run(ctx context.Context) error {
	for {
		fault, err := referee.Guard(ctx, r.limits, r.askRemaining)
		switch {
		case fault == nil:
			return err
		case r.ready: // The player failed in its move, so that is its answer.
			r.enterAnswer(answer{fault: fault})
		default: // The player could not be prepared, so the position is still to be asked.
			r.replacePlayer(fault)
		}
	}
}

// askRemaining asks the positions that are not finished. It returns a fault only if the player cannot be prepared.
func (r *round) askRemaining(w *referee.Watch) *referee.Forfeit {
	for r.done < r.positions.len() && !r.stopped {
		r.positions.at(r.position(), r.state)
		if !r.worthAsking(r.position()) {
			r.advance()
			continue
		}

		r.wasPlayed = r.used
		a := r.ask(w, r.openings)
		if !r.ready {
			return a.fault
		}
		r.enterAnswer(a)
	}
	return nil
}

// position returns the number of the current position.
func (r *round) position() int {
	if r.backwards {
		return r.positions.len() - 1 - r.done
	}
	return r.done
}

func (r *round) advance() {
	r.done++
	r.remaining = max(r.remaining-1, 0)
}

// enterAnswer finishes the current position.
func (r *round) enterAnswer(a answer) {
	position := r.position()
	r.advance()
	r.enter(position, a)

	// After a strike a new player is asked. After output, a new game keeps that output from the next fault.
	if referee.IsStrike(a.fault) || a.fault != nil && a.fault.Output != "" {
		r.ready = false
	}
}

// replacePlayer handles a player that could not be prepared. Each replacement
// is charged to the position, so the exam gives up on a player that never gets ready.
func (r *round) replacePlayer(fault *referee.Forfeit) {
	// A player that has played may only object that its previous game never ended, which no match would do to it.
	if !r.wasPlayed {
		r.enterBetweenGames(fault)
	}

	r.chargeRestart(fault)
	r.renewPlayer()
}

// ask asks for a move in x.state. If the player cannot be prepared, x.ready is false afterwards.
func (x *exam) ask(w *referee.Watch, opening bool) answer {
	start := x.Piles
	if opening {
		start = x.state
		x.ready = false
	}

	if !x.ready {
		if fault := x.seat.Prepare(w, x.Rules, start, x.nextSeed()); fault != nil {
			return answer{fault: fault}
		}
		x.ready = true
	}

	m, fault := x.seat.Ask(w, x.Rules, x.state)
	return answer{m, fault}
}
