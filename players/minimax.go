package players

import (
	"context"
	"math"
	"slices"

	"github.com/nimarena/nimarena/nim"
)

// minimaxBudget bounds the work on one move, and so the table and the stack.
// Looking at a position costs one unit, and one for each pile size in it.
const minimaxBudget = 2_000_000

// The scores of a position, for the player to move.
const (
	lost    = -1
	unknown = 0 // beyond the search's depth or budget
	won     = 1
)

// Minimax searches the game tree with alpha-beta pruning and a transposition
// table that ignores pile order. It knows only the rules. On a board too large
// for its budget of work, it plays a move that it could not prove to lose.
type Minimax struct {
	rules nim.Rules
	depth int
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
	if depth <= 0 || depth > math.MaxInt32 {
		depth = math.MaxInt32
	}
	return &Minimax{depth: depth, table: map[string]entry{}}
}

// Name returns "Minimax".
func (*Minimax) Name() string { return "Minimax" }

// Move implements [NimPlayer].
func (p *Minimax) Move(state []int) []int { return after(state, p.Pick(state)) }

// Prepare implements [Preparer].
func (p *Minimax) Prepare(_ context.Context, game Game) error {
	p.rules = game.Rules
	return nil
}

// Pick implements [Picker].
func (p *Minimax) Pick(state []int) nim.Move {
	// Starting afresh makes the move depend on the position alone.
	clear(p.table)
	p.work = minimaxBudget

	root := shape(nil).of(p.rules, state)
	best, bestScore := stall(p.rules, state), int8(lost)
	for size, take := range root.moves(p.rules) {
		score := -p.search(root.after(p.rules, size, take), p.deeper(p.depth), lost, -bestScore)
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
func (p *Minimax) deeper(depth int) int {
	if p.depth == math.MaxInt32 {
		return depth
	}
	return depth - 1
}

// search scores s in the negamax way: what is good for one player is as bad
// for the other. The mover is already sure of alpha elsewhere, and the
// opponent will not allow more than beta.
func (p *Minimax) search(s shape, depth int, alpha, beta int8) int8 {
	p.work -= 1 + len(s)
	switch {
	case len(s) == 0 && p.rules.Normal:
		return lost
	case len(s) == 0:
		return won
	case depth == 0:
		return unknown
	}
	p.key = s.appendKey(p.key[:0])
	known, ok := p.table[string(p.key)]
	if ok && (int(known.depth) >= depth || known.low == won || known.high == lost) {
		if known.low >= beta || known.low == known.high {
			return known.low
		}
		if known.high <= alpha {
			return known.high
		}
	}
	p.work -= 32 // a new position also costs a table entry and a stack frame

	best := int8(lost)
	for size, take := range s.moves(p.rules) {
		if p.work <= 0 {
			return max(best, unknown)
		}
		best = max(best, -p.search(s.after(p.rules, size, take), p.deeper(depth), -beta, -max(alpha, best)))
		if best >= beta {
			break // the opponent will avoid this position, so its other moves don't matter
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
