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

// MCTS is Monte Carlo tree search, by the UCT rule. It knows only the rules of the
// game, and grows a tree towards the moves that win most in random playouts.
//
// Where the tree reaches the end of the game, the result is proven. MCTS passes
// proven wins and losses up the tree, as MCTS-Solver does, and recognises those
// positions when it meets them again.
type MCTS struct {
	rules  nim.Rules
	sims   int // 0 stands for defaultSims
	rng    rng
	tree   []node          // tree[0] is the root
	state  []int           // the position of the simulation in progress
	path   []int32         // the nodes from the root to that position
	proofs map[uint64]int8 // the results proven during this move, by the position's hash
}

// A node is a position, seen by the player whose move led to it.
type node struct {
	hash           uint64
	move           nim.Move
	untried        cursor // the next move to add as a child
	child, sibling int32  // the indexes in the tree of its first child and next sibling; 0 for none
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

	// A proven win is best, and a proven loss is worst. Among equals, the most visited move is best.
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
		at = p.selectChild(at)
		p.descend(at)
	}

	// Expand that move, and play it out unless its result is proven.
	leaf := p.expand(at)
	wins := leaf.proven == won
	if leaf.proven == unknown {
		wins = !p.playout() // The playout starts with the opponent's move.
	}

	// Back the result up to the root. The players alternate, so it flips at each step.
	childProof := int8(unknown)
	for _, i := range slices.Backward(p.path) {
		n := &p.tree[i]
		if childProof == won {
			n.proven = lost // The opponent has a winning reply.
		} else if childProof == lost && n.untried.left == 0 && p.selectChild(i) == 0 {
			n.proven = won // Every reply loses.
		}
		if n.proven != unknown {
			p.proofs[n.hash] = n.proven
		}

		n.addVisit(wins)
		wins, childProof = !wins, n.proven
	}
}

// addVisit records the result of one simulation that passed through the node.
func (n *node) addVisit(win bool) {
	n.visits++
	if win {
		n.wins++
	}
	n.mean = float32(n.wins) / float32(n.visits)
	n.spread = float32(1 / math.Sqrt(float64(n.visits)))
}

// selectChild returns the unproven child with the highest upper confidence bound.
// It returns 0 if every child is proven.
func (p *MCTS) selectChild(parent int32) int32 {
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

// descend makes the move that leads to node i, and adds that node to the path.
func (p *MCTS) descend(i int32) {
	m := p.tree[i].move
	p.state[m.Pile] -= m.Take
	p.path = append(p.path, i)
}

// expand adds the parent's next untried move to the tree and makes it.
func (p *MCTS) expand(parent int32) *node {
	untried := p.tree[parent].untried
	untried.left--
	move := nim.Move{Pile: untried.pile, Take: p.rules.NthTake(untried.left)}
	if untried.left == 0 {
		untried = p.firstMove(p.state, untried.pile+1)
	}

	i := int32(len(p.tree))
	p.tree = append(p.tree, node{move: move, sibling: p.tree[parent].child})
	leaf := &p.tree[i]
	p.tree[parent].child, p.tree[parent].untried = i, untried
	p.descend(i)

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

// firstMove returns a cursor at the first move in the piles state[from:]. It skips a pile that
// has the size of an earlier one, because its moves would lead to the same positions.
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
	// In misère play, the player who has no move left wins.
	wins := !p.rules.Normal

	// The work for a move is estimated as a fixed cost, plus one for each pile.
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
