package players

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/nim"
)

// minimaxBudget bounds the work on one move, and so the table and the stack.
// Looking at a position costs one unit, and one for each pile size in it.
const minimaxBudget = 2_000_000

// newPositionCost is the further cost of a position that needs a table entry and a stack frame.
const newPositionCost = 32

// unlimitedDepth is the depth of a search to the end of the game.
const unlimitedDepth = math.MaxInt32

// These are the scores of a position, for the player to move.
const (
	lost    = -1
	unknown = 0 // beyond the search's depth or budget
	won     = 1
)

// finalScore returns the score of the player to move once the game is over.
func finalScore(rules nim.Rules) int8 {
	if rules.Normal {
		return lost
	}
	return won
}

// Minimax searches the game tree with alpha-beta pruning and a transposition
// table that ignores pile order. It knows only the rules. On a board too large
// for its budget of work, it plays a move that it could not prove to lose.
type Minimax struct {
	rules    nim.Rules
	depth    int                       // 0 searches to the end
	evaluate func(state []int) float64 // nil unless it comes from NewMinimaxWith

	table map[string]entry
	key   []byte
	work  int // what is left of the budget
}

// An entry is what a search to some depth learned: low ≤ score ≤ high. A
// search that was cut off knows only one of the bounds.
type entry struct {
	low, high int8
	depth     int32
}

// NewMinimax returns a Minimax that looks depth moves ahead, or to the end of
// the game if depth is 0.
func NewMinimax(depth int) *Minimax {
	return &Minimax{depth: min(max(depth, 0), unlimitedDepth)}
}

// Name returns "Minimax", with any settings, as in "Minimax:depth=3".
func (p *Minimax) Name() string {
	var options []string
	if p.depth > 0 {
		options = append(options, fmt.Sprintf("depth=%d", p.depth))
	}
	if p.evaluate != nil {
		options = append(options, "evaluate=custom")
	}

	if len(options) == 0 {
		return "Minimax"
	}
	return "Minimax:" + strings.Join(options, ",")
}

func (p *Minimax) maxDepth() int { return cmp.Or(p.depth, unlimitedDepth) }

// Move implements [NimPlayer].
func (p *Minimax) Move(state []int) []int { return after(state, p.Pick(state)) }

// Prepare implements [Preparer].
func (p *Minimax) Prepare(_ context.Context, game Game) error {
	p.rules = game.Rules
	return nil
}

// Pick returns the move that Move makes, or the zero Move if there is none.
func (p *Minimax) Pick(state []int) nim.Move {
	if p.evaluate != nil {
		return p.pickByEvaluation(state)
	}

	// Starting afresh makes the move depend on the position alone.
	if p.table == nil {
		p.table = map[string]entry{}
	}
	clear(p.table)
	p.work = minimaxBudget

	root := shape(nil).of(p.rules, state)
	best, bestScore := stall(p.rules, state), int8(lost)
	for size, take := range root.moves(p.rules) {
		score := -p.search(root.after(p.rules, size, take), deeper(p.maxDepth()), lost, -bestScore)
		if score > bestScore {
			best, bestScore = nim.Move{Pile: slices.Index(state, size), Take: take}, score
		}
		if bestScore == won || p.work <= 0 {
			break
		}
	}
	return best
}

// deeper returns the depth that is left after one more move.
func deeper(depth int) int {
	if depth == unlimitedDepth {
		return depth
	}
	return depth - 1
}

// search scores s in the negamax way: what is good for one player is as bad
// for the other. The mover is already sure of alpha elsewhere, and the
// opponent will not allow more than beta.
func (p *Minimax) search(s shape, depth int, alpha, beta int8) int8 {
	p.work -= 1 + len(s)
	if len(s) == 0 {
		return finalScore(p.rules)
	}
	if depth == 0 {
		return unknown
	}

	p.key = s.appendKey(p.key[:0])
	known, ok := p.table[string(p.key)]
	isProven := known.low == won || known.high == lost
	if ok && (isProven || int(known.depth) >= depth) {
		if known.low >= beta || known.low == known.high {
			return known.low
		}
		if known.high <= alpha {
			return known.high
		}
	}
	p.work -= newPositionCost

	best := int8(lost)
	for size, take := range s.moves(p.rules) {
		if p.work <= 0 {
			return max(best, unknown)
		}
		best = max(best, -p.search(s.after(p.rules, size, take), deeper(depth), -beta, -max(alpha, best)))
		if best >= beta {
			break // The opponent will avoid this position, so its other moves don't matter.
		}
	}

	e := entry{low: lost, high: won, depth: int32(depth)}
	if best > alpha {
		e.low = best
	}
	if best < beta {
		e.high = best
	}
	p.table[s.key()] = e
	return best
}
