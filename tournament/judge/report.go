package judge

import (
	"cmp"
	"slices"

	"github.com/nimarena/nimarena/internal/explain"
	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/tournament"
	"github.com/nimarena/nimarena/tournament/internal/referee"
)

// A Report is the result of a check. A position counts as legal, or as
// correct, only if every answer in it was.
type Report struct {
	Name    string    `json:"name"`
	Seed    uint64    `json:"seed"`
	Rules   nim.Rules `json:"rules"`
	Piles   []int     `json:"piles"`
	Repeats int       `json:"repeats"`

	Positions        int      `json:"positions"` // how many were asked
	Legal            int      `json:"legal"`
	WinningPositions int      `json:"winning_positions"` // the unasked ones too
	Correct          int      `json:"correct"`           // winning positions that the player kept won
	Accuracy         *float64 `json:"accuracy"`          // Correct over WinningPositions; nil if there are none
	// AnswerAccuracy is, over the winning positions, the mean share of answers that win.
	// It ranks random players, whom Accuracy marks down for any one mistake.
	AnswerAccuracy *float64 `json:"answer_accuracy"`
	Unasked        int      `json:"unasked"`               // left out after too many timeouts or deaths
	OutOfTime      bool     `json:"out_of_time,omitempty"` // whether the TimeLimit or the context cut the asking short
	Exhaustive     bool     `json:"exhaustive"`
	Sampled        bool     `json:"sampled"`
	Deterministic  bool     `json:"deterministic"` // whether all its answers in a position agreed, in games too
	// UnaskedWinning positions count as missed, so with any the accuracies are only lower bounds.
	UnaskedWinning int `json:"unasked_winning"`

	Answers   int        `json:"answers"`              // how many answers the figures rest on
	Games     int        `json:"games"`                // how many real games were played
	Forfeits  int        `json:"forfeits"`             // how many of those games the player forfeited
	DependsOn Dependence `json:"depends_on,omitempty"` // why it is not deterministic, if that is known

	// These are the smallest failures, ordered by fewest sticks, then fewest non-empty piles, then pile by pile.
	FirstFault   *tournament.Forfeit `json:"first_fault"`
	FirstMistake *Mistake            `json:"first_mistake"`
	// BetweenGames is set if FirstFault came in no move, but as the player was told of a game's end or start.
	BetweenGames bool `json:"between_games,omitempty"`
	// OutOfOrderFaults counts faults that came only when positions were asked in an order that no game has.
	// They would have shown in the real games if they could happen there, so they do not count against the player.
	OutOfOrderFaults int `json:"out_of_order_faults,omitempty"`

	// SureWins counts the winning positions that it wins whatever the opponent does.
	// It is nil unless the player is deterministic, and every position was asked.
	SureWins *int `json:"sure_wins"`
	// LosingLine beats it from the smallest of the others.
	LosingLine *Line `json:"losing_line"`

	// VsRandom is nil if timeouts, or the length of a game, put it out of reach.
	VsRandom  *VsRandom   `json:"vs_random"`
	Diagnoses []Diagnosis `json:"diagnoses"`

	Against *Comparison `json:"against,omitempty"` // see [Report.CompareWith]
	// Notes are on how the player was run. String shows them, and the caller may add more.
	Notes []string `json:"notes,omitempty"`

	positions *positions
	marks     []mark
}

// A Dependence is what, beside the position, a player's answers depend on.
type Dependence string

// These are the kinds of Dependence. A player with both depends on Chance.
const (
	Chance  Dependence = "dice"    // a new player answered differently, though everything before had been the same
	History Dependence = "history" // its earlier moves or games; only its answers in real games then count
)

// A Mistake is a legal move that gives away a win.
type Mistake struct {
	State   []int   `json:"state"`
	Played  []int   `json:"played"`
	Winning [][]int `json:"winning"` // the states that win; at most 100
	Why     string  `json:"why"`
}

// VsRandom is the player's chance to beat Random from the full piles.
type VsRandom struct {
	First   float64 `json:"first"`
	Second  float64 `json:"second"`
	WinRate float64 `json:"win_rate"` // over both seats
	Exact   bool    `json:"exact"`
	// AtLeast marks rates that count the unasked positions as lost games.
	AtLeast bool `json:"at_least,omitempty"`
	// Beats says whether WinRate is over a half, or [Config].Above. A player that moves at
	// random gets Yes less than once in 1,000 checks.
	Beats Verdict `json:"beats"`

	// An estimate comes from this many games, and has 95% intervals.
	Games    int         `json:"games,omitempty"`
	FirstCI  *[2]float64 `json:"first_ci,omitempty"`
	SecondCI *[2]float64 `json:"second_ci,omitempty"`
}

