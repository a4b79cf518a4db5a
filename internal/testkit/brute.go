package testkit

import (
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"

	"github.com/nimarena/nimarena/nim"
)

// Variants returns both endings, with no take limit and with several.
func Variants() []nim.Rules {
	var all []nim.Rules
	for _, limit := range []int{0, 1, 2, 3, 4, nim.Half} {
		all = append(all, nim.Rules{MaxTake: limit}, nim.Rules{Normal: true, MaxTake: limit})
	}
	return all
}

// TakeVariants returns both endings under several sets of takes, some of them without 1:
// a few that textbooks use, and then drawn random ones, which are the same in every run.
func TakeVariants(drawn int) []nim.Rules {
	sets := []nim.TakeSet{nim.NewTakeSet(1, 3, 4), nim.NewTakeSet(2, 3), nim.NewTakeSet(2, 4, 7), nim.Squares()}
	rng := rand.New(rand.NewPCG(1, 2))
	for range drawn {
		takes := []int{1 + rng.IntN(3)}
		for range rng.IntN(5) {
			takes = append(takes, 2+rng.IntN(8))
		}
		sets = append(sets, nim.NewTakeSet(takes...))
	}

	var all []nim.Rules
	for _, set := range sets {
		all = append(all, nim.Rules{Takes: set}, nim.Rules{Normal: true, Takes: set})
	}
	return all
}

// Box yields a new slice for every non-empty position within piles.
func Box(piles ...int) iter.Seq[[]int] {
	return func(yield func([]int) bool) {
		state := make([]int, len(piles))
		for {
			i := len(state) - 1
			for ; i >= 0 && state[i] == piles[i]; i-- {
				state[i] = 0
			}
			if i < 0 {
				return
			}
			state[i]++
			if !yield(slices.Clone(state)) {
				return
			}
		}
	}
}

// A Solver solves positions by brute force under one set of rules, and remembers the answers.
type Solver struct {
	rules nim.Rules
	wins  map[string]bool
	loss  map[string]float64
}

// NewSolver returns a Solver for rules.
func NewSolver(rules nim.Rules) *Solver {
	return &Solver{rules, map[string]bool{}, map[string]float64{}}
}

// Next returns every state that one move reaches.
func (s *Solver) Next(state []int) [][]int {
	var all [][]int
	for i, size := range state {
		for take := 1; take <= size; take++ {
			if s.mayTake(take, size) {
				next := slices.Clone(state)
				next[i] -= take
				all = append(all, next)
			}
		}
	}
	return all
}

func (s *Solver) mayTake(take, size int) bool {
	if !s.rules.Takes.IsZero() {
		return slices.Contains(s.rules.Takes.For([]int{size}), take)
	}
	if s.rules.MaxTake == nim.Half {
		return take == 1 || 2*take <= size
	}
	return s.rules.MaxTake == 0 || take <= s.rules.MaxTake
}

// Wins reports whether the player to move wins.
func (s *Solver) Wins(state []int) bool {
	key := fmt.Sprint(slices.Sorted(slices.Values(state)))
	wins, ok := s.wins[key]
	if !ok {
		next := s.Next(state)
		hasAlreadyWon := len(next) == 0 && !s.rules.Normal
		wins = hasAlreadyWon || slices.ContainsFunc(next, func(n []int) bool { return !s.Wins(n) })
		s.wins[key] = wins
	}
	return wins
}

// LeastLoss returns the least chance of losing to a random opponent that any
// player to move can have.
func (s *Solver) LeastLoss(state []int) float64 {
	key := fmt.Sprint(slices.Sorted(slices.Values(state)))
	loss, ok := s.loss[key]
	if !ok {
		loss = 1
		moves := s.Next(state)
		if len(moves) == 0 && !s.rules.Normal {
			loss = 0
		}
		for _, next := range moves {
			loss = min(loss, s.LossAfter(next))
		}
		s.loss[key] = loss
	}
	return loss
}

// LossAfter is LeastLoss with the random opponent to move.
func (s *Solver) LossAfter(state []int) float64 {
	replies := s.Next(state)
	if len(replies) == 0 {
		return 1 - s.LeastLoss(state)
	}
	sum := 0.0
	for _, reply := range replies {
		sum += s.LeastLoss(reply)
	}
	return sum / float64(len(replies))
}
