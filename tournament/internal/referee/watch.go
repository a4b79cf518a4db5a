// Package referee asks players for moves, checks each, and survives whatever
// the players do. Games, matches, the judge and replays all go through it.
//
// Players are called from a job, which runs on a goroutine of its own. The
// goroutine that started the job is its watchdog. Go cannot stop a goroutine,
// so when a player takes too long the watchdog abandons the job, and the job
// ends itself if the player ever returns.
package referee

import (
	"context"
	"runtime"
	"sync/atomic"
)

// A phase says whose code the job is running.
type phase uint64

const (
	refereeing phase = iota // the referee's own code
	moving                  // a player's code, under the move time
	preparing               // a player's code, under the longer time for all else
	untimed                 // a person's move
	phases
)

// over is the bit of Watch.counter that ends the job. If the watchdog sets it
// first, the job is abandoned. If the job does, it has ended by itself.
const over = 1 << 63

// A Watch is what a job and its watchdog share.
//
// Reading the clock on every move would be too slow. So the job only advances
// a counter as it enters and leaves a player's code, and the watchdog looks now
// and then whether the counter has stuck.
type Watch struct {
	counter atomic.Uint64 // its remainder by phases is the phase
	ctx     context.Context
	limits  Limits
	done    chan struct{} // closed when the job's goroutine has ended

	// current is the player that was called last. Only the job writes it, and
	// the watchdog reads it only once the job is over.
	current *player
	// delayer is the player being called, if it can tell the machine's delays.
	delayer atomic.Pointer[player]
	// made is a new player that no seat holds yet. It is the job's alone, as is err.
	made *player
	err  error
	// inGameOver is set during that call. The watchdog reads it as it does current.
	inGameOver bool
}

func phaseOf(counter uint64) phase { return phase(counter) % phases }

// enter comes before a call of a player's code.
func (w *Watch) enter(p phase) { w.advance(uint64(p)) }

// leave comes after it.
func (w *Watch) leave(p phase) { w.advance(uint64(phases - p)) }

func (w *Watch) advance(step uint64) {
	if w.counter.Add(step) >= over {
		w.retreat(step)
	}
}

// retreat ends an abandoned job, which must not touch the game again. It first
// puts the counter back to the phase in which the job was abandoned.
//
//go:noinline
func (w *Watch) retreat(step uint64) {
	w.counter.Add(-step)
	runtime.Goexit()
}

// stop ends the job with an error that is no player's fault.
func (w *Watch) stop(err error) {
	w.err = err
	runtime.Goexit()
}

// An ending is how a job's goroutine ended.
type ending struct {
	returned  bool
	forfeit   *Forfeit // what the job returned
	panicked  any
	panicSite string
	output    string // the last output of a player that was abandoned
}

// run is the job's goroutine. It sends exactly one ending.
func (w *Watch) run(job func(*Watch) *Forfeit, ended chan<- ending) {
	var end ending
	defer func() {
		end.panicked = recover()
		if end.panicked != nil {
			end.panicSite = panicSite()
		}

		counter := w.counter.Or(over)
		if counter >= over && phaseOf(counter) != refereeing {
			end.output = w.closeAbandoned()
		}
		close(w.done)
		ended <- end
	}()
	end.forfeit = job(w)
	end.returned = true
}

// closeAbandoned closes the player whose call overran, which is safe only now
// that the call is over. It returns the player's last output.
func (w *Watch) closeAbandoned() (output string) {
	p := w.current
	if p == nil {
		p = w.made
	}
	if p == nil {
		return ""
	}

	output = p.recentOutput()
	if p.closer != nil {
		defer func() { _ = recover() }()
		_ = p.closer.Close() // The player's timeout is reported already.
	}
	return output
}
