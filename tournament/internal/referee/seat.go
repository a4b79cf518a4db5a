package referee

import (
	"context"
	"errors"
	"runtime"
	"slices"

	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/players"
)

// A Seat holds one player, and makes another when that one is given up.
// Its methods that take a Watch are for use inside [Guard].
type Seat struct {
	construct func() players.NimPlayer
	borrowed  bool
	occupant  *occupant
}

// NewSeat returns a seat that makes its player when first needed, and closes it.
func NewSeat(construct func() players.NimPlayer) *Seat { return &Seat{construct: construct} }

// Borrow returns a seat for a player that stays the caller's to close.
func Borrow(p players.NimPlayer) *Seat {
	return &Seat{construct: func() players.NimPlayer { return p }, borrowed: true}
}

// Traits are what the referee found out about a player.
type Traits struct {
	Name   string
	Person bool
	Closer bool
}

// Meet makes the seat's player, and returns what it is like.
func (s *Seat) Meet(ctx context.Context, limits Limits) (Traits, error) {
	fault, err := Guard(ctx, limits, s.fill)
	if fault != nil {
		err = errors.New(fault.Reason)
	}
	if err != nil {
		return Traits{}, err
	}
	return s.occupant.Traits, nil
}

func (s *Seat) fill(w *Watch) *Fault {
	w.who = nil
	w.enter(preparing)
	o := newOccupant(s.construct(), s.borrowed)
	w.leave(preparing)
	if o == nil {
		return newFault(Crash, errors.New("the player is nil"))
	}
	s.occupant, o.seat = o, s
	return nil
}

// Prepare tells the player of a new game. It comes before the first Ask.
func (s *Seat) Prepare(w *Watch, rules nim.Rules, start []int, seed uint64) *Fault {
	if s.occupant == nil {
		if fault := s.fill(w); fault != nil {
			return fault
		}
	}
	o := s.occupant
	if o.preparer == nil {
		return nil
	}
	o.start = refill(o.start, start)
	w.who = o
	w.enter(preparing)
	err := o.preparer.Prepare(w.ctx, players.Game{Rules: rules, Start: o.start, Seed: seed})
	w.leave(preparing)
	if err != nil {
		return o.explain(w, failure(err))
	}
	return nil
}

// Ask returns the player's move in state, which it has checked. The player
// never sees state itself.
func (s *Seat) Ask(w *Watch, rules nim.Rules, state []int) (nim.Move, *Fault) {
	s.occupant.view = refill(s.occupant.view, state)
	return s.occupant.ask(w, rules, state)
}

// ask is Ask for a caller that keeps o.view equal to state. A Picker that
// changes its view misleads nobody but itself.
func (o *occupant) ask(w *Watch, rules nim.Rules, state []int) (nim.Move, *Fault) {
	if w.who = o; o.picker == nil {
		return o.move(w, rules, state)
	}
	w.enter(o.phase)
	m := o.picker.Pick(o.view)
	w.leave(o.phase)
	if err := rules.CheckMove(state, m); err != nil {
		return nim.Move{}, o.mispicked(w, rules, state, m, err)
	}
	return m, nil
}

// mispicked reports a bad Pick as the answer that Move would have given.
func (o *occupant) mispicked(w *Watch, rules nim.Rules, state []int, m nim.Move, err error) *Fault {
	var answer []int
	if m.Pile >= 0 && m.Pile < len(state) {
		answer = slices.Clone(state)
		answer[m.Pile] -= m.Take
		_, err = rules.Check(state, answer)
	}
	return o.illegal(w, answer, err)
}

func (o *occupant) move(w *Watch, rules nim.Rules, state []int) (nim.Move, *Fault) {
	var answer []int
	var err error
	own := o.gift(state)
	w.enter(o.phase)
	if o.mover != nil {
		answer, err = o.mover.MoveContext(w.ctx, own)
	} else {
		answer = o.player.Move(own)
	}
	w.leave(o.phase)
	if err != nil {
		return nim.Move{}, o.explain(w, failure(err))
	}
	m, err := rules.Check(state, answer)
	if err != nil {
		const spare = 100 // enough of an overlong answer to show what it was
		return nim.Move{}, o.illegal(w, slices.Clone(answer[:min(len(answer), len(state)+spare)]), err)
	}
	return m, nil
}

func (o *occupant) illegal(w *Watch, answer []int, err error) *Fault {
	fault := newFault(Illegal, err)
	if len(answer) > 0 {
		fault.Answer = answer
	}
	return o.explain(w, fault)
}

// explain adds the player's output to its fault.
func (o *occupant) explain(w *Watch, fault *Fault) *Fault {
	if w.ctx.Err() != nil {
		runtime.Goexit() // a player that fails as the run is interrupted is not at fault
	}
	w.enter(preparing)
	fault.Output = o.recentOutput()
	w.leave(preparing)
	return fault
}

// Close closes the player if it is an io.Closer, and leaves the seat empty.
// It waits only briefly, so a player cannot hold up the end of a run.
func (s *Seat) Close() {
	o := s.occupant
	if s.occupant = nil; o == nil || o.closer == nil {
		return
	}
	_, _ = Guard(context.Background(), Limits{Prepare: cleanUpTime}, func(w *Watch) *Fault {
		w.enter(preparing)
		o.close()
		w.leave(preparing)
		return nil
	})
}
