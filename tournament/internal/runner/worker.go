package runner

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/nimarena/nimarena/tournament/internal/referee"
)

// A batch grows until it takes long enough for its overhead not to matter, but
// not so long that results lag.
const (
	smallestBatch = 2
	largestBatch  = 8192
	batchTime     = 5 * time.Millisecond
)

// A worker plays games with players of its own.
type worker struct {
	*Plan
	seats   map[int]*referee.Seat // by player
	live    []int                 // its closable players, least recently used first
	maxLive int

	game    referee.Game
	start   []int
	pairing int // the one that size was learned on
	size    int
}

func newWorker(plan *Plan, maxLive int) *worker {
	return &worker{
		Plan: plan, seats: map[int]*referee.Seat{}, maxLive: maxLive, size: smallestBatch,
		game: referee.Game{Rules: plan.Rules, KeepMoves: plan.KeepMoves},
	}
}

func (w *worker) run(ctx context.Context, q *queue, played chan<- *batch) {
	defer w.closeAll()
	b := &batch{}
	for from, to := q.take(w.batchSize); from < to; from, to = q.take(w.batchSize) {
		for from < to {
			size := w.batchSize(from)
			began := time.Now()
			b.from = from
			b.err = w.play(ctx, b, min(size, to-from, w.Schedule.PairingEnd(from)-from))
			w.learnSize(time.Since(began))
			from += len(b.outcomes)

			failed := b.err != nil
			empty := q.exchange(b)
			played <- b
			b = empty
			if failed {
				q.stop()
				return
			}
		}
	}
}

func (w *worker) batchSize(game int) int {
	pairing := w.Schedule.Slot(game).Pairing
	if pairing != w.pairing {
		w.pairing = pairing
		w.size = smallestBatch
	}
	return w.size
}

func (w *worker) learnSize(took time.Duration) {
	if took < batchTime {
		w.size = min(2*w.size, largestBatch)
	} else if took > 4*batchTime {
		w.size = max(w.size/4, smallestBatch)
	}
}

// play fills a batch with up to n games of one pairing. It stops after a
// timeout or a death, which may retire a player once it is counted.
func (w *worker) play(ctx context.Context, b *batch, n int) error {
	first := w.Schedule.Slot(b.from)
	pairing := w.Schedule.Pairing(first.Pairing)
	b.outcomes = slices.Grow(b.outcomes, n)
	if w.Retired(pairing[0]) || w.Retired(pairing[1]) {
		b.outcomes = b.outcomes[:n]
		b.weight = n
		return ctx.Err()
	}
	sides := w.seat(pairing)

	job := func(watch *referee.Watch) *referee.Fault {
		for i := len(b.outcomes); i < n; i++ {
			game := first.Game + i
			if i == 0 || game&1 == 0 && w.Starts.Len() != 1 {
				w.start = w.Starts.At(game/2, w.start)
			}
			w.game.Reset(w.start)
			seats := [2]*referee.Seat{sides[game&1], sides[1-game&1]}
			fault := w.game.Play(watch, seats, referee.SeatSeeds(w.Seed, b.from+i))
			if fault != nil && fault.Strike() {
				return fault
			}
			w.finish(b, fault)
			if b.weight > mostWaiting {
				n = len(b.outcomes)
			}
		}
		return nil
	}
	for len(b.outcomes) < n {
		fault, err := referee.Guard(ctx, w.Limits, job)
		if fault == nil {
			return err
		}
		w.finish(b, fault)
		if fault.Strike() {
			break
		}
	}
	return nil
}

// finish adds the game that has just ended to the batch.
func (w *worker) finish(b *batch, fault *referee.Fault) {
	last := len(b.outcomes)
	b.outcomes = b.outcomes[:last+1]
	o := &b.outcomes[last]
	w.game.Finish(o, fault)
	b.weight += 1 + len(o.Moves)
	if o.Fault != nil {
		b.weight += len(o.Fault.State) + len(o.Fault.Output)/64
	}
}

// seat returns a pairing's seats. It makes room for their players by closing those used longest ago.
func (w *worker) seat(pairing [2]int) (sides [2]*referee.Seat) {
	for side, player := range pairing {
		if w.seats[player] == nil {
			w.seats[player] = referee.SeatFor(w.Players[player].New, w.Players[player].Traits, w.Workers > 1)
		}
		sides[side] = w.seats[player]
		if w.Players[player].Closer {
			w.live = slices.DeleteFunc(w.live, func(other int) bool { return other == player })
			w.live = append(w.live, player)
		}
	}
	for len(w.live) > w.maxLive {
		w.close(w.live[0])
		w.live = slices.Delete(w.live, 0, 1)
	}
	return sides
}

func (w *worker) close(player int) {
	warning := w.seats[player].Close()
	if warning != "" {
		w.CloseFailed(player, warning)
	}
}

func (w *worker) closeAll() {
	var wg sync.WaitGroup
	for player := range w.seats {
		wg.Go(func() { w.close(player) })
	}
	wg.Wait()
}
