package runner

import (
	"context"
	"sync"

	"github.com/nimarena/nimarena/tournament/internal/schedule"
)

const (
	// maxWaiting bounds, for each worker, the weight of the batches that are not counted yet.
	maxWaiting = 1 << 15
	// maxForOneGuest is the most games of one guest that go to one worker together.
	maxForOneGuest = 4096
)

// A queue hands out stretches of the schedule. It holds the workers back while
// too much waits to be counted, so memory stays bounded.
type queue struct {
	schedule *schedule.Schedule
	crowded  bool // whether players are closed to make room, which makes starting one costly

	mu      sync.Mutex
	changed sync.Cond
	next    int // the first game that no worker has taken
	room    int // how much more weight may wait to be counted
	stopped bool
	spare   []*batch // counted batches, whose memory is used again
}

func newQueue(ctx context.Context, s *schedule.Schedule, from, workers int, crowded bool) *queue {
	q := &queue{schedule: s, crowded: crowded, next: from, room: workers * maxWaiting}
	q.changed.L = &q.mu
	context.AfterFunc(ctx, q.stop)
	return q
}

// stop hands out no more games.
func (q *queue) stop() {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.stopped = true
	q.changed.Broadcast()
}

// take returns the next games to play, or none at the end. The function size
// says how many the worker would like, if they start at that game.
func (q *queue) take(size func(game int) int) (from, to int) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for q.room <= 0 && !q.stopped {
		q.changed.Wait()
	}

	from = q.next
	if q.stopped || from == q.schedule.Total() {
		return from, from
	}

	q.next = min(from+size(from), q.schedule.PairingEnd(from))
	if q.crowded && q.schedule.GuestEnd(from)-from <= maxForOneGuest {
		q.next = q.schedule.GuestEnd(from) // Then only one worker starts the guest.
	}
	return from, q.next
}

// exchange notes the weight of a batch that is on its way to be counted, and returns an empty one.
func (q *queue) exchange(full *batch) *batch {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.room -= full.weight
	if len(q.spare) == 0 {
		return &batch{}
	}

	last := len(q.spare) - 1
	empty := q.spare[last]
	q.spare = q.spare[:last]
	return empty
}

// release takes back a batch that is counted.
func (q *queue) release(b *batch) {
	clear(b.outcomes)
	q.mu.Lock()
	defer q.mu.Unlock()
	q.room += b.weight
	*b = batch{outcomes: b.outcomes[:0]}
	q.spare = append(q.spare, b)
	q.changed.Broadcast()
}
