package judge

import "github.com/nimarena/nimarena/tournament"

// enoughToRefute is how many faults real games must have been expected to show, and did not,
// before faults outside games are put down to the order of the questions. Chance does that once in 1,000.
const enoughToRefute = 7

// weighOutsideFaults decides about faults that real games never showed, and that the report would otherwise lose.
// A fault that is too rare for the games to refute counts. Any others are reported as a number.
func (x *exam) weighOutsideFaults() {
	if x.fault != nil || x.betweenGames != nil {
		return
	}

	var example *tournament.Forfeit
	faults, answers := 0, 0
	for _, t := range x.surveys {
		faults += t.faults
		answers += t.answers
		if example == nil {
			example = t.fault
		}
	}

	expected := float64(faults) * float64(x.real.answers) / float64(max(answers, 1))
	if expected < enoughToRefute {
		x.rareFault = example
	} else {
		x.outOfOrderFaults = faults
	}
}
