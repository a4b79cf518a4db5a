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

// prepare tells the player of a new game, in every way that it accepts.
func (p *player) prepare(w *Watch, rules nim.Rules, start []int, seed uint64) *Forfeit {
	if !p.takesRules() {
		return nil
	}

	p.start = copyInto(p.start, start)
	// Building the Game inside the call below would copy it just after writing it, which costs as much as a move.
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

// ask returns the player's move in state, which it has checked. A built-in player reads
// state itself, and may still be reading it after a timeout. Any other player gets a copy.
//
// Most players run in this process and have only Move. Their path calls as little as it can.
func (p *player) ask(w *Watch, rules nim.Rules, state []int) (nim.Move, *Forfeit) {
	w.current = p

	if p.builtin != nil {
		w.enter(p.movePhase)
		m := p.builtin.Pick(state)
		w.leave(p.movePhase)

		if !rules.Allows(state, m) {
			return nim.Move{}, p.illegal(w, nil, rules.CheckMove(state, m))
		}
		return m, nil
	}

	var answer []int
	if own := p.copyForPlayer(state); p.onlyMoves {
		w.enter(p.movePhase)
		answer = p.plain.Move(own)
		w.leave(p.movePhase)
	} else {
		var err error
		if answer, err = p.moveOrFail(w, own); err != nil {
			return nim.Move{}, p.failed(w, err)
		}
	}

	m, err := rules.Check(state, answer)
	if err != nil {
		const spare = 100 // This is enough of an overlong answer to show what it was.
		shown := answer[:min(len(answer), len(state)+spare)]
		return nim.Move{}, p.illegal(w, slices.Clone(shown), err)
	}
	return m, nil
}

// moveOrFail asks a player that may give an error, or that may be another program.
func (p *player) moveOrFail(w *Watch, state []int) (answer []int, err error) {
	p.begin(w, p.movePhase)
	if p.mover != nil {
		answer, err = p.mover.MoveContext(w.ctx, state)
	} else {
		answer = p.plain.Move(state)
		if answer == nil && p.failer != nil {
			err = p.failer.Err()
		}
	}
	p.end(w, p.movePhase)
	return answer, err
}

func (p *player) illegal(w *Watch, answer []int, err error) *Forfeit {
	forfeit := newForfeit(Illegal, err)
	if len(answer) > 0 {
		forfeit.Answer = answer
	}
	return p.blame(w, forfeit)
}

// failed classifies an error that the player returned.
func (p *player) failed(w *Watch, err error) *Forfeit {
	kind := Crash
	switch {
	case errors.Is(err, players.ErrMachine):
		w.stop(err)
	case errors.Is(err, players.ErrQuit):
		kind = Quit
	case errors.Is(err, players.ErrBadAnswer):
		kind = Illegal
	}
	return p.blame(w, newForfeit(kind, err))
}

// blame adds the player's output to its forfeit.
func (p *player) blame(w *Watch, forfeit *Forfeit) *Forfeit {
	if err := w.ctx.Err(); err != nil {
		w.stop(err) // A player that fails as the run is interrupted is not at fault.
	}
	w.enter(preparing)
	forfeit.Output = p.recentOutput()
	w.leave(preparing)
	return forfeit
}
