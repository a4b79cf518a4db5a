package judge

import (
	"math"
	"slices"

	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/tournament/internal/schedule"
)

// A Line is one way to beat the player from a position that it should win.
type Line struct {
	// States has the start, and then the piles after each move. The player moves first.
	States [][]int `json:"states"`
	// Forfeits is set if it has no legal answer in the last state. Otherwise that is the end of the game.
	Forfeits bool `json:"forfeits"`
}

// addExactFigures works out how a player that always answers alike does against Random, and against the best play.
func (x *exam) addExactFigures(r *Report) {
	picks := make([]pick, x.positions.box.Size())
	for i, number := range x.positions.numbers {
		picks[number] = x.picks[i]
	}

	own, others := chances(x.Config, x.positions.box, picks, againstRandom)
	v := &VsRandom{First: own[len(own)-1], Second: others[len(own)-1], Beats: No}
	v.WinRate = (v.First + v.Second) / 2
	v.AtLeast = r.Unasked > 0
	v.Exact = !v.AtLeast
	if v.WinRate > x.Above+1e-9 {
		v.Beats = Yes
	} else if v.AtLeast {
		v.Beats = Unclear
	}

	r.VsRandom = v
	if v.AtLeast {
		return
	}

	// The floor is 1 only if every reply leaves a sure win.
	sure, _ := chances(x.Config, x.positions.box, picks, math.Floor)
	r.SureWins = new(0)
	for i, number := range x.positions.numbers {
		if sure[number] == 1 {
			*r.SureWins++
		} else if r.LosingLine == nil {
			x.positions.at(i, x.state)
			if x.Rules.MoverWins(x.state) {
				r.LosingLine = x.losingLine(int(number), picks, sure)
			}
		}
	}
}

// againstRandom is the opponent for chances that picks any reply. It only trims rounding errors,
// which the sliding sums leave behind where the true chance is 0.
func againstRandom(mean float64) float64 {
	const noise = 1e-14
	if mean < noise {
		return 0
	}
	return min(mean, 1)
}

// chances returns the player's chance to win each position of the box: in own if the player is to move,
// and in others if the opponent is. A fault is a lost game.
//
// The function opponent turns the mean chance after all the opponent's replies into the chance in that position.
// Every move leads to a smaller number, so one pass over the box is enough.
func chances(cfg Config, b schedule.Box, picks []pick, opponent func(float64) float64) (own, others []float64) {
	rules, strides := cfg.Rules, b.Strides()
	own, others = make([]float64, b.Size()), make([]float64, b.Size())

	// Takes with no gap reach a run of positions along their pile's line.
	// A sliding sum for each line makes the cost independent of the run's length.
	sums := make([][]float64, len(strides))
	for p, stride := range strides {
		if cfg.Piles[p] > 0 {
			sums[p] = make([]float64, stride)
		}
	}

	state := make([]int, len(cfg.Piles))
	for i := range b.Size() {
		// Add up the player's chances after each move of the opponent.
		total, moves := 0.0, 0
		for p, size := range state {
			count := rules.TakeCount(size)
			moves += count
			if hasGaps := count == 0 || rules.NthTake(count-1) != count; hasGaps {
				for n := range count {
					total += own[i-rules.NthTake(n)*strides[p]]
				}
				continue
			}

			sum := &sums[p][uint32(i)%uint32(strides[p])]
			if size == 1 {
				*sum = 0
			}

			*sum += own[i-strides[p]]
			if count == rules.TakeCount(size-1) { // The run has moved along, and has not just grown.
				*sum -= own[i-(count+1)*strides[p]]
			}
			total += *sum
		}

		switch {
		case moves > 0:
			others[i] = opponent(total / float64(moves))
		case rules.Normal:
			others[i] = 1
		default:
			own[i] = 1
		}

		if m := picks[i]; m.take > 0 {
			own[i] = others[i-int(m.take)*strides[m.pile]]
		}
		b.Next(state)
	}
	return own, others
}

// losingLine starts from x.state, which has that number. The opponent takes as much as it can.
func (x *exam) losingLine(number int, picks []pick, sure []float64) *Line {
	strides := x.positions.box.Strides()
	state := slices.Clone(x.state)
	line := &Line{States: [][]int{slices.Clone(state)}}
	for ownTurn := true; !x.Rules.Over(state); ownTurn = !ownTurn {
		m := nim.Move{Pile: int(picks[number].pile), Take: int(picks[number].take)}
		if ownTurn && m.Take <= 0 {
			line.Forfeits = true
			break
		}

		if !ownTurn {
			m = nim.Move{}
			for reply := range x.Rules.Moves(state) {
				if sure[number-reply.Take*strides[reply.Pile]] == 0 && reply.Take > m.Take {
					m = reply
				}
			}
		}

		state[m.Pile] -= m.Take
		number -= m.Take * strides[m.Pile]
		line.States = append(line.States, slices.Clone(state))
	}
	return line
}
