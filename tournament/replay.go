package tournament

import (
	"errors"
	"fmt"
	"slices"

	"github.com/nimarena/nimarena/internal/plain"
	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/tournament/internal/referee"
)

// replay referees a recorded game again, and checks its ending against its moves.
func replay(rules nim.Rules, g Game) (outcome, error) {
	table := referee.Game{Rules: rules}
	table.Reset(g.Start)
	for i, m := range g.Moves {
		if err := table.Replay(m); err != nil {
			return outcome{}, fmt.Errorf("move %d is illegal: %w", i+1, err)
		}
	}
	o := outcome{winner: g.Winner, length: table.Length, print: table.Print, moves: g.Moves}
	switch {
	case table.Over() && (g.Forfeit != nil || g.Winner != table.Winner()):
		return o, fmt.Errorf("the moves make %s the winner, by the last stick", g.Players[table.Winner()])
	case table.Over() || g.Winner == Nobody && g.Forfeit == nil:
		return o, nil
	case g.Forfeit == nil:
		return o, errors.New("it has a winner, but sticks are left and nobody forfeited")
	}

	f := *g.Forfeit
	f.Reason, f.Output = plain.Line(f.Reason, referee.LongestReason), plain.Text(f.Output)
	o.forfeit = &f
	_, illegal := rules.Check(table.State, f.Answer)
	switch {
	case f.Kind != Illegal && f.Kind != Crash && f.Kind != Timeout:
		return o, fmt.Errorf("%q is no kind of forfeit", f.Kind)
	// Before the first move either player may fail, while it prepares.
	case g.Winner != 1-table.Turn && (table.Length > 0 || g.Winner != 0):
		return o, errors.New("the player who forfeited was not the one to move")
	case !slices.Equal(f.State, table.State):
		return o, errors.New("the forfeit is not in the position that the moves reach")
	case illegal == nil:
		return o, errors.New("the answer that was forfeited is legal")
	}
	return o, nil
}
