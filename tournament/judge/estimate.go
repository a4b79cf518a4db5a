package judge

import (
	"context"
	"math"

	"github.com/nimarena/nimarena/tournament"
	"github.com/nimarena/nimarena/tournament/internal/referee"
	"github.com/nimarena/nimarena/tournament/internal/stats"
)

const (
	usualGames = 2000
	minGames   = 20
	maxWork    = 1e8 // moves times their cost, which bounds the games on a huge board
	// The games end after maxEstimateTimeouts timeouts, or after deaths that cost as much.
	maxEstimateTimeouts = 3
	// luck is the chance that the first games say a player beats Random when it is no better.
	// Each further look has half the chance of the one before, so all stay below twice this.
	luck = 1.0 / 2000
)

// estimateVsRandom plays a match, unless its games would be too long. While the
// result is too close to call, it plays on to five times as many, up to MaxGames.
func (x *exam) estimateVsRandom(ctx context.Context) (v *VsRandom, err error) {
	// The estimated length of a game says how many games there is time for.
	length := 0.0
	for _, size := range x.Piles {
		if size > 0 {
			length += 4*float64(size)/float64(x.Rules.TakeLimit(size)+1) + 2*math.Log(float64(size))
		}
	}

	maxMoves := maxWork / float64(100+len(x.Piles))
	most := int(min(maxMoves/length, float64(max(x.MaxGames, usualGames)))) &^ 1
	hangsBetweenGames := x.betweenGames != nil && x.betweenGames.Kind == tournament.Timeout
	if most < minGames || hangsBetweenGames {
		return nil, nil
	}

	x.renewPlayer() // As in a match, the player remembers none of the questions.
	random := x.seatOpponent(0)
	x.spareMoves.Store(math.MaxInt64)
	maxCost := x.cost() + maxEstimateTimeouts*deathsPerTimeout
	maxAnswers := x.answers + int(maxMoves)
	var s series

	for look, risk := min(most, usualGames), luck; ; look, risk = min(5*look, most), risk/2 {
		err = x.play(ctx, x.Piles, &s, func(played int) *referee.Seat {
			if played == look || x.cost() >= maxCost || x.answers >= maxAnswers {
				return nil
			}
			return random
		})

		if s.played >= minGames {
			v = s.estimate(x.Above, risk)
		}

		cannotContinue := err != nil || s.played < look || s.played == most
		if cannotContinue || v.Beats != Unclear {
			return v, err
		}
	}
}

// estimate tests the wins against a rate, and errs with the chance risk.
func (s series) estimate(above, risk float64) *VsRandom {
	rate := func(seat int) (float64, *[2]float64) {
		games := (s.played + 1 - seat) / 2
		value := float64(s.wins[seat]) / float64(games)
		low, high := stats.Wilson(value, games)
		return value, &[2]float64{low, high}
	}

	played, won := s.played, s.wins[0]+s.wins[1]
	v := &VsRandom{WinRate: float64(won) / float64(played), Games: played, Beats: Unclear}
	v.First, v.FirstCI = rate(0)
	v.Second, v.SecondCI = rate(1)

	// With the seats alternating, a player's wins stray less than a coin's heads.
	if stats.AtMost(played-won, played, 1-above) <= risk {
		v.Beats = Yes
	} else if stats.AtMost(won, played, above) <= risk {
		v.Beats = No
	}
	return v
}
