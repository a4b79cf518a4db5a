package schedule

import (
	"math/rand/v2"

	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/tournament/internal/referee"
)

const (
	// MaxStarts is the largest number of positions that [All] accepts.
	MaxStarts = 1_000_000
	// maxShuffled is the largest number of positions that [Random] shuffles, so that none repeats early.
	// On a larger board, it draws each start independently.
	maxShuffled = 100_000
)

// Starts gives the start of each pair of games. It works in one of three ways: it goes through
// a list, it goes through the positions within the piles, or it draws a new position for each pair.
type Starts struct {
	rules nim.Rules
	piles []int
	seed  uint64

	// These are set for a list.
	list   [][]int
	firsts []int // for each position in list, the index at which it first appears

	// These are set if the positions within the piles are few enough to go through.
	box     Box
	numbers []int32 // the numbers in box of the positions to play, in order
}

// Listed returns the positions in turn.
func Listed(list [][]int) *Starts {
	s := &Starts{list: list}
	firstOf := map[string]int{}
	for i, state := range list {
		key := nim.FormatPiles(state)
		if _, seen := firstOf[key]; !seen {
			firstOf[key] = i
		}
		s.firsts = append(s.firsts, firstOf[key])
	}
	return s
}

// All returns each position within piles in which skill matters, unless there are over MaxStarts.
func All(rules nim.Rules, piles []int) (s *Starts, fits bool) {
	s = &Starts{rules: rules, piles: piles}
	return s, s.enumerate(MaxStarts)
}

// Random returns the positions within piles in which skill matters, in a random order.
// Skill must matter in piles itself, or there may be no position to draw.
func Random(rules nim.Rules, piles []int, seed uint64) *Starts {
	s := &Starts{rules: rules, piles: piles, seed: referee.Seed(seed, -1)}
	if s.enumerate(maxShuffled) {
		rng := rand.New(rand.NewPCG(s.seed, 0))
		rng.Shuffle(len(s.numbers), func(i, j int) { s.numbers[i], s.numbers[j] = s.numbers[j], s.numbers[i] })
	}
	return s
}

// enumerate lists the positions in which skill matters, unless the piles hold over limit positions.
func (s *Starts) enumerate(limit int) (fits bool) {
	s.box, fits = NewBox(s.piles, limit)
	state := make([]int, len(s.piles))
	for i := range s.box.Size() {
		if !s.rules.Forced(state) {
			s.numbers = append(s.numbers, int32(i))
		}
		s.box.Next(state)
	}
	return fits
}

// Box returns the positions that All or Random has numbered.
func (s *Starts) Box() Box { return s.box }

// Len returns the number of pairs after which the starts repeat, or 0 if each is drawn anew.
func (s *Starts) Len() int { return len(s.list) + len(s.numbers) }

// First returns the first pair that has the same start as this one.
func (s *Starts) First(pair int) int {
	switch {
	case len(s.list) == 1:
		return 0
	case s.list != nil:
		return s.firsts[pair%len(s.list)]
	case s.numbers != nil:
		return pair % len(s.numbers)
	default:
		return pair
	}
}

// At returns the start of a pair, reusing the memory of state.
func (s *Starts) At(pair int, state []int) []int {
	if s.list != nil {
		return append(state[:0], s.list[s.First(pair)]...)
	}

	state = append(state[:0], s.piles...)
	if s.numbers != nil {
		s.box.At(int(s.numbers[s.First(pair)]), state)
		return state
	}

	// Draw a position, and draw again until skill matters in it.
	seed := referee.Seed(s.seed, pair)
	for draws := 0; draws == 0 || s.rules.Forced(state); {
		for i, size := range s.piles {
			state[i] = int(referee.Seed(seed, draws) % uint64(size+1))
			draws++
		}
	}
	return state
}
