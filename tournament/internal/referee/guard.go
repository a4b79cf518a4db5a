package referee

import (
	"context"
	"fmt"
	"runtime"
	"time"
)

// cancelTime is how long a cancelled player with resources gets to free them.
const cancelTime = 500 * time.Millisecond

// Guard runs job on a goroutine of its own, and is its watchdog. It returns
// when the job does, when ctx ends, or when a player that the job calls through
// a [Seat] panics or overruns its time.
//
// The Forfeit is a player's failure, or what job returned. The error is ctx's or
// the machine's. The job keeps its progress outside itself, so that the caller
// can note a forfeit and guard it again.
func Guard(ctx context.Context, limits Limits, job func(*Watch) *Forfeit) (*Forfeit, error) {
	w := &Watch{limits: limits, done: make(chan struct{})}
	forfeit, err := w.guard(ctx, job)
	if forfeit != nil && w.inGameOver {
		forfeit.Reason = gameOverPrefix + forfeit.Reason
	}
	return forfeit, err
}

func (w *Watch) guard(ctx context.Context, job func(*Watch) *Forfeit) (*Forfeit, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	jobCtx, cancel := context.WithCancel(ctx)
	defer cancel()
	w.ctx = jobCtx
	ended := make(chan ending, 1)
	go w.run(job, ended)

	clock := newClock(w.limits)
	ticker := time.NewTicker(clock.interval())
	defer ticker.Stop()
	for {
		select {
		case end := <-ended:
			return w.conclude(end)
		case <-ctx.Done():
			w.interrupt(ended)
			return nil, ctx.Err()
		case <-ticker.C:
		}

		counter := w.counter.Load()
		forfeit, err := clock.look(counter, w.delayer.Load())
		if forfeit == nil && err == nil {
			continue
		}
		if !w.counter.CompareAndSwap(counter, counter|over) {
			continue // The player answered just in time.
		}

		// The job is now abandoned.
		cancel()
		output := ""
		if p := w.abandon(); p != nil && p.stopsWhenCancelled() {
			output = awaitOutput(ended)
		}
		if forfeit != nil {
			forfeit.Output = output
		}
		return forfeit, err
	}
}

// conclude handles a job that ended by itself.
func (w *Watch) conclude(end ending) (*Forfeit, error) {
	inPlayer := phaseOf(w.counter.Load()) != refereeing
	switch {
	case end.returned:
		return end.forfeit, nil
	case w.err != nil:
		return nil, w.err
	case inPlayer && w.ctx.Err() != nil:
		return nil, w.ctx.Err() // A player that fails as the run is interrupted is not at fault.
	case inPlayer && end.panicked != nil:
		return newForfeit(Crash, fmt.Errorf("panic: %v%s", end.panicked, end.panicSite)), nil
	case inPlayer:
		return &Forfeit{Kind: Crash, Reason: "it ended its goroutine without an answer"}, nil
	case end.panicked != nil:
		panic(end.panicked) // A callback panicked, so the panic belongs to the caller.
	}
	runtime.Goexit() // A callback ended its goroutine, so the caller's ends too.
	return nil, nil
}

// interrupt ends the job because the run is cancelled.
func (w *Watch) interrupt(ended <-chan ending) {
	counter := w.counter.Or(over)
	inPlayer := phaseOf(counter) != refereeing
	if inPlayer && counter < over {
		// The call is most likely about to return, and then its player is closed.
		p := w.abandon()
		if p == nil || p.Closer || p.stopsWhenCancelled() {
			awaitOutput(ended)
		}
		return
	}

	// The job has ended, or will at its next call of a player.
	end := <-ended
	if end.panicked != nil && !inPlayer {
		panic(end.panicked)
	}
}

// abandon gives up the player that is being called, which may still be running,
// and returns it. That is nil while a player is being made.
func (w *Watch) abandon() *player {
	p := w.current
	if p == nil {
		return nil
	}

	p.abandoned = true
	if p.loan != nil {
		p.loan.lateCall = w.done
	}
	return p
}

// awaitOutput gives an abandoned job a moment to end, and returns its player's last output.
func awaitOutput(ended <-chan ending) string {
	select {
	case end := <-ended:
		return end.output
	case <-time.After(cancelTime):
		return ""
	}
}
