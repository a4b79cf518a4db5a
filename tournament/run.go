package tournament

import (
	"context"
	"fmt"
	"math/rand/v2"
	"reflect"

	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/tournament/internal/referee"
)

// Run plays the given players themselves, one game at a time: a match for two, a round robin for more.
// Each player sees all of its games in order, and stays the caller's to close.
//
// A player that overruns its time forfeits that game, and is not called again until that call returns.
// Run waits ten move times for it, and ten seconds at least. A player that takes longer
// forfeits its other games too, and may still be running when Run returns.
//
// If cfg.Seed is 0, Run draws a seed and reports it in the result.
// If ctx ends, Run returns the result so far along with the error.
func Run(ctx context.Context, cfg Config, players ...players.NimPlayer) (*Result, error) {
	entrants := make([]Entrant, len(players))
	for i, p := range players {
		if p == nil {
			return nil, fmt.Errorf("player %d is nil", i+1)
		}

		entrants[i].loan = referee.Lend(p)
		for j, earlier := range players[:i] {
			if reflect.ValueOf(p).Comparable() && p == earlier { // The player plays against itself.
				entrants[i].loan = entrants[j].loan
			}
		}
	}
	return runEvent(ctx, cfg, entrants)
}

// Match plays two players against each other, with seats alternating. It takes constructors,
// as [Entrant] explains, so that games can run in parallel. To pass the players themselves, use [Run].
//
// If cfg.Seed is 0, Match draws a seed and reports it in the result.
// If ctx ends, Match returns the result so far along with the error.
func Match[A, B players.NimPlayer](ctx context.Context, cfg Config, newA func() A, newB func() B) (*Result, error) {
	return runEvent(ctx, cfg, []Entrant{Enter(newA), Enter(newB)})
}

func runEvent(ctx context.Context, cfg Config, entrants []Entrant) (*Result, error) {
	if cfg.Seed == 0 && !cfg.ZeroSeed {
		cfg.Seed = drawSeed()
	}

	event, err := New(ctx, Setup{Config: cfg, Players: entrants})
	if err != nil && ctx.Err() != nil {
		return emptyResult(ctx, cfg, len(entrants))
	}
	if err != nil {
		return nil, err
	}

	err = event.Run(ctx)
	return event.Result(), err
}

// emptyResult is for a run whose context ended before the players' names were known.
func emptyResult(ctx context.Context, cfg Config, count int) (*Result, error) {
	unnamed := make([]Entrant, count)
	for i := range unnamed {
		unnamed[i].Name = fmt.Sprint("Player ", i+1)
	}

	event, err := New(ctx, Setup{Config: cfg, Players: unnamed})
	if err != nil {
		return nil, err
	}
	return event.Result(), ctx.Err()
}

// drawSeed returns a seed that is not 0, and is small enough for any JSON reader to keep exactly.
func drawSeed() uint64 { return 1 + rand.Uint64N(1<<53-1) }
