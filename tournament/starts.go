package tournament

import (
	"fmt"

	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/tournament/internal/schedule"
)

// chooseStarts also settles the number of games for AllStarts, and notes what deserves a warning.
func (e *Event) chooseStarts() error {
	s := &e.setup
	drawn := s.Starts == RandomStarts || s.Starts == AllStarts
	switch {
	case s.Starts == FixedStarts:
		e.starts = schedule.Listed([][]int{s.Piles})
	case s.Starts == ListedStarts:
		e.starts = schedule.Listed(s.Positions)
		if used := (s.Games + 1) / 2; used < len(s.Positions) {
			e.warn("unused-starts", "Only the first %d of the %d starts are played. "+
				"It takes %d games to play them all.", used, len(s.Positions), 2*len(s.Positions))
		}
	case drawn && s.Rules.Forced(s.Piles):
		e.starts = schedule.Listed([][]int{s.Piles})
		e.warn("decided-starts", "Within %s every line of play has the same winner, so all games start from those "+
			"piles and show no skill. Use larger piles, and rules with a choice of takes.", prose.Piles(s.Piles))
	case s.Starts == RandomStarts:
		e.starts = schedule.Random(s.Rules, s.Piles, s.Seed)
	case s.Starts == AllStarts:
		starts, fits := schedule.All(s.Rules, s.Piles)
		if !fits {
			return fmt.Errorf("there are over %s positions within %s, too many to play them all: "+
				"use random starts or smaller piles", prose.Number(schedule.MaxStarts), prose.Piles(s.Piles))
		}
		e.starts = starts
	default:
		return fmt.Errorf("unknown starts %q: use fixed, random, all or listed", s.Starts)
	}

	if s.Starts == AllStarts {
		s.Games = 2 * e.starts.Len()
	}
	return nil
}

// evenOutGames rounds a tournament's odd number of games up. Otherwise the player who
// was named earlier would move first more often, and the ratings would follow the order of entry.
func (e *Event) evenOutGames() {
	s := &e.setup
	if s.Format == HeadToHead || s.Games%2 == 0 {
		return
	}

	if s.KeepOddGames {
		e.warn("odd-games", "In each pairing, the player who was named earlier moved first once more than the other, "+
			"so the ratings depend on the order of the players.")
		return
	}

	// This warning goes in the set-up, so that a record keeps it.
	text := fmt.Sprintf("Each pairing plays %s, not %s, so that both players move first equally often.",
		prose.Count(s.Games+1, "game"), prose.Number(s.Games))
	s.Warnings = append(s.Warnings, Warning{"odd-games", text})
	s.Games++
}
