package players

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/nimarena/nimarena/nim"
)

const (
	defaultSims   = 1000
	exploration   = 0.9     // UCT's weight on moves that were tried little
	playoutBudget = 1 << 13 // piles looked at in one playout, before a coin decides it
)

// MCTS is Monte Carlo tree search: it grows a tree towards the moves that win
// most in random playouts (UCT). Where the tree reaches the end of the game it
// passes certain wins and losses up, as MCTS-Solver does, and recognises those
// positions when it meets them again. It knows only the rules.
type MCTS struct {
	rules  nim.Rules
	sims   int // 0 stands for defaultSims
	rng    rng
	tree   []node // tree[0] is the root
	state  []int  // the position of the simulation in progress
	path   []int32
	proofs map[uint64]int8 // by the hash of a position, for this move
}

// A node is a position, seen by the player whose move led to it.
type node struct {
	hash           uint64
	move           nim.Move
	untried        cursor // the next move to add as a child
	child, sibling int32  // the first and the next; 0 is none
	wins, visits   int32
	mean, spread   float32 // wins/visits and 1/√visits, kept to make selection fast
	proven         int8    // won, lost or unknown
}

// A cursor is a place in the list of a position's moves, which runs by pile and from the largest take down.
type cursor struct {
	pile int
	left int // how many takes of that pile are still to come; 0 after the last move
}

// NewMCTS returns an MCTS that runs sims simulations a move, and at least one.
func NewMCTS(sims int, seed uint64) *MCTS {
	return &MCTS{sims: max(sims, 1), rng: newRNG(seed)}
}

// Name returns "MCTS", or a name such as "MCTS:sims=100" if that is not the default of 1,000.
func (p *MCTS) Name() string {
	if p.simulations() == defaultSims {
		return "MCTS"
	}
	return fmt.Sprintf("MCTS:sims=%d", p.sims)
}

func (p *MCTS) simulations() int { return cmp.Or(p.sims, defaultSims) }

// Move implements [NimPlayer].
func (p *MCTS) Move(state []int) []int { return after(state, p.Pick(state)) }

// Prepare implements [Preparer].
func (p *MCTS) Prepare(_ context.Context, game Game) error {
	p.rules = game.Rules
	p.rng.reseed(game.Seed)
	return nil
}

// Pick returns the move that Move makes, or the zero Move if there is none.
func (p *MCTS) Pick(state []int) nim.Move {
	if p.rules.Over(state) {
		return nim.Move{}
	}

	if p.proofs == nil {
		p.proofs = map[uint64]int8{}
	}

	clear(p.proofs)
	p.tree = append(p.tree[:0], node{hash: hashPiles(state), untried: p.firstMove(state, 0)})
	for n := 0; n < p.simulations() && p.tree[0].proven == unknown; n++ {
		p.simulate(state)
	}

	// A certain win is best and a certain loss worst; otherwise trust the most visited.
	best := &p.tree[p.tree[0].child]
	for i := best.sibling; i != 0; i = p.tree[i].sibling {
		c := &p.tree[i]
		moreVisited := c.proven == best.proven && c.visits > best.visits
		if c.proven > best.proven || moreVisited {
			best = c
		}
	}
	return best.move
}

// simulate runs the four steps once: select, expand, play out and back up.
func (p *MCTS) simulate(root []int) {
	p.state = append(p.state[:0], root...)
	p.path = append(p.path[:0], 0)

	// Select the most promising node that has an untried move.
	at := int32(0)
	for p.tree[at].untried.left == 0 {
		at = p.choose(at)
		p.enter(at)
	}

	// Expand that move, and play it out unless its result is proven.
	leaf := p.expand(at)
	wins := leaf.proven == won || leaf.proven == unknown && !p.playout()

	// Back the result up to the root. The players alternate, so it flips at each step.
	below := int8(unknown)
	for _, i := range slices.Backward(p.path) {
		n := &p.tree[i]
		if below == won {
			n.proven = lost // The opponent has a winning reply.
		} else if below == lost && n.untried.left == 0 && p.choose(i) == 0 {
			n.proven = won // Every reply loses.
		}
		if n.proven != unknown {
			p.proofs[n.hash] = n.proven
		}
		n.count(wins)
		wins, below = !wins, n.proven
	}
}

func (n *node) count(win bool) {
	n.visits++
	if win {
		n.wins++
	}
	n.mean = float32(n.wins) / float32(n.visits)
	n.spread = float32(1 / math.Sqrt(float64(n.visits)))
}

// choose returns the unproven child with the highest upper confidence bound, or 0.
func (p *MCTS) choose(parent int32) int32 {
	weight := float32(exploration * math.Sqrt(math.Log(float64(p.tree[parent].visits))))
	best, bestBound := int32(0), float32(-1)
	for i := p.tree[parent].child; i != 0; i = p.tree[i].sibling {
		c := &p.tree[i]
		bound := c.mean + weight*c.spread
		if bound > bestBound && c.proven == unknown {
			best, bestBound = i, bound
		}
	}
	return best
}

func (p *MCTS) enter(i int32) {
	m := p.tree[i].move
	p.state[m.Pile] -= m.Take
	p.path = append(p.path, i)
}

// expand adds the parent's next untried move to the tree and makes it.
func (p *MCTS) expand(parent int32) *node {
	i := int32(len(p.tree))
	untried := p.tree[parent].untried
	untried.left--
	move := nim.Move{Pile: untried.pile, Take: p.rules.NthTake(untried.left)}
	if untried.left == 0 {
		untried = p.firstMove(p.state, untried.pile+1)
	}

	p.tree = append(p.tree, node{move: move, sibling: p.tree[parent].child})
	leaf := &p.tree[i]
	p.tree[parent].child, p.tree[parent].untried = i, untried
	p.enter(i)
	leaf.hash = hashPiles(p.state)
	leaf.proven = p.proofs[leaf.hash]
	leaf.untried = p.firstMove(p.state, 0)
	if leaf.untried.left == 0 {
		leaf.proven = lost // This node's player made the last move.
		if p.rules.Normal {
			leaf.proven = won
		}
	}
	return leaf
}

// hashPiles adds up a scrambling of each size, so the piles' order does not matter.
func hashPiles(state []int) (hash uint64) {
	for _, size := range state {
		scrambler := rng{state: uint64(size) * 0x9e3779b97f4a7c15}
		hash += scrambler.next()
	}
	return hash
}

// firstMove finds the first move on a pile from that one on. Of equal piles, only the first is used.
func (p *MCTS) firstMove(state []int, from int) cursor {
	for pile := from; pile < len(state); pile++ {
		count := p.rules.TakeCount(state[pile])
		if count > 0 && !slices.Contains(state[:pile], state[pile]) {
			return cursor{pile, count}
		}
	}
	return cursor{}
}

// playout finishes the game at random, and reports whether the player to move won.
func (p *MCTS) playout() bool {
	wins := !p.rules.Normal
	for work := 0; work < playoutBudget; work += 8 + len(p.state) {
		m := p.rng.move(p.rules, p.state)
		if m.Take == 0 {
			return wins
		}
		p.state[m.Pile] -= m.Take
		wins = !wins
	}
	return p.rng.chance(0.5)
}
