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
		if h == PositionHints && !causes[d.Kind].noMethod {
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
	line     string
	legality bool // whether it explains forfeits rather than missed wins
	noMethod bool // whether its full text is safe to show, since it does not say how to win
}{
	judge.NormalPlay:       {"it plays as if whoever makes the last move wins", false, false},
	judge.MiserePlay:       {"it plays as if whoever makes the last move loses", false, false},
	judge.Endgame:          {"it goes wrong only near the end of a game", false, false},
	judge.PlaysHalf:        {"it plays the game in which a move takes at most half of a pile", false, true},
	judge.IgnoresMaxTake:   {"it takes more than the limit", true, false},
	judge.TakeNotAllowed:   {"it takes a number that is not allowed", true, true},
	judge.PlainNim:         {"it is right for plain Nim, in which a move takes any number", true, false},
	judge.NoMoveWhenLosing: {"it fails when it has no winning move", true, true},
	judge.EmptyPiles:       {"it fails when a pile is empty", true, true},
	judge.NoReturn:         {"it returns nothing", true, true},
	judge.AssumesStart:     {"it fails only in games that begin at another position", true, true},
	judge.WrongShape:       {"its answer is not the list of piles", true, true},
}

// Explain says what a kind of diagnosis means, in a clause such as "it returns nothing".
// It gives away no position and no method.
func Explain(kind string) string {
	cause, known := causes[kind]
	if !known {
		return kind
	}
	return cause.line
}
