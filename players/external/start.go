package external

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/players/external/internal/build"
	"github.com/nimarena/nimarena/players/external/internal/protocol"
)

const (
	// maxSkipped is how many statements that hang or exit may be skipped in one bot.
	maxSkipped = 12
	// laterStartTime shortens the wait for a bot that has already hung once. Its next start gets
	// this much on top of the time that the statements before the hang need.
	laterStartTime = 3 * time.Second
)

// An attempt is one start of a program, up to its greeting.
type attempt struct {
	program  *Program
	limit    time.Duration // how long it was allowed
	began    time.Time
	greeting protocol.Greeting // what it said, even if it then failed
	output   string            // the last lines that it printed
	err      error
}

// start prepares a job and starts it once. A top-level statement that hangs or
// ends the process is skipped in the next attempt, and in every later start.
func (b *bot) start(ctx context.Context, job build.Job) (*Program, protocol.Greeting, error) {
	limit := b.builder.options.StartTime
	for {
		program, err := b.prepare(ctx, job, false)
		if err != nil {
			return nil, protocol.Greeting{}, err
		}

		a := tryToStart(ctx, program, limit)
		b.clues.Incomplete = len(a.greeting.Skipped) > 0
		if a.err == nil || ctx.Err() != nil || errors.Is(a.err, players.ErrMachine) {
			explainMissing(a.greeting.Skipped, &job)
			return program, a.greeting, a.err
		}
		if fault := program.launch.Fault(a.output); fault != nil {
			return nil, a.greeting, fault
		}

		// Another attempt is useless unless it skips a new statement.
		skip, ok := a.statementToSkip()
		if !ok || slices.Contains(job.Skipped, skip) || len(job.Skipped) == maxSkipped {
			return nil, a.greeting, b.refuseStart(a)
		}

		job.Skipped = append(slices.Clip(job.Skipped), skip)
		if a.timedOut() {
			timeBeforeHang := a.greeting.LoadingSince.Sub(a.began)
			limit = min(limit, timeBeforeHang*3/2+laterStartTime)
		}
	}
}

// tryToStart starts a program, waits up to limit for its greeting, and stops it.
func tryToStart(ctx context.Context, program *Program, limit time.Duration) attempt {
	player := program.New()
	defer player.stop() // it has played no game, so it has nothing to save

	a := attempt{program: program, limit: limit, began: time.Now()}
	a.greeting, a.err = player.startWithin(ctx, limit)
	a.output = player.RecentOutput()
	return a
}

func (a attempt) timedOut() bool { return errors.Is(a.err, context.DeadlineExceeded) }

// statementToSkip returns the top-level statement that hung or exited in a failed attempt. It
// returns false if no statement was running, or if the program crashed.
func (a attempt) statementToSkip() (protocol.Skip, bool) {
	place := a.greeting.Loading
	hungOrExited := a.timedOut() || isExit(a.err)
	if place == "" || !hungOrExited {
		return protocol.Skip{}, false
	}

	// If the adapter has already reported that statement, its cause is more exact than ours.
	for _, reported := range a.greeting.Skipped {
		if reported.Place == place {
			return reported, true
		}
	}

	if a.timedOut() {
		return protocol.Skip{Cause: protocol.TooSlow, Place: place}, true
	}
	return protocol.Skip{Cause: protocol.Exits, Place: place}, true
}
