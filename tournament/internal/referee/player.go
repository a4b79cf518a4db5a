package referee

import (
	"io"
	"reflect"
	"strings"

	"github.com/nimarena/nimarena/internal/plain"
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
}

// A player is a NimPlayer with its optional abilities, and the memory that it is shown.
type player struct {
	Traits
	nim      players.NimPlayer
	setter   players.RuleSetter
	preparer players.Preparer
	picker   players.Picker
	mover    players.ContextMover
	keeper   players.OutputKeeper
	delayer  players.Delayer
	closer   io.Closer // nil if the player is borrowed

	movePhase phase
	abandoned bool // a call overran, so it must not be called again

	start []int // for Prepare
	view  []int // for Pick
	block []int // what copyForPlayer has not given away yet
}

// adopt discovers a player's abilities. It calls the player's code.
func (p *player) adopt(nim players.NimPlayer, borrowed bool) {
	p.nim = nim
	p.closer, p.Closer = nim.(io.Closer)
	if borrowed {
		p.closer = nil
	}
	p.setter, _ = nim.(players.RuleSetter)
	p.preparer, _ = nim.(players.Preparer)
	p.keeper, _ = nim.(players.OutputKeeper)
	p.delayer, _ = nim.(players.Delayer)
	if !embeds[players.ContextMover](nim) {
		p.mover, _ = nim.(players.ContextMover)
	}
	if p.mover == nil && !embeds[players.Picker](nim) {
		p.picker, _ = nim.(players.Picker)
	}

	p.Name = plain.Name(nim.Name())
	if p.Name == "" {
		p.Name = "Unnamed"
	}
	person, mayBePerson := nim.(players.Person)
	p.Person = mayBePerson && person.IsPerson()
	p.movePhase = moving
	if p.Person {
		p.movePhase = untimed
	}
}

// embeds reports whether p may have an Ability from an embedded player, which
// would go round a Move of p's own.
func embeds[Ability any](p players.NimPlayer) bool {
	t := reflect.TypeOf(p)
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if t.Kind() != reflect.Struct {
		return false
	}
	ability := reflect.TypeFor[Ability]()
	for field := range t.Fields() {
		if field.Anonymous && (field.Type.Implements(ability) || reflect.PointerTo(field.Type).Implements(ability)) {
			return true
		}
	}
	return false
}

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
	return strings.TrimRight(plain.Text(output), "\n")
}

// close ignores failure: the player's games are over, and stand.
func (p *player) close() {
	closer := p.closer
	p.closer = nil
	if closer != nil {
		defer func() { _ = recover() }()
		_ = closer.Close()
	}
}
