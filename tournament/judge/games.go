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
	usualGames  = 2000
	fewestGames = 20
	mostWork    = 1e8 // moves times their cost, which bounds the games on a huge board
	// luck is the chance that the first games say a player beats Random when it is no better.
	// Each further look has half the chance of the one before, so all stay below twice this.
	luck = 1.0 / 2000
)

// estimateVsRandom plays a match, unless its games would be too long. While the
// result is too close to call, it plays five times as many, up to MaxGames.
func (r *Report) estimateVsRandom(ctx context.Context, cfg Config, construct func() players.NimPlayer) error {
	length := 0.0
	for _, size := range cfg.Piles {
		if size > 0 {
			length += 4*float64(size)/float64(cfg.Rules.TakeLimit(size)+1) + 2*math.Log(float64(size))
		}
	}
	affordable := mostWork / (length * float64(100+len(cfg.Piles)))
	most := int(min(affordable, float64(max(cfg.MaxGames, usualGames)))) &^ 1
	games := min(most, usualGames)
	for look := 0; games >= fewestGames; look++ {
		p, err := r.playRandom(ctx, cfg, construct, games, referee.Seed(cfg.Seed, -look))
		if err != nil && !errors.Is(err, context.DeadlineExceeded) {
			return err
		}
		if p.Overall.Games >= fewestGames && (r.VsRandom == nil || p.Overall.Games > r.VsRandom.Games) {
			r.VsRandom = estimate(p.Score, cfg.Above, luck/float64(int(1)<<look))
		}
		r.findRareFault(p)
		if err != nil || r.VsRandom == nil || r.VsRandom.Beats != Unclear || games == most {
			break
		}
		games = min(5*games, most)
	}
	return nil
}

func (r *Report) playRandom(ctx context.Context, cfg Config, construct func() players.NimPlayer, games int,
	seed uint64) (tournament.Standing, error) {
	event, err := tournament.New(ctx, tournament.Setup{
		Config: tournament.Config{
			Rules: cfg.Rules, Piles: cfg.Piles, Games: games, Seed: seed,
			MoveTime: cfg.MoveTime, PrepareTime: cfg.PrepareTime, Workers: 1,
		},
		Players: []tournament.Entrant{{New: construct},
			{New: func() players.NimPlayer { return players.NewRandom(0) }}},
	})
	if err != nil {
		return tournament.Standing{}, err
	}
	if r.Flawless() {
		event.OnGame(r.findRareMistake)
	}
	err = event.Run(ctx)
	return event.Result().Players[0], err
}

// estimate tests a score against a rate, and errs with the chance risk.
func estimate(p tournament.Score, above, risk float64) *VsRandom {
	games, wins := p.Overall.Games, p.Overall.Wins
	v := &VsRandom{
		First: p.First.Value, Second: p.Second.Value, WinRate: p.Overall.Value, Games: games, Beats: Unclear,
		FirstCI: &[2]float64{p.First.Low, p.First.High}, SecondCI: &[2]float64{p.Second.Low, p.Second.High},
	}
	// With the seats alternating, a player's wins stray less than a coin's heads.
	if stats.AtMost(games-wins, games, 1-above) <= risk {
		v.Beats = Yes
	} else if stats.AtMost(wins, games, above) <= risk {
		v.Beats = No
	}
	return v
}

// findRareFault notes a fault that only the games against Random have met.
func (r *Report) findRareFault(p tournament.Standing) {
	if r.FirstFault != nil || len(p.Examples) == 0 {
		return
	}
	f := slices.MinFunc(p.Examples, func(a, b tournament.ForfeitExample) int { return compare(a.State, b.State) })
	r.FirstFault = (*Fault)(&f.Forfeit)
	r.Legal--
	r.Deterministic = false
}

// findRareMistake notes a mistake that only the games against Random have met.
func (r *Report) findRareMistake(g tournament.Game) error {
	seat := 1 - g.Number%2
	state := slices.Clone(g.Start)
	for i, m := range g.Moves {
		if i%2 == seat && r.FirstMistake == nil {
			_, mistake := explain.Mistake(r.Rules, state, m)
			if mistake {
				r.addMistake(newMistake(r.Rules, state, m))
			}
		}
		state[m.Pile] -= m.Take
	}
	return nil
}

// addMistake counts one more answer, a wrong one, in a position that had been right.
func (r *Report) addMistake(m *Mistake) {
	positions := float64(max(r.WinningPositions, 1))
	r.FirstMistake = m
	r.Correct = max(r.Correct-1, 0)
	r.Accuracy = new(float64(r.Correct) / positions)
	if r.AnswerAccuracy != nil {
		r.AnswerAccuracy = new(max(*r.AnswerAccuracy-1/float64(r.Repeats+1)/positions, 0))
	}
}
