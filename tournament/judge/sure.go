package judge

import (
	"slices"

	"github.com/nimarena/nimarena/nim"
)

// A Line is one way to beat the player from a position that it should win.
type Line struct {
	// States has the start, and then the piles after each move. The player moves first.
	States [][]int `json:"states"`
	// Forfeits is set if it has no legal answer in the last state. Otherwise that is the end of the game.
	Forfeits bool `json:"forfeits"`
}

// picksByNumber returns the first answers in the order of the box.
func (x *exam) picksByNumber() []pick {
	picks := make([]pick, x.positions.box.Size())
	for i, number := range x.positions.numbers {
		picks[number] = x.picks[i]
	}
	return picks
}

// sureWins counts the positions that a player who always answers alike wins
// whatever the opponent does, and finds a line from the smallest won one that it can lose.
func (x *exam) sureWins(picks []pick) (count int, losing *Line) {
	sure := x.sureFrom(picks)
	for i, number := range x.positions.numbers {
		if sure[number] {
			count++
		} else if losing == nil {
			x.positions.at(i, x.state)
			if x.Rules.MoverWins(x.state) {
				losing = x.losingLine(int(number), picks, sure)
			}
		}
	}
	return count, losing
}

// sureFrom returns, for each position of the box, whether the player to move is sure to win it.
func (x *exam) sureFrom(picks []pick) []bool {
	b, strides := x.positions.box, x.positions.box.Strides()
	own, others := make([]bool, b.Size()), make([]bool, b.Size()) // with the player to move, and the opponent
	own[0] = !x.Rules.Normal
	others[0] = x.Rules.Normal
	// The opponent's takes from a pile reach a run of positions. For each such run,
	// unsure holds the largest size of that pile so far at which the player can be beaten.
	unsure := make([][]int32, len(strides))
	for p, stride := range strides {
		if x.Piles[p] > 0 {
			unsure[p] = make([]int32, stride)
		}
	}
	clear(x.state)
	for i := 1; i < b.Size(); i++ {
		b.Next(x.state)
		others[i] = true
		for p, size := range x.state {
			if size == 0 {
				continue
			}
			last := &unsure[p][uint32(i)%uint32(strides[p])]
			if !own[i-strides[p]] {
				*last = int32(size - 1)
			} else if size == 1 {
				*last = -1
			}
			others[i] = others[i] && int(*last) < size-x.Rules.TakeLimit(size)
		}
		m := picks[i]
		own[i] = m.take > 0 && others[i-int(m.take)*strides[m.pile]]
	}
	return own
}

// losingLine starts from x.state, which has that number. The opponent takes as much as it can.
func (x *exam) losingLine(number int, picks []pick, sure []bool) *Line {
	strides := x.positions.box.Strides()
	state := slices.Clone(x.state)
	line := &Line{States: [][]int{slices.Clone(state)}}
	for ownTurn := true; number > 0; ownTurn = !ownTurn {
		m := nim.Move{Pile: int(picks[number].pile), Take: int(picks[number].take)}
		if ownTurn && m.Take == 0 {
			line.Forfeits = true
			break
		}
		if !ownTurn {
			m = nim.Move{}
			for reply := range x.Rules.Moves(state) {
				if !sure[number-reply.Take*strides[reply.Pile]] && reply.Take > m.Take {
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
