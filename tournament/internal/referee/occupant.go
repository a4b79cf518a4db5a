package referee

import (
	"context"
	"io"
	"reflect"
	"strings"

	"github.com/nimarena/nimarena/internal/plain"
	"github.com/nimarena/nimarena/players"
)

const (
	slabSize      = 512     // ints allocated at a time, for the slices that players may keep
	longestOutput = 8 << 10 // bytes of a player's output kept with a fault
)

// An occupant is one player with its optional abilities and the memory that it is shown.
type occupant struct {
	Traits
	seat      *Seat
	player    players.NimPlayer
	preparer  players.Preparer
	picker    players.Picker
	mover     players.ContextMover
	keeper    players.OutputKeeper
	closer    io.Closer
	phase     phase // of its moves
	stoppable bool  // worth waiting for once it is cancelled

	start, view, slab []int
}

func newOccupant(p players.NimPlayer, borrowed bool) *occupant {
	if p == nil {
		return nil
	}
	o := &occupant{player: p, phase: moving}
	if o.Name = plain.Name(p.Name()); o.Name == "" {
		o.Name = "Unnamed"
	}
	o.preparer, _ = p.(players.Preparer)
	if setter, ok := p.(players.RuleSetter); ok {
		o.preparer = ruleSetter{setter, o.preparer}
	}
	if !embeds[players.ContextMover](p) {
		o.mover, _ = p.(players.ContextMover)
	}
	o.keeper, _ = p.(players.OutputKeeper)
	if o.mover == nil && !embeds[players.Picker](p) {
		o.picker, _ = p.(players.Picker)
	}
	if o.closer, o.Closer = p.(io.Closer); borrowed {
		o.closer = nil
	}
	if person, ok := p.(players.Person); ok && person.IsPerson() {
		o.Person, o.phase = true, untimed
	}
	o.stoppable = o.mover != nil && (o.Closer || o.keeper != nil)
	return o
}

// A ruleSetter prepares a player by SetRules, and then by Prepare if it has that too.
type ruleSetter struct {
	players.RuleSetter
	then players.Preparer
}

func (s ruleSetter) Prepare(ctx context.Context, game players.Game) error {
	if s.SetRules(game.Rules.Normal, game.Rules.MaxTake); s.then == nil {
		return nil
	}
	return s.then.Prepare(ctx, game)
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

// gift returns a copy of state that is never used again. It is cut from a
// larger block, with no spare capacity, to save an allocation on most moves.
func (o *occupant) gift(state []int) []int {
	n := len(state)
	if len(o.slab) < n {
		o.slab = make([]int, max(n, slabSize))
	}
	own := o.slab[:n:n]
	o.slab = o.slab[n:]
	return refill(own, state)
}

// refill copies state into buf. For a few piles, one of them just written, a
// loop is faster than the wide loads of the built-in copy.
func refill(buf, state []int) []int {
	if len(buf) != len(state) {
		buf = make([]int, len(state))
	}
	for i := 0; i < len(state); i++ { //nolint:staticcheck // see above
		buf[i] = state[i]
	}
	return buf
}

func (o *occupant) recentOutput() string {
	if o.keeper == nil {
		return ""
	}
	defer func() { _ = recover() }() // the fault that it would explain matters more
	s := o.keeper.RecentOutput()
	return strings.TrimRight(plain.Text(s[max(0, len(s)-longestOutput):]), "\n")
}

// close ignores failure: the player's games are over, and stand.
func (o *occupant) close() {
	if o.closer != nil {
		defer func() { _ = recover() }()
		_ = o.closer.Close()
	}
}
