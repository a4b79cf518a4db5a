package tournament

import "github.com/nimarena/nimarena/tournament/internal/stats"

// A match is exact if neither player varies its moves and every start has been played.
// It then needs no statistics. These constants say how much must show that neither varies.
const (
	// givenReplays is how many games must have been replayed alike on starts that the user gave.
	givenReplays = 8
	// drawnReplays is the same for starts that were drawn from a board, where a rare slip is easier to miss.
	drawnReplays = 1000
)

// isExact reports whether the games of a match so far are all that these players can play from its starts.
func (e *Event) isExact(t *stats.Tally) bool {
	if e.scoreboard.Abandoned() > 0 || e.scoreboard.AnyStrike() {
		return false
	}

	games := e.scoreboard.Counted()
	if e.startsAreGiven() {
		distinct := t.Fresh.Won(0) + t.Fresh.Won(1)
		return e.replays(games) >= 0 && t.Repeated() && t.Repeats() >= max(givenReplays, distinct)
	}

	replayedAlike := t.Repeated() && e.replays(games) >= drawnReplays
	return e.coversBoard(games) && e.setup.SPRT == nil && (replayedAlike || e.habits.Fixed())
}

func (e *Event) startsAreGiven() bool {
	return e.setup.Starts == FixedStarts || e.setup.Starts == ListedStarts || e.starts.Len() == 1
}

// onlyStart returns the start of every game, or nil if the games have several.
func (e *Event) onlyStart() []int {
	if e.starts.Len() != 1 {
		return nil
	}
	return e.starts.At(0, nil)
}

// coversBoard reports whether that many games of a match play every position within the piles from both seats.
func (e *Event) coversBoard(games int) bool {
	return e.setup.Format == HeadToHead && !e.startsAreGiven() && e.starts.Len() > 1 && e.replays(games) >= 0
}

// replays returns how many of a pairing's games come after the starts have gone round once.
func (e *Event) replays(games int) int { return games - 2*e.starts.Len() }

// makeExact takes the intervals off a score's rates.
func (s *Score) makeExact() {
	for _, rate := range []*Rate{&s.Overall, &s.First, &s.Second} {
		rate.Low, rate.High = rate.Value, rate.Value
	}
}
