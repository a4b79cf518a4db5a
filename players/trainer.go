package players

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/nimarena/nimarena/nim"
)

// These limit a board to what a table can learn in seconds.
const (
	learnablePositions = 20_000
	learnableSticks    = 500
)

// A Trainer teaches a [Model] by tabular reinforcement learning from
// self-play. The only reward is the result of a game. Three things make it
// learn fast: positions that differ in pile order share an entry, games start
// all over the board, and values are backed up from a game's end to its start,
// so that one game can carry its result all the way.
type Trainer struct {
	model  *Model
	starts []shape // every position on the board, shuffled
	rng    *rand.Rand
}

// NewTrainer returns a Trainer for the positions within piles. It refuses a
// board with more than 500 sticks or 20,000 positions, pile order ignored.
func NewTrainer(rules nim.Rules, piles []int, seed uint64) (*Trainer, error) {
	if err := rules.ValidateStart(piles); err != nil {
		return nil, err
	}

	board := shape(nil).of(rules, piles)
	if err := learnable(board); err != nil {
		return nil, err
	}

	t := &Trainer{model: newModel(rules, piles), rng: rand.New(rand.NewPCG(seed, 0))}
	t.addStarts(nil, board.piles())
	t.rng.Shuffle(len(t.starts), func(i, j int) { t.starts[i], t.starts[j] = t.starts[j], t.starts[i] })
	return t, nil
}

func learnable(board shape) error {
	sticks := 0
	for _, size := range board.piles() {
		sticks += min(size, learnableSticks+1)
	}

	if sticks > learnableSticks || board.positions(learnablePositions) > learnablePositions {
		return fmt.Errorf("the board is too large to learn: the most is %d sticks and %d positions (pile order "+
			"ignored); use smaller piles",
			learnableSticks, learnablePositions)
	}
	return nil
}

// addStarts adds every position that continues state with piles no larger than
// its last and within room.
func (t *Trainer) addStarts(state, room []int) {
	if len(room) == 0 {
		return
	}

	most := room[0]
	if len(state) > 0 {
		most = min(most, state[len(state)-1])
	}

	for size := t.model.rules.NthTake(0); size <= most; size++ {
		next := append(slices.Clip(state), size)
		t.starts = append(t.starts, shape(nil).of(t.model.rules, next))
		t.addStarts(next, room[1:])
	}
}

// Train plays that many more games.
func (t *Trainer) Train(games int) {
	for range games {
		t.playFrom(t.starts[t.model.games%len(t.starts)])
	}
}

// Model returns a copy of what has been learned so far.
func (t *Trainer) Model() *Model {
	m := *t.model
	m.values = maps.Clone(m.values)
	return &m
}

// playFrom plays one game against itself and learns from it, last move first.
func (t *Trainer) playFrom(s shape) {
	var game []shape
	for ; len(s) > 0; s = t.explore(s) {
		game = append(game, s)
	}
	for _, s := range slices.Backward(game) {
		t.backUp(s)
	}
	t.model.games++
}

// explore makes a random move, to a position of unknown value if there is one.
func (t *Trainer) explore(s shape) shape {
	var all, fresh []shape
	for size, take := range s.moves(t.model.rules) {
		next := s.after(t.model.rules, size, take)
		all = append(all, next)
		if t.model.value(next) == unknown {
			fresh = append(fresh, next)
		}
	}

	if len(fresh) > 0 {
		all = fresh
	}
	return all[t.rng.IntN(len(all))]
}

// backUp is the learning rule, V(s) ← max over moves of −V(next). Nim has no
// luck to average out, so the learning rate is 1.
func (t *Trainer) backUp(s shape) {
	if t.model.value(s) != unknown {
		return
	}

	best := int8(lost)
	for size, take := range s.moves(t.model.rules) {
		best = max(best, -t.model.value(s.after(t.model.rules, size, take)))
	}

	if best != unknown {
		t.model.values[s.key()] = learned{s, best}
	}
}
