package referee

import (
	"errors"
	"fmt"
	"slices"
)

// Replay referees a recorded game again. It checks the outcome's winner and
// forfeit against its moves, and fills in the rest. The names are for messages.
func (g *Game) Replay(start []int, names [2]string, o *Outcome) error {
	g.Reset(start)
	for i, m := range o.Moves {
		if !g.Rules.Allows(g.state, m) {
			return fmt.Errorf("move %d is illegal: %w", i+1, g.Rules.CheckMove(g.state, m))
		}
		g.apply(m)
	}

	o.Length = g.length
	o.MovesHash = g.hash

	finished := g.Rules.Over(g.state)
	wonByLastMove := o.Forfeit == nil && o.Winner == g.lastMoveWinner()
	abandoned := o.Forfeit == nil && o.Winner == Nobody
	switch {
	case finished && !wonByLastMove:
		return fmt.Errorf("the moves make %s the winner, by the last move", names[g.lastMoveWinner()])
	case finished || abandoned:
		return nil
	case o.Forfeit == nil:
		return errors.New("it has a winner, but a move is left and nobody forfeited")
	}
	return g.checkForfeit(o.Winner, o.Forfeit)
}

func (g *Game) checkForfeit(winner int, f *Forfeit) error {
	_, illegal := g.Rules.Check(g.state, f.Answer)
	// Before the first move either player may fail, while it prepares.
	mayBeWinner := winner == 1-g.turn || g.length == 0 && winner == 0
	switch {
	case f.Kind != Illegal && f.Kind != Crash && f.Kind != Timeout:
		return fmt.Errorf("%q is no kind of forfeit", f.Kind)
	case !mayBeWinner:
		return errors.New("the player who forfeited was not the one to move")
	case !slices.Equal(f.State, g.state):
		return errors.New("the forfeit is not in the position that the moves reach")
	case illegal == nil:
		return errors.New("the answer that was forfeited is legal")
	}
	return nil
}