// A Verdict answers a question that the evidence may leave open.
type Verdict string

// These are the verdicts.
const (
	Yes     Verdict = "yes"
	No      Verdict = "no"
	Unclear Verdict = "unclear" // too close to call
)

// A Diagnosis is a cause that the answers show, with how to fix it.
type Diagnosis struct {
	Kind string `json:"kind"`
	Text string `json:"text"`
	// Elsewhere is nil if the cause explains the failure that the report shows.
	// Otherwise it is the smallest position that shows this cause.
	Elsewhere []int `json:"elsewhere,omitempty"`
}

// Flawless reports whether no answer was a fault or a mistake.
func (r *Report) Flawless() bool { return r.FirstFault == nil && r.FirstMistake == nil }

// newFault returns a forfeit to report. Quitting is no answer to a check, so it counts as illegal.
func newFault(state []int, f *referee.Forfeit) *tournament.Forfeit {
	fault := referee.At(state, f)
	if fault.Kind == referee.Quit {
		fault.Kind = tournament.Illegal
	}
	return fault
}

func newMistake(rules nim.Rules, state []int, played nim.Move) *Mistake {
	m := &Mistake{State: slices.Clone(state), Why: explain.Why(rules, state)}
	m.Played, _ = rules.Apply(state, played)
	winning := rules.WinningMoves(state)
	for _, w := range winning[:min(len(winning), 100)] {
		next, _ := rules.Apply(state, w)
		m.Winning = append(m.Winning, next)
	}
	return m
}

// report returns all but the figures against an opponent. With cutShort, time ended the exam.
func (x *exam) report(traits referee.Traits, cutShort bool) *Report {
	r := &Report{
		Name: cmp.Or(traits.Name, "Player"), Seed: x.Seed, Rules: x.Rules, Piles: x.Piles, Repeats: x.Repeats,
		Sampled: !x.positions.exhaustive(), Deterministic: !x.varies && !x.onlyGames(),
		Answers: x.answers, Games: x.games, Forfeits: x.forfeits, DependsOn: x.dependsOn,
		FirstFault: cmp.Or(x.betweenGames, x.fault, x.rareFault), BetweenGames: x.betweenGames != nil,
		FirstMistake: x.mistake, OutOfOrderFaults: x.outOfOrderFaults,
		Diagnoses: x.diagnose(), positions: x.positions, marks: x.marks,
	}

	shares := 0.0
	for i, m := range x.marks {
		x.positions.at(i, x.state)
		winning := x.Rules.MoverWins(x.state)
		r.count(m, winning)
		if winning && m&asked != 0 {
			shares += x.shareRight(i)
		}
	}

	r.Positions = len(x.marks) - r.Unasked
	// A failure between games, or outside a sample, is in no position that was counted. It costs one.
	if r.FirstFault != nil && r.Legal == r.Positions {
		r.Legal = max(r.Legal-1, 0)
	}

	if r.FirstMistake != nil && r.Correct == r.WinningPositions && r.Correct > 0 {
		r.Correct--
		shares--
	}

	if r.WinningPositions > 0 {
		r.Accuracy = new(float64(r.Correct) / float64(r.WinningPositions))
		r.AnswerAccuracy = new(shares / float64(r.WinningPositions))
	}

	r.Exhaustive = !r.Sampled && r.Unasked == 0
	// With some games played and every position asked, a good many twice, the rest would add little.
	enough := r.Games > 0 && r.Unasked == 0 && r.Answers >= r.Positions+min(r.Positions, enoughRepeated)
	r.OutOfTime = cutShort && !enough

	for _, note := range []string{traits.RulesWarning(x.Rules), x.closeWarning} {
		if note != "" {
			r.Notes = append(r.Notes, note)
		}
	}
	return r
}

// shareRight returns the share of a position's answers that were right. If the player
// has stopped answering, the answers that it did not give count as wrong.
func (x *exam) shareRight(i int) float64 {
	due := int(x.scores[i].all)
	if x.silent && x.varies && !x.onlyGames() {
		due = max(due, int(x.real.scores[i].all)+x.rounds())
	}
	return float64(x.scores[i].right) / float64(due)
}

// count enters one position. One that was not asked counts as missed, or else
// a player that hangs would score above one that answers badly.
func (r *Report) count(m mark, winning bool) {
	if m&asked == 0 {
		r.Unasked++
	} else if m&faulted == 0 {
		r.Legal++
	}

	if winning {
		r.WinningPositions++
	}
	if winning && m&asked == 0 {
		r.UnaskedWinning++
	}
	if winning && m.right() {
		r.Correct++
	}
}
