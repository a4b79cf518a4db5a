package players

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/nimarena/nimarena/nim"
)

// guessWeight scales an evaluation, so that a proven win or loss always outweighs a guessed one.
const guessWeight = 0.999

// NewMinimaxWith searches depth moves ahead, and then asks evaluate how good the
// position is for the player to move, from -1 (lost) to 1 (won).
//
// The function gets its own copy of all the piles, in their places. It is never
// asked about a game that is over. A depth of 0 searches as far as the budget of work allows.
func NewMinimaxWith(depth int, evaluate func(state []int) float64) *Minimax {
	p := NewMinimax(depth)
	p.evaluate = evaluate
	return p
}

// An evaluatedSearch is the search for one move of a Minimax that has an evaluation function.
// The function may tell the piles apart, so this search cannot ignore their order.
type evaluatedSearch struct {
	rules    nim.Rules
	evaluate func(state []int) float64

	state []int             // the position being searched
	table map[string]bounds // by position and remaining depth
	work  int               // what is left of the budget
}

// bounds are what is known of a score: low ≤ score ≤ high.
type bounds struct{ low, high float64 }

// pickByEvaluation returns the first of the moves with the best score.
func (p *Minimax) pickByEvaluation(state []int) nim.Move {
	s := evaluatedSearch{
		rules: p.rules, evaluate: p.evaluate,
		state: slices.Clone(state), table: map[string]bounds{}, work: minimaxBudget,
	}

	best, bestScore := stall(p.rules, state), float64(lost)
	for move := range p.rules.Moves(state) {
		if score := s.scoreMove(move, p.maxDepth(), bestScore, won); score > bestScore {
			best, bestScore = move, score
		}
		if bestScore == won || s.work <= 0 {
			break
		}
	}
	return best
}

// scoreMove returns how good a move is for the player who makes it.
func (s *evaluatedSearch) scoreMove(move nim.Move, depth int, alpha, beta float64) float64 {
	s.state[move.Pile] -= move.Take
	score := -s.score(deeper(depth), -beta, -alpha)
	s.state[move.Pile] += move.Take
	return score
}

// score returns how good s.state is for the player to move. As in [Minimax.search],
// the mover is already sure of alpha, and the opponent will not allow more than beta.
func (s *evaluatedSearch) score(depth int, alpha, beta float64) float64 {
	s.work -= 1 + len(s.state)
	if s.rules.Over(s.state) {
		return float64(finalScore(s.rules))
	}
	if depth == 0 || s.work <= 0 {
		return s.guess()
	}

	key := s.key(depth)
	if known, ok := s.table[key]; ok {
		if known.low >= beta || known.low == known.high {
			return known.low
		}
		if known.high <= alpha {
			return known.high
		}
	}
	s.work -= newPositionCost

	best := float64(lost)
	for move := range s.rules.Moves(s.state) {
		best = max(best, s.scoreMove(move, depth, max(alpha, best), beta))
		if best >= beta {
			break
		}
		if s.work <= 0 {
			return max(best, s.guess())
		}
	}

	known := bounds{lost, won}
	if best > alpha {
		known.low = best
	}
	if best < beta {
		known.high = best
	}
	s.table[key] = known
	return best
}

// guess asks the evaluation function. An answer that is not a number counts as an even position.
func (s *evaluatedSearch) guess() float64 {
	value := s.evaluate(slices.Clone(s.state))
	if math.IsNaN(value) {
		return unknown
	}
	return guessWeight * min(max(value, lost), won)
}

func (s *evaluatedSearch) key(depth int) string {
	key := binary.AppendUvarint(nil, uint64(depth))
	for _, size := range s.state {
		key = binary.AppendUvarint(key, uint64(size))
	}
	return string(key)
}
