package judge

import (
	"context"
	"math"
)

// A check gets most of its answers "out of order": it asks for a move in one position after
// another, outside any game. That is quick, but it can confuse a player that remembers its moves.
// This file finds out whether the failures that were found in that way also happen in real games.

// unconfirmed returns the numbers of the positions for which isUnconfirmed is true.
func (x *exam) unconfirmed() (positions []int) {
	for i := range x.marks {
		if x.isUnconfirmed(i) {
			positions = append(positions, i)
		}
	}
	return positions
}

// isUnconfirmed reports whether the player failed in position i out of order, but has not failed
// there in the same way in a real game.
func (x *exam) isUnconfirmed(i int) bool {
	onlyOutOfOrder := x.marks[i] &^ x.real.marks[i]
	if onlyOutOfOrder&faulted != 0 {
		return true
	}

	// Real games may miss a rare mistake by luck. If over 1% of the answers are mistakes,
	// and real games have none, then the order of the questions may be the cause.
	mistakesAreCommon := 100*x.mistakes > x.answers
	orderMayBeCause := x.varies && x.real.mistakes == 0 && mistakesAreCommon
	return onlyOutOfOrder&mistaken != 0 && orderMayBeCause
}

// gamesDiffer reports whether the player makes far fewer or far more mistakes in real games than
// it does when the same positions are asked out of order.
func (x *exam) gamesDiffer() bool {
	const deviations = 4 // how many standard deviations count as "far"
	if x.fault != nil {
		return false // The method confirm deals with faults.
	}

	// Count the mistakes of each kind, as if each position had equally many answers of both kinds.
	var inGames, outOfOrder float64
	for i, played := range x.real.scores {
		asked := score{all: x.scores[i].all - played.all, right: x.scores[i].right - played.right}
		weight := float64(min(played.all, asked.all))
		if weight > 0 {
			inGames += weight * played.shareWrong()
			outOfOrder += weight * asked.shareWrong()
		}
	}
	return math.Abs(inGames-outOfOrder) > deviations*math.Sqrt(inGames+outOfOrder)
}

// confirm picks a few of the unconfirmed positions, and plays real games that start from them.
// It reports false if the player gets through many games from one of them without failing there.
func (x *exam) confirm(ctx context.Context) (bool, error) {
	const maxPositions, maxTries = 8, 40
	positions := x.unconfirmed()
	if len(positions) == 0 || x.stopped {
		return true, nil
	}

	x.renewPlayer()
	random := x.seatOpponent(0)
	x.spareMoves.Store(firstGamesMoves / 4)
	maxCost := x.cost() + deathsPerTimeout // One more timeout ends the attempt.

	for n := range maxPositions {
		// The picks are evenly spaced, from the first position to the last.
		i := positions[n*(len(positions)-1)/(maxPositions-1)]
		for tries := 0; x.isUnconfirmed(i) && x.cost() < maxCost; tries++ {
			if tries == maxTries {
				return false, nil
			}
			if err := x.playFrom(ctx, i, random); err != nil {
				return false, err
			}
		}
	}
	return true, nil
}

// A trace records a one-byte hash of each answer in a survey; see [exam.survey].
// In a replay, it compares the answers of a second survey with those hashes instead.
type trace struct {
	bytes   []byte
	ended   bool // whether the recording has stopped
	replay  bool // whether this is a replay, in which bytes has the answers that are still to come
	differs bool // whether an answer in the replay differed from the recorded one
}

// add records an answer, or compares it in a replay. It reports whether the replay is over,
// because an answer differed or because no recorded answer is left.
func (t *trace) add(p pick) (over bool) {
	b := byte(37*p.pile + p.take)
	if !t.replay {
		if !t.ended {
			t.bytes = append(t.bytes, b)
		}
		return false
	}

	if len(t.bytes) > 0 {
		t.differs = t.differs || t.bytes[0] != b
		t.bytes = t.bytes[1:]
	}
	return t.differs || len(t.bytes) == 0
}

// findDependence finds out why the player's answers vary. It repeats the survey with a new player
// and other seeds. If any answer changes, the player is random. Otherwise its answers depend on
// what it was asked before.
func (x *exam) findDependence(ctx context.Context) (Dependence, error) {
	x.renewPlayer()
	again := newExam(x.Config, x.positions, x.seat)
	again.OnFault, again.OnProgress = nil, nil
	again.seed = x.nextSeed()
	again.trace = trace{bytes: x.trace.bytes, replay: true}

	err := again.survey(ctx)
	x.surveys = append(x.surveys, again.table)

	switch {
	case again.trace.differs:
		return Chance, err
	case err != nil:
		return "", err
	}
	return History, nil
}

// playFromEach plays real games that start from each position, until that position has
// Repeats answers. It is for a player whose answers out of order do not count.
func (x *exam) playFromEach(ctx context.Context) error {
	const maxMoves = 100_000
	x.renewPlayer()
	random := x.seatOpponent(0)
	x.spareMoves.Store(maxMoves)
	x.strikeCost = [2]int{}

	// MaxTimeouts applies to lost and to won positions separately, so twice as many are allowed in all.
	hasTimeoutsLeft := func() bool { return x.cost()/deathsPerTimeout/2 < x.MaxTimeouts }

	for round := range x.Repeats {
		for i := x.positions.len() - 1; i >= 0 && hasTimeoutsLeft(); i-- {
			x.remaining = (x.Repeats-1-round)*x.positions.len() + i

			// A player that fails between games forfeits the next one without an answer, so it gets a second try.
			for range 2 {
				x.positions.at(i, x.state)
				if int(x.scores[i].all) > round || !x.worthAsking(i) {
					break
				}
				if err := x.playFrom(ctx, i, random); err != nil {
					return err
				}
			}
		}
	}
	return nil
}
