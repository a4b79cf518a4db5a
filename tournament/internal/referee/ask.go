package referee

import (
	"errors"
	"slices"

	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/players"
)

// begin is Watch.enter for a call that may go to another program.
func (p *player) begin(w *Watch, in phase) {
	w.current = p
	if p.delayer != nil {
		w.delayer.Store(p)
	}
	w.enter(in)
}

func (p *player) end(w *Watch, in phase) {
	w.leave(in)
	if p.delayer != nil {
		w.delayer.Store(nil)
	}
}

func (p *player) prepare(w *Watch, rules nim.Rules, start []int, seed uint64) *Fault {
	if !p.hearsRules() {
		return nil
	}
	p.start = copyInto(p.start, start)
	// Built in the call below, this would be copied just as it is written, which costs as much as a move.
	game := players.Game{Rules: rules, Start: p.start, Seed: seed}
	var err error
	p.begin(w, preparing)
	if p.setter != nil || p.takes != nil {
		p.setRules(rules, start)
	}
	if p.preparer != nil {
		err = p.preparer.Prepare(w.ctx, game)
	}
	p.end(w, preparing)
	if err != nil {
		return p.failed(w, err)
	}
	return nil
}

func (p *player) setRules(rules nim.Rules, start []int) {
	takes, limit := rules.Takes.For(start), rules.MaxTake
	if len(takes) > 0 {
		limit = slices.Max(takes)
	}
	if p.setter != nil {
		p.setter.SetRules(rules.Normal, limit)
	}
	if p.takes != nil && len(takes) > 0 {
		p.takes.SetTakes(takes)
	}
}

// ask returns the player's move in state, which it has checked. The caller
// keeps p.view equal to state. A Picker that changes it misleads only itself.
func (p *player) ask(w *Watch, rules nim.Rules, state []int) (nim.Move, *Fault) {
	if p.picker == nil {
		return p.askForState(w, rules, state)
	}
	p.begin(w, p.movePhase)
	m := p.picker.Pick(p.view)
	p.end(w, p.movePhase)
	if !rules.Allows(state, m) {
		return nim.Move{}, p.badPick(w, rules, state, m)
	}
	return m, nil
}

// badPick reports an illegal Pick as the answer that Move would have given.
func (p *player) badPick(w *Watch, rules nim.Rules, state []int, m nim.Move) *Fault {
	if m.Pile < 0 || m.Pile >= len(state) {
		return p.illegal(w, nil, rules.CheckMove(state, m))
	}
	answer := slices.Clone(state)
	answer[m.Pile] -= m.Take
	_, err := rules.Check(state, answer)
	return p.illegal(w, answer, err)
}

func (p *player) askForState(w *Watch, rules nim.Rules, state []int) (nim.Move, *Fault) {
	var answer []int
	var err error
	own := p.copyForPlayer(state)
	p.begin(w, p.movePhase)
	if p.mover != nil {
		answer, err = p.mover.MoveContext(w.ctx, own)
	} else {
		answer = p.nim.Move(own)
		if answer == nil && p.failer != nil {
			err = p.failer.Err()
		}
	}
	p.end(w, p.movePhase)
	if err != nil {
		return nim.Move{}, p.failed(w, err)
	}
	m, err := rules.Check(state, answer)
	if err != nil {
		const spare = 100 // enough of an overlong answer to show what it was
		shown := answer[:min(len(answer), len(state)+spare)]
		return nim.Move{}, p.illegal(w, slices.Clone(shown), err)
	}
	return m, nil
}

func (p *player) illegal(w *Watch, answer []int, err error) *Fault {
	fault := newFault(Illegal, err)
	if len(answer) > 0 {
		fault.Answer = answer
	}
	return p.blame(w, fault)
}

// failed classifies an error that the player returned.
func (p *player) failed(w *Watch, err error) *Fault {
	kind := Crash
	switch {
	case errors.Is(err, players.ErrMachine):
		w.stop(err)
	case errors.Is(err, players.ErrQuit):
		kind = Quit
	case errors.Is(err, players.ErrBadAnswer):
		kind = Illegal
	}
	return p.blame(w, newFault(kind, err))
}

// blame adds the player's output to its fault.
func (p *player) blame(w *Watch, fault *Fault) *Fault {
	if err := w.ctx.Err(); err != nil {
		w.stop(err) // a player that fails as the run is interrupted is not at fault
	}
	w.enter(preparing)
	fault.Output = p.recentOutput()
	w.leave(preparing)
	return fault
}
