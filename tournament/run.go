package tournament

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"sync"
)

const (
	defaultMaxLive = 64
	// mostAhead bounds, for each worker, the games and kept moves that wait
	// for an earlier game before they can be counted.
	mostAhead = 1 << 15
	// mostInVisit is the longest visit that goes to one worker whole.
	mostInVisit = 4096
)

// Run plays the games that are left. If ctx ends it returns at once, even in
// the middle of a move, with ctx's error; the games counted so far stand, and
// Run can be called again.
func (e *Event) Run(ctx context.Context) error {
	for _, p := range e.setup.Players {
		if p.New == nil {
			return fmt.Errorf("%s has no constructor, so cannot play", p.Name)
		}
	}
	if e.ledger.finished() {
		return nil
	}
	workers, live, crowded := e.staff()
	runCtx, stop := context.WithCancel(ctx)
	defer stop()
	d := &dealer{event: e, stop: stop, next: e.ledger.counted, waiting: map[int]*batch{}, room: workers * mostAhead, crowded: crowded}
	d.moved.L = &d.mu
	defer context.AfterFunc(runCtx, func() {
		d.mu.Lock()
		defer d.mu.Unlock()
		d.moved.Broadcast()
	})()

	var wg sync.WaitGroup
	for range workers {
		wg.Go(func() { newWorker(d, live).run(runCtx) })
	}
	wg.Wait()
	if d.err != nil || e.ledger.finished() {
		return d.err
	}
	return ctx.Err()
}

// staff returns how many workers to use, how many closable players each may
// keep alive, and whether that is fewer than there are.
func (e *Event) staff() (workers, live int, crowded bool) {
	workers = min(cmp.Or(e.setup.Workers, runtime.GOMAXPROCS(0)), e.schedule.total(), 1024)
	closers := 0
	for _, t := range e.traits {
		if t.Person {
			workers = 1
		}
		if t.Closer {
			closers++
		}
	}
	// With room for two visitors, the least recently used player is never a resident.
	need, most := residents+2, cmp.Or(e.setup.MaxLive, defaultMaxLive)
	if e.setup.Format == Gauntlet {
		need = 3
	}
	live = max(1, min(closers, need, most))
	if closers > 0 {
		workers = min(workers, most/live)
	}
	return workers, live, closers > live
}

// A batch is the outcomes of consecutive games.
type batch struct {
	from     int
	outcomes []outcome
	weight   int
}

// A dealer hands out stretches of the schedule, and counts the batches that
// come back in order. Whichever worker brings the next batch does the counting.
type dealer struct {
	event   *Event
	stop    context.CancelFunc
	crowded bool

	mu      sync.Mutex
	moved   sync.Cond
	next    int
	waiting map[int]*batch
	room    int
	spare   []*batch
	err     error
}

// deal returns the next games to play: about size of them, or none at the end.
func (d *dealer) deal(ctx context.Context, size func(game int) int) (from, to int) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for d.room <= 0 && ctx.Err() == nil {
		d.moved.Wait()
	}
	s := d.event.schedule
	if from = d.next; from == s.total() || ctx.Err() != nil {
		return from, from
	}
	d.next = min(from+size(from), s.pairingEnd(from))
	if d.crowded && s.visitEnd(from)-from <= mostInVisit {
		d.next = s.visitEnd(from) // so that only one worker starts the visitor
	}
	return from, d.next
}

// submit takes a batch, and returns an empty one for reuse.
func (d *dealer) submit(b *batch) *batch {
	d.mu.Lock()
	defer d.mu.Unlock()
	e := d.event
	d.waiting[b.from] = b
	d.room -= b.weight
	for d.err == nil && !e.ledger.finished() {
		next := d.waiting[e.ledger.counted]
		if next == nil {
			break
		}
		delete(d.waiting, next.from)
		d.err = e.count(next.outcomes)
		d.room += next.weight
		clear(next.outcomes)
		*next = batch{outcomes: next.outcomes[:0]}
		d.spare = append(d.spare, next)
	}
	if d.err != nil || e.ledger.finished() {
		d.stop()
	}
	d.moved.Broadcast()
	if last := len(d.spare) - 1; last >= 0 {
		b, d.spare = d.spare[last], d.spare[:last]
		return b
	}
	return &batch{}
}
