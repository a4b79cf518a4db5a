// Package runner plays an event's games on several workers, and hands their
// outcomes to its caller in schedule order.
package runner

import (
	"cmp"
	"context"
	"runtime"
	"sync"
	"time"

	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/tournament/internal/referee"
	"github.com/nimarena/nimarena/tournament/internal/schedule"
)

const (
	defaultMaxLive = 64
	mostWorkers    = 1024
	// finishTime is how long the games under way may go on once no more are wanted.
	// A bot that is interrupted in a move gets no chance to save.
	finishTime = 500 * time.Millisecond
)

// A Player is how to make one of the event's players, and what it is like.
type Player struct {
	New func() players.NimPlayer
	referee.Traits
}

// A Plan is all that workers need to know.
type Plan struct {
	Schedule *schedule.Schedule
	Starts   *schedule.Starts
	Players  []Player
	Hosts    int // how many players stay in play for long

	Rules     nim.Rules
	Seed      uint64
	Limits    referee.Limits
	KeepMoves bool
	Workers   int // 0 is one for each core
	MaxLive   int // closable players, over all workers

	// Retired is called from any goroutine. The games of such a player get empty outcomes.
	Retired func(player int) bool
	// CloseFailed is called from any goroutine too.
	CloseFailed func(player int, warning string)
}

// A batch is the outcomes of consecutive games.
type batch struct {
	from     int
	outcomes []referee.Outcome
	weight   int   // a measure of its memory
	err      error // why the game after them could not be played
}

// Run plays from a game on, and calls count on its own goroutine with each
// run of outcomes. That returns whether to go on. However Run ends, even by a
// panic in count, it first waits for the workers to close their players.
func Run(ctx context.Context, plan Plan, from int, count func([]referee.Outcome) (bool, error)) error {
	workers, live, crowded := plan.share()
	plan.Workers = workers
	workCtx, stop := context.WithCancel(ctx)
	q := newQueue(workCtx, plan.Schedule, from, workers, crowded)
	played := make(chan *batch, 2*workers)
	go func() {
		var wg sync.WaitGroup
		for range workers {
			wg.Go(func() { newWorker(&plan, live).run(workCtx, q, played) })
		}
		wg.Wait()
		close(played)
	}()
	defer func() {
		q.stop()
		interrupt := time.AfterFunc(finishTime, stop)
		for range played { // the workers must not block as they end
		}
		interrupt.Stop()
		stop()
	}()

	early := map[int]*batch{} // those that wait for an earlier one, by their first game
	for b := range played {
		early[b.from] = b
		for early[from] != nil {
			b = early[from]
			delete(early, from)
			more, err := count(b.outcomes)
			if err != nil || !more {
				return err
			}
			if b.err != nil {
				return b.err
			}
			from += len(b.outcomes)
			q.release(b)
		}
	}
	return ctx.Err()
}

// share returns how many workers to use, how many closable players each may
// keep alive, and whether that is fewer than there are.
func (p *Plan) share() (workers, live int, crowded bool) {
	workers = min(cmp.Or(p.Workers, runtime.GOMAXPROCS(0)), p.Schedule.Total(), mostWorkers)
	closers := 0
	for _, player := range p.Players {
		if player.Person {
			workers = 1
		}
		if player.Closer {
			closers++
		}
	}
	// With room for two guests, the least recently used player is never a host.
	most := cmp.Or(p.MaxLive, defaultMaxLive)
	live = max(1, min(closers, p.Hosts+2, most))
	if closers > 0 {
		workers = min(workers, most/live)
	}
	return workers, live, closers > live
}
