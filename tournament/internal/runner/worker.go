package runner

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/nimarena/nimarena/tournament/internal/referee"
)

// A batch grows until it takes long enough for its overhead not to matter, but
// not so long that results lag.
const (
	minBatch  = 2
	maxBatch  = 8192
	batchTime = 5 * time.Millisecond
)

// A worker plays games with players of its own.
type worker struct {
	*Plan
	share
	seats map[int]*referee.Seat // by player
	live  []int                 // its restartable players, least recently used first

	game    referee.Game
	start   []int
	pairing int // the pairing that size was measured on
	size    int // how many games to put in a batch
}

func newWorker(plan *Plan, s share) *worker {
	return &worker{
		Plan: plan, seats: map[int]*referee.Seat{}, share: s, size: minBatch,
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

			stopped := b.err != nil || b.last
			empty := q.exchange(b)
			played <- b
			b = empty
			if stopped {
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
		w.size = minBatch
	}
	return w.size
}

func (w *worker) learnSize(took time.Duration) {
	if took < batchTime {
		w.size = min(2*w.size, maxBatch)
	} else if took > 4*batchTime {
		w.size = max(w.size/4, minBatch)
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

	// A panic or a timeout ends the job. The loop below then counts that game, and starts the job again.
	job := func(watch *referee.Watch) *referee.Forfeit {
		for i := len(b.outcomes); i < n; i++ {
			game := first.Game + i
			startChanges := game&1 == 0 && w.Starts.Len() != 1 // Both games of a pair have one start.
			if i == 0 || startChanges {
				w.start = w.Starts.At(game/2, w.start)
			}

			w.game.Reset(w.start)
			seats := [2]*referee.Seat{sides[game&1], sides[1-game&1]}
			forfeit := w.game.Play(watch, seats, referee.SeatSeeds(w.Seed, b.from+i))
			if referee.IsStrike(forfeit) || w.personQuit(forfeit) {
				return forfeit
			}

			w.finish(b, forfeit)
			if b.weight > maxWaiting {
				n = len(b.outcomes)
			}
		}
		return nil
	}

	for len(b.outcomes) < n {
		forfeit, err := referee.Guard(ctx, w.Limits, job)
		if forfeit == nil {
			return err
		}
		w.finish(b, forfeit)
		b.last = w.personQuit(forfeit)
		if referee.IsStrike(forfeit) || b.last {
			break
		}
	}
	return nil
}

// personQuit reports whether a person has left, and so should not be asked to play the remaining games.
func (w *worker) personQuit(forfeit *referee.Forfeit) bool {
	return forfeit != nil && forfeit.Kind == referee.Quit && w.hasPerson
}

// finish adds the game that has just ended to the batch.
func (w *worker) finish(b *batch, forfeit *referee.Forfeit) {
	last := len(b.outcomes)
	b.outcomes = b.outcomes[:last+1]
	o := &b.outcomes[last]
	w.game.Finish(o, forfeit)
	b.weight += 1 + len(o.Moves)
	if o.Forfeit != nil {
		b.weight += len(o.Forfeit.State) + len(o.Forfeit.Output)/64
	}
}

// seat returns a pairing's seats. It makes room for their players by closing those used longest ago.
func (w *worker) seat(pairing [2]int) (sides [2]*referee.Seat) {
	for side, player := range pairing {
		if w.seats[player] == nil {
			w.seats[player] = w.newSeat(w.Players[player])
		}
		sides[side] = w.seats[player]
		if w.restartable[player] {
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

func (w *worker) newSeat(p Player) *referee.Seat {
	if p.Loan != nil {
		return p.Loan.Seat()
	}
	return referee.SeatFor(p.New, p.Traits, w.workers > 1)
}

func (w *worker) close(player int) {
	if warning := w.seats[player].Close(); warning != "" {
		w.CloseFailed(player, warning)
	}
}

// closeAll closes its own players all at once, because each may take a while.
// Players on loan may share their memory, so they are told of their last game in turn.
func (w *worker) closeAll() {
	var wg sync.WaitGroup
	for _, player := range slices.Sorted(maps.Keys(w.seats)) {
		if w.Players[player].Loan != nil {
			w.close(player)
		} else {
			wg.Go(func() { w.close(player) })
		}
	}
	wg.Wait()
}
