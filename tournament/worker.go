package tournament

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
	largestBatch  = 4096
	batchTime     = 5 * time.Millisecond
)

// A worker plays games with players of its own.
type worker struct {
	*dealer
	seats   []*referee.Seat // by player
	live    []int           // its closable players, least recently used first
	maxLive int

	table   referee.Game
	start   []int
	batch   *batch
	pairing int // the one that size was learned on
	size    int
}

func newWorker(d *dealer, maxLive int) *worker {
	w := &worker{dealer: d, maxLive: maxLive, batch: &batch{}, size: smallestBatch}
	w.table = referee.Game{Rules: d.event.setup.Rules, Keep: d.event.observers != nil}
	for _, p := range d.event.setup.Players {
		w.seats = append(w.seats, referee.NewSeat(p.New))
	}
	return w
}

func (w *worker) run(ctx context.Context) {
	defer w.closeAll()
	for {
		from, to := w.deal(ctx, w.batchSize)
		if from == to {
			return
		}
		for from < to && ctx.Err() == nil {
			size, began := w.batchSize(from), time.Now()
			w.batch.from = from
			w.play(ctx, min(size, to-from, w.event.schedule.pairingEnd(from)-from))
			if took := time.Since(began); took < batchTime {
				w.size = min(2*size, largestBatch)
			} else if took > 4*batchTime {
				w.size = max(size/4, smallestBatch)
			}
			if played := len(w.batch.outcomes); played > 0 {
				from += played
				w.batch = w.submit(w.batch)
			}
		}
	}
}

func (w *worker) batchSize(game int) int {
	if pairing := w.event.schedule.slot(game).pairing; pairing != w.pairing {
		w.pairing, w.size = pairing, smallestBatch
	}
	return w.size
}

// play fills the batch with up to n games of one pairing. It stops after a
// timeout or a death, which may retire a player once it is counted.
func (w *worker) play(ctx context.Context, n int) {
	e, b := w.event, w.batch
	first := e.schedule.slot(b.from)
	pairing := e.schedule.pairings[first.pairing]
	if e.ledger.conduct[pairing[0]].retired.Load() || e.ledger.conduct[pairing[1]].retired.Load() {
		b.outcomes, b.weight = append(b.outcomes, make([]outcome, n)...), n // the ledger fills these in
		return
	}
	w.admit(pairing)
	b.outcomes = slices.Grow(b.outcomes, n)
	sides := [2]*referee.Seat{w.seats[pairing[0]], w.seats[pairing[1]]}

	finish := func(fault *referee.Fault) {
		i := len(b.outcomes)
		b.outcomes = b.outcomes[:i+1]
		b.outcomes[i].take(&w.table, fault)
		b.weight += 1 + len(w.table.Moves)
		if fault != nil {
			b.weight += len(w.table.State) + len(fault.Output)/64
			if fault.Strike() {
				n = 0
			}
		}
	}
	for len(b.outcomes) < n {
		fault, err := referee.Guard(ctx, e.setup.limits(), func(watch *referee.Watch) *referee.Fault {
			for i := len(b.outcomes); i < n; i++ {
				game := first.game + i
				if i == 0 || game&1 == 0 && e.deck.size() != 1 {
					w.start = e.deck.start(game/2, w.start)
				}
				w.table.Reset(w.start)
				seats := [2]*referee.Seat{sides[game&1], sides[1-game&1]}
				finish(w.table.Play(watch, seats, seatSeeds(e.setup.Seed, b.from+i)))
			}
			return nil
		})
		if err != nil {
			return
		}
		if fault != nil {
			finish(fault)
		}
	}
}

// admit makes room for a pairing's players by closing those used longest ago.
func (w *worker) admit(pairing [2]int) {
	for _, p := range pairing {
		if w.event.traits[p].Closer {
			w.live = append(slices.DeleteFunc(w.live, func(q int) bool { return q == p }), p)
		}
	}
	for len(w.live) > w.maxLive {
		w.seats[w.live[0]].Close()
		w.live = slices.Delete(w.live, 0, 1)
	}
}

func (w *worker) closeAll() {
	var wg sync.WaitGroup
	for _, p := range w.live {
		wg.Go(w.seats[p].Close)
	}
	wg.Wait()
}
