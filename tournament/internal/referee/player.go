package referee

import (
	"cmp"
	"io"
	"strings"

	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/players"
)

const (
	maxBlockSize  = 4000    // how many ints are allocated at a time, for the slices that players may keep
	maxOutputSize = 8 << 10 // how many bytes of a player's output are kept with a forfeit
)

// Traits are what the referee found out about a player.
type Traits struct {
	Name   string
	Person bool
	Closer bool
	Learns bool // whether it is told of results, or may save something when it is closed

	hidesRules bool                // see RulesWarning
	state      []players.NimPlayer // see withState
}

// A player is a NimPlayer with its optional abilities, and the memory that it is shown.
type player struct {
	Traits

	// A move comes from the first of these three that is not nil.
	builtin picker
	mover   players.ContextMover
	plain   players.NimPlayer

	setter   ruleSetter
	takes    takesSetter
	preparer players.Preparer
	listener players.Listener
	keeper   outputKeeper
	delayer  delayer
	failer   failer
	closer   io.Closer // nil if the player is on loan
	loan     *Loan     // nil if the player is the seat's own

	movePhase phase
	onlyMoves bool // whether a move needs nothing but a call of Move
	abandoned bool // whether a call has overrun, so that the player must not be called again

	start []int // for Prepare
	view  []int // for a built-in player that is asked outside a game
	block []int // what copyForPlayer cuts its copies from
	given int   // how much of the block it has given away
}

// adopt discovers a player's abilities. It calls the player's code.
func (p *player) adopt(outer players.NimPlayer) {
	layers := layersOf(outer)
	p.state = withState(layers)

	closer := find[io.Closer](layers)
	p.Closer = closer != nil
	if p.loan == nil {
		p.closer = closer
	}

	p.setter = find[ruleSetter](layers)
	p.takes = find[takesSetter](layers)
	p.preparer = find[players.Preparer](layers)
	p.listener = find[players.Listener](layers)
	p.keeper = find[outputKeeper](layers)
	p.delayer = find[delayer](layers)
	p.failer = find[failer](layers)
	p.hidesRules = !p.takesRules() && holdsPlayer(layers[len(layers)-1])

	// Moves come from the outermost layer that does more than rename.
	for _, p.plain = range layers {
		if _, renames := p.plain.(players.Renamed); !renames {
			break
		}
	}
	p.builtin = builtinPicker(p.plain)
	p.mover = contextMover(p.plain)
	p.onlyMoves = p.mover == nil && p.failer == nil && p.delayer == nil

	p.Name = cmp.Or(prose.SafeName(outer.Name()), "Unnamed")
	p.Learns = p.listener != nil || p.Closer
	if knows := find[learner](layers); knows != nil {
		p.Learns = knows.Learns()
	}

	person := find[players.Person](layers)
	p.Person = person != nil && person.IsPerson()
	p.movePhase = moving
	if p.Person {
		p.movePhase = untimed
	}
}

func (p *player) takesRules() bool { return p.preparer != nil || p.setter != nil || p.takes != nil }

// stopsWhenCancelled reports whether the player is worth waiting for once its context ends.
func (p *player) stopsWhenCancelled() bool { return p.mover != nil && (p.Closer || p.keeper != nil) }

// copyForPlayer returns a copy of state that is never used again. It is cut from
// a larger block, with no spare capacity, to save an allocation on most moves.
func (p *player) copyForPlayer(state []int) []int {
	if p.given+len(state) > len(p.block) {
		// Blocks grow, so that one short game does not pay for a large one.
		p.block = make([]int, max(len(state), min(4*len(p.block), maxBlockSize)))
		p.given = 0
	}

	from := p.given
	p.given += len(state)
	return copyInto(p.block[from:p.given:p.given], state)
}

// copyInto copies state into buf, or a new slice if that has another length. For
// a few piles, one of them just written, a loop is faster than the built-in copy.
func copyInto(buf, state []int) []int {
	if len(buf) != len(state) {
		buf = make([]int, len(state))
	}
	for i := 0; i < len(state); i++ { //nolint:staticcheck // see above
		buf[i] = state[i]
	}
	return buf
}

func (p *player) recentOutput() string {
	if p.keeper == nil {
		return ""
	}
	defer func() { _ = recover() }() // The forfeit matters more than the output that explains it.
	output := p.keeper.RecentOutput()
	output = output[max(0, len(output)-maxOutputSize):]
	return strings.TrimRight(prose.Safe(output), "\n")
}
