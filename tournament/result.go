package tournament

import "github.com/nimarena/nimarena/nim"

// A Result reports the games of an event that were counted. It prints itself as
// the commands do. It marshals to their JSON, with no NaN and no infinity, and unmarshals from it.
type Result struct {
	Format    Format
	Seed      uint64
	Rules     nim.Rules
	Piles     []int
	Starts    Starts
	Games     int  // in all, without the abandoned
	Abandoned int  // games that a person quit
	Complete  bool // the schedule is played out, or the SPRT has decided

	// Exact is set for a match in which neither player varied its moves, and every start was played.
	// Its rates are facts about those starts, so they have no intervals.
	Exact bool

	Players  []Standing // as entered in a match; best first in a tournament
	Matches  []Pairing  // in schedule order
	Lengths  Lengths
	SPRT     *SPRTResult // if the match had one
	Verdict  string      // who is stronger, in plain words, and whether forfeits decided games
	Warnings []Warning
}

// A Rate is a win rate with its 95% Wilson interval. Games that only repeat
// others do not narrow the interval. With no games, Value is 0.
// In an exact match, Low and High equal Value.
type Rate struct {
	Wins  int     `json:"wins"`
	Games int     `json:"games"`
	Value float64 `json:"value"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
}

// Forfeits counts a player's forfeits by kind.
type Forfeits struct {
	Illegal int `json:"illegal"`
	Crash   int `json:"crash"`
	Timeout int `json:"timeout"`
}

// Total returns the sum of all kinds.
func (f Forfeits) Total() int { return f.Illegal + f.Crash + f.Timeout }

// A Score is how one player did, over all and by seat.
type Score struct {
	Name                   string
	Overall, First, Second Rate
	Forfeits               Forfeits // the unplayed included
}

// A Standing is one player's result in the whole event.
type Standing struct {
	Score
	Rating   *Rating // nil in a match
	Retired  bool
	Unplayed int              // games forfeited after it was retired
	Examples []ForfeitExample // its first forfeit of each kind
}

// A Rating is a Bradley–Terry Elo rating with its 95% interval. The players'
// mean is 0.
type Rating struct {
	Elo  float64 `json:"elo"`
	Low  float64 `json:"low"`
	High float64 `json:"high"`

	// The ranks that the player may hold, from 1, given who can be told apart
	// from it at the 95% level.
	BestRank  int `json:"best_rank"`
	WorstRank int `json:"worst_rank"`
}

// A ForfeitExample is a forfeit and the game in which it happened.
type ForfeitExample struct {
	Game     int    `json:"game"`
	Opponent string `json:"opponent"`
	Forfeit
}

// A Pairing is the result between two players.
type Pairing struct {
	Players [2]Score
	Games   int
	// Pairs counts the seat-swapped pairs in which the first-named won 0, 1 and 2 games.
	Pairs [3]int
	// PValue is from the exact two-sided sign test on the pairs, repeats left out.
	PValue float64
	// Elo is the first-named's lead. It is nil where either won no game.
	Elo *float64
	// Repeated is set if the players did nothing but replay their games on each start.
	Repeated bool
}

// An SPRTResult is the state of a sequential test.
type SPRTResult struct {
	SPRT
	LLR      float64 `json:"llr"`      // log-likelihood ratio of Elo1 against Elo0
	Bound    float64 `json:"bound"`    // the test ends at this, or at its negative
	Decision string  `json:"decision"` // "elo0", "elo1" or "undecided"
}

// A Warning is something that a reader of the result should know. Its kind is
// one of repeated-games, decided-starts, unused-starts, odd-games, retired,
// rules-not-passed, close-failed and incomplete, or one from the [Setup].
type Warning struct {
	Kind string `json:"kind"`
	Text string `json:"text"`
}
