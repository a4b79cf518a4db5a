// Package judge compares one player with perfect play.
//
// [Measure] is quick, and gives a player's exact strength:
//
//	m, err := judge.Measure(ctx, judge.Config{}, player)
//
// [Check] also plays real games, and says exactly where the player goes wrong and why:
//
//	report, err := judge.Check(ctx, judge.Config{}, NewPlayer)
//
// A fault is an answer that would forfeit a game. A mistake is a legal move that gives away a win.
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
	"github.com/nimarena/nimarena/tournament"
	"github.com/nimarena/nimarena/tournament/internal/referee"
	"github.com/nimarena/nimarena/tournament/internal/schedule"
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
	// MaxPositions is the most positions that are all asked. On a larger board, Check asks
	// a sample. The default is 2,000,000, and at most 10,000,000 can all be asked.
	MaxPositions int
	// After MaxTimeouts timeouts in winning positions, no more winning positions are asked.
	// Lost positions have the same limit. The default is 10.
	MaxTimeouts int
	// TimeLimit, if set, ends the check early. Its Report is then partial.
	TimeLimit time.Duration
	// Above is the win rate against Random that Beats asks for; the default is a half.
	Above float64
	// MaxGames is the most games against Random for a random player. It plays
	// 2,000, and more only while the result is too close to call. The default is 2,000.
	MaxGames int
	// Openings adds a round in which each position is the first move of a game
	// of its own. It suits a player that starts each game afresh.
	Openings bool
	// OnProgress, if set, is called now and then with the answers given so far.
	OnProgress func(done, total int)
	// OnFault, if set, is called with the first timeout, or the first fault in a real game,
	// as soon as it is found. The Report may have a smaller one.
	OnFault func(*tournament.Forfeit)
}

// enoughRepeated is how many positions must have been asked again to tell whether a player is random.
const enoughRepeated = 50

// positionsLimit is the most positions that can all be asked, which takes about 700 MB.
const positionsLimit = 10_000_000

// Check plays real games with a player, and asks it for a move in every position within
// the piles that has one, lost ones and every pile order included. It takes a constructor,
// since a player is replaced if it overruns its time, or to start afresh.
//
// The player's failings are in the Report. An error is a bad Config, a player that
// cannot be made, or the end of ctx. If ctx ends, it returns the report so far along with the error.
func Check[P players.NimPlayer](ctx context.Context, cfg Config, construct func() P) (*Report, error) {
	if err := cfg.settle(); err != nil {
		return nil, err
	}

	positions := choosePositions(cfg)
	// With the games, so many answers leave a random player no real chance to seem deterministic.
	cfg.Repeats = cmp.Or(cfg.Repeats, min(max(4000/positions.len(), 3), 32))

	x := newExam(cfg, positions, referee.NewSeat(func() players.NimPlayer { return construct() }))
	defer x.seat.Close() // This matters only if a callback panics.
	traits, err := x.seat.Meet(ctx, x.limits)
	if err != nil && ctx.Err() == nil {
		return nil, fmt.Errorf("making the player: %w", err)
	}

	limited, cancel := within(ctx, cfg.TimeLimit)
	defer cancel()
	err = x.run(limited)
	cutShort := err != nil
	var estimate *VsRandom
	if err == nil && !x.stopped && !x.canBeExact() {
		estimate, err = x.estimateVsRandom(limited)
	}

	x.renewPlayer()
	x.weighOutsideFaults()
	if err != nil && limited.Err() == nil {
		return nil, err
	}

	r := x.report(traits, cutShort)
	r.VsRandom = estimate
	if !x.stopped && x.canBeExact() {
		x.addExactFigures(r)
	}
	if err != nil {
		return r, ctx.Err()
	}
	return r, nil
}

// canBeExact reports whether the answers say all that the player would do in any game.
func (x *exam) canBeExact() bool {
	return x.positions.exhaustive() && !x.varies && !x.onlyGames() && x.betweenGames == nil
}

// onlyGames reports whether the answers that were given out of order have been dropped.
func (x *exam) onlyGames() bool { return x.table == x.real }

// within returns a context that ends after limit, unless that is 0.
func within(ctx context.Context, limit time.Duration) (context.Context, context.CancelFunc) {
	if limit <= 0 {
		return ctx, func() {}
	}
	return context.WithTimeout(ctx, limit)
}

func (cfg *Config) limits() referee.Limits {
	return referee.Limits{Move: cfg.MoveTime, Prepare: cfg.PrepareTime}
}

// settle validates the settings, and fills in the defaults that do not depend on the positions.
func (cfg *Config) settle() error {
	if cfg.Piles == nil {
		cfg.Piles = []int{1, 2, 3, 4, 5}
	}
	if err := cfg.Rules.ValidateStart(cfg.Piles); err != nil {
		return err
	}
	if min(cfg.Repeats, cfg.MaxPositions, cfg.MaxTimeouts) < 0 {
		return errors.New("repeats, positions and timeouts cannot be negative")
	}

	whole, allAsked := schedule.NewBox(cfg.Piles, min(cfg.MaxPositions, math.MaxInt32-1))
	if allAsked && whole.Size()-1 > positionsLimit {
		return fmt.Errorf("there are %s positions within %s, and at most %s can all be asked: "+
			"allow fewer positions to get a sample, or use smaller piles",
			prose.Number(whole.Size()-1), prose.Piles(cfg.Piles), prose.Number(positionsLimit))
	}

	cfg.Piles = slices.Clone(cfg.Piles)
	cfg.Above = cmp.Or(cfg.Above, 0.5)
	cfg.MaxPositions = min(cmp.Or(cfg.MaxPositions, 2_000_000), positionsLimit)
	cfg.MaxTimeouts = cmp.Or(cfg.MaxTimeouts, 10)
	return nil
}
