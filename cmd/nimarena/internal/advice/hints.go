package advice

import (
	"github.com/nimarena/nimarena/tournament/judge"
)

// Hints says how much a student is told of where their bot goes wrong. The zero value is StrategyHints.
type Hints string

// These are the levels of Hints.
const (
	NoHints       Hints = "none"     // the figures alone
	PositionHints Hints = "position" // the position and the winning move
	StrategyHints Hints = "strategy" // the method too
)

// Allowed returns a copy of a report with only what this level of hints may show. Its
// diagnoses also name the flags that may help. Under NoHints the copy has no fault
// and no mistake, so ask the original report whether the bot is flawless.
func (h Hints) Allowed(r *judge.Report) *judge.Report {
	allowed := *r
	allowed.Diagnoses = []judge.Diagnosis{}
	if h == NoHints {
		allowed.FirstFault = nil
		allowed.FirstMistake = nil
		allowed.LosingLine = nil
		if r.Against != nil {
			allowed.Against = new(*r.Against)
			allowed.Against.SmallestFixed, allowed.Against.SmallestBroken = nil, nil
		}
		return &allowed
	}

	if h == PositionHints && r.FirstMistake != nil {
		allowed.FirstMistake = new(*r.FirstMistake)
		allowed.FirstMistake.Why = ""
	}
	for _, d := range r.Diagnoses {
		d.Text += flagAdvice[d.Kind]
		if h == PositionHints && !causes[d.Kind].hidesMethod {
			d.Text = "It seems that " + Explain(d.Kind) + "."
		}
		allowed.Diagnoses = append(allowed.Diagnoses, d)
	}
	return &allowed
}

// flagAdvice is what the command adds to a diagnosis that a flag may fix.
var flagAdvice = map[string]string{
	judge.NoReturn:   " If it is meant only to change the piles, add --answer changed.",
	judge.WrongShape: " If it is meant to answer in another way, say how with --answer.",
	judge.PlaysHalf:  " If that is its game, add --max-take half.",
}

// causes describes each kind of diagnosis.
var causes = map[string]struct {
	clause           string // what Explain returns
	explainsForfeits bool   // whether it explains forfeits rather than missed wins
	hidesMethod      bool   // whether its full text is safe to show, since it does not say how to win
}{
	judge.NormalPlay: {clause: "it plays as if whoever makes the last move wins"},
	judge.MiserePlay: {clause: "it plays as if whoever makes the last move loses"},
	judge.Endgame:    {clause: "it goes wrong only near the end of a game"},
	judge.PlaysHalf: {
		clause:      "it plays the game in which a move takes at most half of a pile",
		hidesMethod: true,
	},
	judge.IgnoresMaxTake: {
		clause:           "it takes more than the limit",
		explainsForfeits: true,
	},
	judge.TakeNotAllowed: {
		clause:           "it takes a number that is not allowed",
		explainsForfeits: true,
		hidesMethod:      true,
	},
	judge.PlainNim: {
		clause:           "it is right for plain Nim, in which a move takes any number",
		explainsForfeits: true,
	},
	judge.NoMoveWhenLosing: {
		clause:           "it fails when it has no winning move",
		explainsForfeits: true,
		hidesMethod:      true,
	},
	judge.EmptyPiles: {
		clause:           "it fails when a pile is empty",
		explainsForfeits: true,
		hidesMethod:      true,
	},
	judge.NoReturn: {
		clause:           "it returns nothing",
		explainsForfeits: true,
		hidesMethod:      true,
	},
	judge.AssumesStart: {
		clause:           "it fails only in games that begin at another position",
		explainsForfeits: true,
		hidesMethod:      true,
	},
	judge.WrongShape: {
		clause:           "its answer is not the list of piles",
		explainsForfeits: true,
		hidesMethod:      true,
	},
}

// Explain says what a kind of diagnosis means, in a clause such as "it returns nothing".
// It gives away no position and no method.
func Explain(kind string) string {
	cause, known := causes[kind]
	if !known {
		return kind
	}
	return cause.clause
}
