package judge

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/nimarena/nimarena/internal/explain"
	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/tournament"
	"github.com/nimarena/nimarena/tournament/internal/referee"
	"github.com/nimarena/nimarena/tournament/internal/stats"
)

const (
	estimateGames = 2000
	fewestGames   = 20
	estimateWork  = 1e8 // moves times their cost, which bounds the games on a huge board
	// luck is the chance that a player no better than Random is said to beat it.
	luck = 1.0 / 2000
)

// exactVsRandom works out the win rate of a player that always answers alike,
// from the smallest position up. A fault is a lost game.
func (x *exam) exactVsRandom() *VsRandom {
	b, strides := x.positions.box, x.positions.box.Strides()
	picks := make([]pick, b.Size())
	for i, number := range x.positions.numbers {
		picks[number] = x.picks[i]
	}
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
			if size > most {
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
	if v.WinRate > 0.5+1e-9 {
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

// estimateVsRandom plays a match, unless its games would be too long.
func (r *Report) estimateVsRandom(ctx context.Context, cfg Config, construct func() players.NimPlayer) error {
	length := 0.0
	for _, size := range cfg.Piles {
		if size > 0 {
			length += 4*float64(size)/float64(cfg.Rules.TakeLimit(size)+1) + 2*math.Log(float64(size))
		}
	}
	games := int(min(estimateGames, estimateWork/(length*float64(100+len(cfg.Piles))))) &^ 1
	if games < fewestGames {
		return nil
	}
	event, err := tournament.New(ctx, tournament.Setup{
		Config: tournament.Config{
			Rules: cfg.Rules, Piles: cfg.Piles, Games: games, Seed: referee.Seed(cfg.Seed, 0),
			MoveTime: cfg.MoveTime, PrepareTime: cfg.PrepareTime, Workers: 1,
		},
		Players: []tournament.Entrant{{New: construct},
			{New: func() players.NimPlayer { return players.NewRandom(0) }}},
	})
	var match *tournament.Result
	if err == nil {
		if r.Flawless() {
			event.OnGame(r.findRareMistake)
		}
		err = event.Run(ctx)
		match = event.Result()
	}
	if err != nil && !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	if match == nil || match.Games < fewestGames {
		return nil
	}
	games = match.Games
	p := match.Players[0]
	v := &VsRandom{
		First: p.First.Value, Second: p.Second.Value, WinRate: p.Overall.Value, Games: games, Beats: Unclear,
		FirstCI: &[2]float64{p.First.Low, p.First.High}, SecondCI: &[2]float64{p.Second.Low, p.Second.High},
	}
	// With the seats alternating, a random player wins half on average, and strays less than a coin.
	if stats.AtMost(games-p.Overall.Wins, games) <= luck {
		v.Beats = Yes
	} else if stats.AtMost(p.Overall.Wins, games) <= luck {
		v.Beats = No
	}
	r.VsRandom = v
	if r.FirstFault == nil && len(p.Examples) > 0 {
		// So rare a fault that only these games met it.
		f := slices.MinFunc(p.Examples, func(a, b tournament.ForfeitExample) int { return compare(a.State, b.State) })
		r.FirstFault = (*Fault)(&f.Forfeit)
		r.Legal--
		r.Deterministic = false
	}
	return nil
}

// findRareMistake notes a mistake that only the games against Random have met.
func (r *Report) findRareMistake(g tournament.Game) error {
	seat := 1 - g.Number%2
	state := slices.Clone(g.Start)
	for i, m := range g.Moves {
		if i%2 == seat && r.FirstMistake == nil {
			_, mistake := explain.Mistake(r.Rules, state, m)
			if mistake {
				r.FirstMistake = newMistake(r.Rules, state, m)
				r.Correct = max(r.Correct-1, 0)
				r.Accuracy = new(float64(r.Correct) / float64(max(r.WinningPositions, 1)))
			}
		}
		state[m.Pile] -= m.Take
	}
	return nil
}
