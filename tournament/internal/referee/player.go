package referee

import (
	"cmp"
	"io"
	"reflect"
	"strings"

	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/players"
)

const (
	blockSize     = 512     // ints allocated at a time, for the slices that players may keep
	longestOutput = 8 << 10 // bytes of a player's output kept with a fault
)

// Traits are what the referee found out about a player.
type Traits struct {
	Name   string
	Person bool
	Closer bool

	hidesPreparer bool
	state         []players.NimPlayer // see withState
}

// A player is a NimPlayer with its optional abilities, and the memory that it is shown.
type player struct {
	Traits
	nim      players.NimPlayer
	setter   players.RuleSetter
	takes    players.TakesSetter
	preparer players.Preparer
	picker   players.Picker
	mover    players.ContextMover
	keeper   players.OutputKeeper
	delayer  players.Delayer
	listener players.Listener
	failer   players.Failer
	closer   io.Closer // nil if the player is borrowed

	movePhase phase
	abandoned bool // a call overran, so it must not be called again

	start []int // for Prepare
	view  []int // for Pick
	block []int // what copyForPlayer has not given away yet
}

// adopt discovers a player's abilities. It calls the player's code.
func (p *player) adopt(outer players.NimPlayer, borrowed bool) {
	layers := layersOf(outer)
	p.state = withState(layers)
	p.closer = find[io.Closer](layers)
	p.Closer = p.closer != nil
	if borrowed {
		p.closer = nil
	}
	p.setter = find[players.RuleSetter](layers)
	p.takes = find[players.TakesSetter](layers)
	p.preparer = find[players.Preparer](layers)
	p.listener = find[players.Listener](layers)
	p.keeper = find[players.OutputKeeper](layers)
	p.delayer = find[players.Delayer](layers)
	p.failer = find[players.Failer](layers)
	innermost := reflect.ValueOf(layers[len(layers)-1])
	p.hidesPreparer = !p.hearsRules() && holdsPreparer(innermost, deepestHeld)

	// Moves come from the outermost layer that does more than rename.
	for _, p.nim = range layers {
		_, renames := p.nim.(players.Renamed)
		if !renames {
			break
		}
	}
	if !embeds[players.ContextMover](p.nim) {
		p.mover, _ = p.nim.(players.ContextMover)
	}
	if p.mover == nil && !embeds[players.Picker](p.nim) {
		p.picker, _ = p.nim.(players.Picker)
	}

	p.Name = cmp.Or(prose.SafeName(outer.Name()), "Unnamed")
	person := find[players.Person](layers)
	p.Person = person != nil && person.IsPerson()
	p.movePhase = moving
	if p.Person {
		p.movePhase = untimed
	}
}

func (p *player) hearsRules() bool { return p.preparer != nil || p.setter != nil || p.takes != nil }

// stopsWhenCancelled reports whether the player is worth waiting for once its context ends.
func (p *player) stopsWhenCancelled() bool { return p.mover != nil && (p.Closer || p.keeper != nil) }

// copyForPlayer returns a copy of state that is never used again. It is cut from
// a larger block, with no spare capacity, to save an allocation on most moves.
func (p *player) copyForPlayer(state []int) []int {
	n := len(state)
	if len(p.block) < n {
		p.block = make([]int, max(n, blockSize))
	}
	own := p.block[:n:n]
	p.block = p.block[n:]
	return copyInto(own, state)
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
	defer func() { _ = recover() }() // the fault that it would explain matters more
	output := p.keeper.RecentOutput()
	output = output[max(0, len(output)-longestOutput):]
	return strings.TrimRight(prose.Safe(output), "\n")
}
