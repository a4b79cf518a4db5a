package external

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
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

// start prepares a job and starts it once. A top-level statement that hangs or
// ends the process is skipped in the next attempt, and in every later start.
func (b *bot) start(ctx context.Context, job build.Job) (*Program, protocol.Greeting, error) {
	limit := b.builder.options.StartTime
	for {
		program, err := b.prepare(ctx, job, false)
		if err != nil {
			return nil, protocol.Greeting{}, err
		}

		player := program.New()
		began := time.Now()
		greeting, err := player.startWithin(ctx, limit)
		output := player.RecentOutput()
		player.stop() // it has played no game, so it has nothing to save

		b.clues.Incomplete = len(greeting.Skipped) > 0
		if err == nil || ctx.Err() != nil || errors.Is(err, players.ErrMachine) {
			explainMissing(greeting.Skipped, &job)
			return program, greeting, err
		}

		if fault := program.launch.Fault(output); fault != nil {
			return nil, greeting, fault
		}

		// The statement that was running either hung or ended the process.
		skip := protocol.Skip{Cause: protocol.Exits, Place: greeting.Loading}
		reason := err.Error()
		if errors.Is(err, context.DeadlineExceeded) {
			skip.Cause = protocol.TooSlow
			reason = fmt.Sprintf("it was not ready within %v", limit)
			if !program.launch.IsAdapter {
				reason = fmt.Sprintf("no answer to \"nim 1\" within %v", limit)
				output += "The program must answer with a line such as \"name My Bot\", and then flush its output.\n"
			}
			limit = min(limit, greeting.LoadingSince.Sub(began)*3/2+laterStartTime)
		} else if !strings.Contains(reason, "exit status") || strings.Contains(reason, "out of memory") {
			skip.Place = "" // a crash must not be skipped
		}

		// If the adapter has already reported that statement, its cause is more exact than ours.
		at := slices.IndexFunc(greeting.Skipped, func(s protocol.Skip) bool { return s.Place == skip.Place })
		if at >= 0 {
			skip = greeting.Skipped[at]
		}

		// Another attempt is useless unless it skips a new statement.
		if skip.Place == "" || slices.Contains(job.Skipped, skip) || len(job.Skipped) == maxSkipped {
			output += program.job.DataHint(output) + strings.Join(program.job.EncodingNotes(b.language), "\n")
			return nil, greeting, build.Fail("does not start ("+reason+")", output)
		}
		job.Skipped = append(slices.Clip(job.Skipped), skip)
	}
}
