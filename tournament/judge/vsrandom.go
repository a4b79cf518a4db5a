package judge

// exactVsRandom works out the win rate of a player that always answers alike,
// from the smallest position up. A fault is a lost game.
func (x *exam) exactVsRandom(picks []pick) *VsRandom {
	b, strides := x.positions.box, x.positions.box.Strides()
	// The player's chance to win, with itself and with Random to move.
	own, random := make([]float64, b.Size()), make([]float64, b.Size())
	own[0] = 1
	if x.Rules.Normal {
		own[0], random[0] = 0, 1
	}
	// Random's takes from a pile reach a run of positions along that pile's
	// line. A sliding sum for each line makes the cost independent of its length.
	sums := make([][]float64, len(strides))
	for p, stride := range strides {
		if x.Piles[p] > 0 {
			sums[p] = make([]float64, stride)
		}
	}
	clear(x.state)
	for i := 1; i < b.Size(); i++ {
		b.Next(x.state)
		total, moves := 0.0, 0
		for p, size := range x.state {
			if size == 0 {
				continue
			}
			sum, most := &sums[p][uint32(i)%uint32(strides[p])], x.Rules.TakeLimit(size)
			if size == 1 {
				*sum = 0
			}
			*sum += own[i-strides[p]]
			if most == x.Rules.TakeLimit(size-1) { // the run has moved on, and not just grown
				*sum -= own[i-(most+1)*strides[p]]
			}
			total, moves = total+*sum, moves+most
		}
		random[i] = min(max(total/float64(moves), 0), 1)
		m := picks[i]
		if m.take > 0 {
			own[i] = random[i-int(m.take)*strides[m.pile]]
		}
	}
	v := &VsRandom{First: own[b.Size()-1], Second: random[b.Size()-1], Exact: true, Beats: No}
	v.WinRate = (v.First + v.Second) / 2
	if v.WinRate > x.Above+1e-9 {
		v.Beats = Yes
	}
	return v
}

// asLowerBound allows for positions that were not asked, and so counted as lost.
func (v *VsRandom) asLowerBound() {
	v.Exact, v.AtLeast = false, true
	if v.Beats == No {
		v.Beats = Unclear
	}
}
