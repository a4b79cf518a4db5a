// Package judge holds one player against perfect play, position by position,
// and says exactly where it goes wrong and why.
package judge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/tournament/internal/box"
	"github.com/nimarena/nimarena/tournament/internal/referee"
)

// A Config sets up a check. Each zero field has a default.
type Config struct {
	Rules nim.Rules
	Piles []int // every position within these is asked; default 1 2 3 4 5
	Seed  uint64

	MoveTime    time.Duration // default 1s; negative for no limit
	PrepareTime time.Duration // default 30s; negative for no limit

	// Repeats is how often each position is asked. The default is 3, and more
	// on a small board, so that a randomised player shows itself.
	Repeats int
	// MaxPositions is the most positions that are all asked; of more, a sample
	// is. The default is 2,000,000, and at most 10,000,000 can all be asked.
	MaxPositions int
	// MaxTimeouts is after how many timeouts in won positions no more of those
	// are asked, and likewise for lost ones. The default is 10.
	MaxTimeouts int
	// TimeLimit, if set, ends the check early. Its Report is then partial.
	TimeLimit time.Duration
	// Above is the win rate against Random that Beats asks for; the default is a half.
	Above float64
	// MaxGames is the most games against Random for a player that rolls dice. It plays
	// 2,000, and more only while the result is too close to call. The default is 2,000.
	MaxGames int
	// Openings adds a round in which each position is the first move of a game
	// of its own. It suits a player that starts each game afresh.
	Openings bool
	// OnProgress, if set, is called now and then with the answers given so far.
	OnProgress func(done, total int)
}

// enoughRepeated is how many positions must have been asked again to tell whether a player rolls dice.
const enoughRepeated = 50

// mostPositions can all be asked within about 500 MB.
const mostPositions = 10_000_000

// Check asks a player for a move in every non-empty position within the piles,
// lost ones and every pile order included. It takes a constructor, since a
// player that overruns its time is replaced.
//
// The player's failings are in the Report. An error is a bad Config, a player
// that cannot be made, or the end of ctx. But if only games against Random are
// left when ctx's deadline passes, the Report makes do with those played.
func Check[P players.NimPlayer](ctx context.Context, cfg Config, construct func() P) (*Report, error) {
	if cfg.Piles == nil {
		cfg.Piles = []int{1, 2, 3, 4, 5}
	}
	if err := errors.Join(cfg.Rules.Validate(), nim.ValidatePiles(cfg.Piles)); err != nil {
		return nil, err
	}
	if min(cfg.Repeats, cfg.MaxPositions, cfg.MaxTimeouts) < 0 {
		return nil, errors.New("repeats, positions and timeouts cannot be negative")
	}
	whole, allAsked := box.New(cfg.Piles, min(cfg.MaxPositions, math.MaxInt32-1))
	if allAsked && whole.Size()-1 > mostPositions {
		return nil, fmt.Errorf("there are %s positions within %s, and at most %s can all be asked: "+
			"lower Config.MaxPositions to get a sample, or use smaller piles",
			prose.Number(whole.Size()-1), prose.Piles(cfg.Piles), prose.Number(mostPositions))
	}
	cfg.MaxPositions = min(cfg.MaxPositions, mostPositions)
	cfg.Piles = slices.Clone(cfg.Piles)
	cfg.Above = cmp.Or(cfg.Above, 0.5)
	cfg.MaxPositions, cfg.MaxTimeouts = cmp.Or(cfg.MaxPositions, 2_000_000), cmp.Or(cfg.MaxTimeouts, 10)
	positions := choosePositions(cfg)
	// 4,000 answers leave a player that rolls dice no real chance to seem deterministic.
	cfg.Repeats = cmp.Or(cfg.Repeats, min(max(4000/positions.len(), 3), 64))

	newPlayer := func() players.NimPlayer { return construct() }
	x := newExam(cfg, positions, referee.NewSeat(newPlayer))
	defer x.seat.Close()
	traits, err := x.seat.Meet(ctx, x.limits)
	if err != nil {
		return nil, fmt.Errorf("making the player: %w", err)
	}
	limited := ctx
	if cfg.TimeLimit > 0 {
		var cancel context.CancelFunc
		limited, cancel = context.WithTimeout(ctx, cfg.TimeLimit)
		defer cancel()
	}
	err = x.run(limited)
	if err == nil && !positions.exhaustive() {
		err = x.shrink(limited)
	}
	if err != nil && (ctx.Err() != nil || limited.Err() == nil) {
		return nil, err
	}
	r := x.report(traits.Name)
	warning := traits.RulesWarning(cfg.Rules)
	if warning != "" {
		r.Notes = []string{warning}
	}
	// With every position asked, and a good many twice, the later rounds would add little.
	r.OutOfTime = err != nil && (r.Unasked > 0 || x.answers < positions.len()+min(positions.len(), enoughRepeated))
	err = nil
	switch {
	case x.stopped:
	case r.Deterministic && !r.Sampled:
		picks := x.picksByNumber()
		r.VsRandom = x.exactVsRandom(picks)
		if r.Unasked > 0 {
			r.VsRandom.asLowerBound()
		} else {
			r.SureWins = new(0)
			*r.SureWins, r.LosingLine = x.sureWins(picks)
		}
	case x.strikeCost[0]+x.strikeCost[1] >= deathsPerTimeout: // its timeouts could make a match take hours
	default:
		x.seat.Close()
		err = r.estimateVsRandom(limited, cfg, newPlayer)
	}
	if err != nil {
		return nil, err
	}
	return r, nil
}
