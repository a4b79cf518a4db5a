package judge

import (
	"context"
	"math"
)

// Asking positions out of order is quick, but no match does that. This file
// finds out whether real games confirm those answers.

// unconfirmed returns the positions with a kind of failure that no real game has shown there.
func (x *exam) unconfirmed() (positions []int) {
	for i := range x.marks {
		if x.isUnconfirmed(i) {
			positions = append(positions, i)
		}
	}
	return positions
}

func (x *exam) isUnconfirmed(i int) bool {
	unseen := x.marks[i] &^ x.real.marks[i]
	// A rare mistake may be bad luck, but common ones that real games never show may be due to the order.
	onlyOutOfOrder := x.varies && x.real.mistakes == 0 && 100*x.mistakes > x.answers
	return unseen&faulted != 0 || (unseen&mistaken != 0 && onlyOutOfOrder)
}

// gamesDiffer reports whether, in the same positions, real games have far fewer or far more mistakes.
func (x *exam) gamesDiffer() bool {
	const deviations = 4
	if x.fault != nil {
		return false // Faults are left to confirm.
	}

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

// confirm reports whether a spread of the unconfirmed failures come again as their positions open real games.
func (x *exam) confirm(ctx context.Context) (bool, error) {
	const maxPositions, maxTries = 8, 40
	positions := x.unconfirmed()
	if len(positions) == 0 || x.stopped {
		return true, nil
	}

	x.renewPlayer()
	random := x.seatOpponent(0)
	x.spareMoves.Store(firstGamesMoves / 4)
	maxCost := x.cost() + deathsPerTimeout

	for n := range maxPositions {
		i := positions[n*(len(positions)-1)/(maxPositions-1)]
		for tries := 0; x.isUnconfirmed(i) && x.cost() < maxCost; tries++ {
			if tries == maxTries {
				return false, nil
			}
			if err := x.open(ctx, i, random); err != nil {
				return false, err
			}
		}
	}
	return true, nil
}

// A trace has a byte for each answer of a survey, so that another survey can be compared with it.
type trace struct {
	bytes   []byte
	ended   bool
	replay  bool // whether bytes has the answers that are still to come
	differs bool
}

// add enters an answer, and reports whether a replay is over.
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

// findDependence puts a new player through the same survey, with other seeds. Only chance can change an answer there.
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

// openEach has each position open real games, until it has as many answers as the rounds would give it.
func (x *exam) openEach(ctx context.Context) error {
	const maxMoves = 100_000
	x.renewPlayer()
	random := x.seatOpponent(0)
	x.spareMoves.Store(maxMoves)
	x.strikeCost = [2]int{}

	for round := range x.Repeats {
		for i := x.positions.len() - 1; i >= 0 && x.cost()/deathsPerTimeout/2 < x.MaxTimeouts; i-- {
			x.remaining = (x.Repeats-1-round)*x.positions.len() + i
			// A failure between two games costs one of them, so there is a second try.
			for range 2 {
				x.positions.at(i, x.state)
				if int(x.scores[i].all) > round || !x.worthAsking(i) {
					break
				}
				if err := x.open(ctx, i, random); err != nil {
					return err
				}
			}
		}
	}
	return nil
}
