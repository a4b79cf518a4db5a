// Package runner plays an event's games on several workers, and hands their
// outcomes to its caller in schedule order.
package runner

import (
	"context"
	"sync"
	"time"

	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/tournament/internal/referee"
	"github.com/nimarena/nimarena/tournament/internal/schedule"
)

// finishTime is how long the games under way may continue once no more are wanted.
// A bot that is interrupted in a move gets no chance to save.
const finishTime = 500 * time.Millisecond

// A Player is how to get one of the event's players, and what it is like.
type Player struct {
	New  func() players.NimPlayer
	Loan *referee.Loan // if set, the caller's own player plays, and New is not used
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
	Workers   int // 0 leaves the choice to share
	MaxLive   int // closable players, over all workers; 0 is the default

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
	last     bool  // whether a person quit the last of them, which ends the run
}

// Run plays from a game on, and calls count on its own goroutine with each
// run of outcomes. That returns whether to continue. However Run ends, even by a
// panic in count, it first waits for the workers to close their players.
func Run(ctx context.Context, plan Plan, from int, count func([]referee.Outcome) (bool, error)) error {
	share := plan.share()
	workers := share.workers
	workCtx, stop := context.WithCancel(ctx)
	q := newQueue(workCtx, plan.Schedule, from, workers, share.crowded)
	played := make(chan *batch, 2*workers)

	go func() {
		var wg sync.WaitGroup
		for range workers {
			wg.Go(func() { newWorker(&plan, share).run(workCtx, q, played) })
		}
		wg.Wait()
		close(played)
	}()
	defer func() {
		q.stop()
		interrupt := time.AfterFunc(finishTime, stop)
		for range played { // The workers must not block as they end.
		}
		interrupt.Stop()
		stop()
	}()

	early := map[int]*batch{} // These batches wait for an earlier one. The key is their first game.
	for b := range played {
		early[b.from] = b
		for early[from] != nil {
			b = early[from]
			delete(early, from)
			more, err := count(b.outcomes)
			if err != nil || !more {
				return err
			}
			if b.err != nil || b.last {
				return b.err
			}
			from += len(b.outcomes)
			q.release(b)
		}
	}
	return ctx.Err()
}
