// Package referee asks players for moves, checks each, and survives whatever
// the players do. Games, matches, the judge and replays all go through it.
package referee

import (
	"context"
	"fmt"
	"runtime"
	"sync/atomic"
	"time"
)

// Limits are the time limits on a player. Zero is the default; negative is none.
type Limits struct {
	Move, Prepare time.Duration
}

// The limits that apply unless others are given.
const (
	DefaultMoveTime    = time.Second
	DefaultPrepareTime = 30 * time.Second
)

// cleanUpTime is how long a cancelled player with resources gets to free them.
const cleanUpTime = 500 * time.Millisecond

// A phase says whose code is running. It is the low bits of Watch.tick.
type phase uint64

const (
	refereeing phase = iota
	moving
	preparing
	untimed
	phases
)

// seized is added to Watch.tick to take the job away from its goroutine.
const seized = 1 << 62

// A Watch tells the watchdog when a player's code runs. Reading the clock on
// every move would be too slow, so the job only counts its calls, and the
// watchdog looks now and then whether the count has stuck.
type Watch struct {
	tick atomic.Uint64
	ctx  context.Context
	who  *occupant // the player called last; nil while one is being made

	ended chan ending
	lost  chan bool // tells the job's goroutine whether its player was given up
}

// An ending is how a job's goroutine ended.
type ending struct {
	finished bool
	fault    *Fault // that the job returned
	panicked any
	where    string
	output   string
}

// enter and leave bracket a player's code. Once the job is seized they end its
// goroutine, which so never touches the job's data again.
func (w *Watch) enter(p phase) {
	if w.tick.Add(uint64(p)) >= seized {
		runtime.Goexit()
	}
}

func (w *Watch) leave(p phase) { w.enter(phases - p) }

// Guard runs job on a goroutine of its own until it returns, ctx ends, or a
// player that it calls through a [Seat] panics or overruns its time. The Fault
// is that, or what job returned. The job keeps its progress outside itself, so
// that the caller can note the fault and guard it again.
func Guard(ctx context.Context, limits Limits, job func(*Watch) *Fault) (*Fault, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if limits.Move == 0 {
		limits.Move = DefaultMoveTime
	}
	if limits.Prepare == 0 {
		limits.Prepare = max(DefaultPrepareTime, limits.Move)
	}
	jobCtx, cancel := context.WithCancel(ctx)
	defer cancel()
	w := &Watch{ctx: jobCtx, ended: make(chan ending, 1), lost: make(chan bool, 1)}
	go w.run(job)

	poll := 25 * time.Millisecond
	if limits.Move > 0 {
		poll = min(poll, max(limits.Move/25, 100*time.Microsecond))
	}
	ticker := time.NewTicker(poll)
	defer ticker.Stop()
	var last uint64
	var waited time.Duration
	for before := time.Now(); ; {
		select {
		case end := <-w.ended:
			return w.conclude(ctx, end)
		case <-ctx.Done():
			if phase(w.tick.Add(seized))%phases != refereeing {
				w.giveUp()
				return nil, ctx.Err()
			}
			w.lost <- false
			if end := <-w.ended; end.panicked != nil {
				panic(end.panicked)
			}
			return nil, ctx.Err()
		case <-ticker.C:
		}
		tick, now := w.tick.Load(), time.Now()
		if tick != last {
			last, waited = tick, 0
		} else {
			// A long gap means that the whole harness was suspended, which is no player's fault.
			waited += min(now.Sub(before), 250*time.Millisecond)
		}
		before = now
		limit, reason := limits.of(phase(tick) % phases)
		if limit > 0 && waited >= limit && w.tick.CompareAndSwap(tick, tick+seized) {
			cancel()
			return &Fault{Kind: Timeout, Reason: fmt.Sprintf(reason, limit), Output: w.giveUp()}, nil
		}
	}
}

func (l Limits) of(p phase) (limit time.Duration, reason string) {
	switch p {
	case moving:
		return l.Move, "no answer within %v"
	case preparing:
		return l.Prepare, "not ready to play within %v"
	default:
		return 0, ""
	}
}

func (w *Watch) run(job func(*Watch) *Fault) {
	var end ending
	defer func() {
		if end.panicked = recover(); end.panicked != nil {
			end.where = panicSite()
		}
		// A player that was given up is safe to close only now that its call is over.
		if w.tick.Load() >= seized && <-w.lost && w.who != nil {
			end.output = w.who.recentOutput()
			w.who.close()
		}
		w.ended <- end
	}()
	end.fault = job(w)
	end.finished = true
}

// conclude handles a job that ended by itself.
func (w *Watch) conclude(ctx context.Context, end ending) (*Fault, error) {
	switch {
	case end.finished:
		return end.fault, nil
	case phase(w.tick.Load())%phases != refereeing && end.panicked == nil:
		return &Fault{Kind: Crash, Reason: "it ended its goroutine without an answer"}, nil
	case phase(w.tick.Load())%phases != refereeing:
		return newFault(Crash, fmt.Errorf("panic: %v%s", end.panicked, end.where)), nil
	case end.panicked != nil:
		panic(end.panicked) // not a player's doing, so it belongs to the caller
	case ctx.Err() == nil:
		runtime.Goexit() // as a callback did
	}
	return nil, ctx.Err()
}

// giveUp empties the seat of a player that may still be running, and returns
// its last output if it stops when cancelled.
func (w *Watch) giveUp() (output string) {
	w.lost <- true
	if w.who == nil {
		return ""
	}
	if w.who.seat.occupant = nil; w.who.stoppable {
		select {
		case end := <-w.ended:
			return end.output
		case <-time.After(cleanUpTime):
		}
	}
	return ""
}
