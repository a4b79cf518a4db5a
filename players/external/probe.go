package external

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"time"

	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/players/external/internal/build"
	"github.com/nimarena/nimarena/players/external/internal/guess"
	"github.com/nimarena/nimarena/players/external/internal/protocol"
)

const (
	// probeTime is the limit for one answer of a call that is being tried.
	probeTime = 2 * time.Second
	// maxStuckCalls is how many calls of one function may hang or crash before we give up on it.
	maxStuckCalls = 3
)

// probe tries a job's calls on a few positions, in a private copy. If the job has no calls, probe
// tries its standard move. If time runs out, probe returns what it has found so far.
func (b *bot) probe(ctx context.Context, job build.Job, calls []guess.Call, game players.Game) (findings, error) {
	limited, cancel := context.WithDeadline(ctx, b.searchEnd)
	defer cancel()

	found := findings{searched: true, failures: map[string]string{}}
	err := b.probeEach(limited, job, calls, game, &found)
	if ctx.Err() == nil && limited.Err() != nil {
		b.searchTimedOut = true
		return found, nil
	}
	return found, err
}

// probeEach does the work of probe, and adds its results to found.
func (b *bot) probeEach(
	ctx context.Context, job build.Job, calls []guess.Call, game players.Game, found *findings,
) error {
	job.Form = ""
	player, err := b.newProbe(ctx, job)
	if errors.As(err, new(*build.Failure)) {
		return nil // our calls do not compile, which is not for the user to fix
	}
	if err != nil {
		return err
	}
	defer player.stop()

	stuck := map[string]int{}
	for i, call := range calls {
		function := call.Function.String()
		if stuck[function] >= maxStuckCalls {
			continue
		}

		tally := guess.NewTally(game, call)
		if err := b.fillTally(ctx, player, game, i, tally); err != nil {
			return err
		}
		if player.process.Load() == nil {
			stuck[function]++
		}

		found.readings = append(found.readings, tally.Readings()...)
		if _, known := found.failures[function]; !known {
			failure := cmp.Or(tally.Failure, "gave answers that do not look like play")
			found.failures[function] = call.Text + " " + failure
		}
	}
	return nil
}

// fillTally adds the answers of the call with that index to a tally. It stops early if the call
// hangs or ends the process, or is hopeless.
func (b *bot) fillTally(ctx context.Context, p *Player, game players.Game, call int, tally *guess.Tally) error {
	for _, state := range guess.Positions(game) {
		answer, err := b.askProbe(ctx, p, game, call, state)
		if ctx.Err() != nil || errors.Is(err, players.ErrMachine) {
			return errors.Join(ctx.Err(), err)
		}

		tally.Add(state, answer, err)
		if p.process.Load() == nil || tally.Hopeless() {
			break
		}
	}
	return nil
}

// newProbe returns a player for trying a job's calls. It runs in a private copy, and what it prints
// is not logged. The caller must stop it.
func (b *bot) newProbe(ctx context.Context, job build.Job) (*Player, error) {
	program, err := b.prepare(ctx, job, true)
	if err != nil {
		return nil, err
	}

	program.log = &log{}
	program.fresh = false
	return program.New(), nil
}

// askProbe asks for a move in one position, from the call with that index. It starts a new process
// if the last one has died.
func (b *bot) askProbe(
	ctx context.Context, p *Player, game players.Game, call int, state []int,
) (protocol.Answer, error) {
	if p.process.Load() == nil {
		if _, err := p.startWithin(ctx, b.builder.options.StartTime); err != nil {
			return nil, err
		}
	}

	// The seed depends only on the position, so two calls of one random function give the same
	// answer.
	game.Seed = uint64(crc32.ChecksumIEEE([]byte(nim.FormatPiles(state))))
	p.conversation.Announce(game)
	p.conversation.UseCall(call)
	limited, cancel := withTimeLimit(ctx, p.process.Load(), probeTime)
	defer cancel()

	answer, err := p.ask(limited, state)
	if errors.Is(err, context.DeadlineExceeded) {
		err = fmt.Errorf("no answer within %v (at %s)", probeTime, cmp.Or(p.tracer.found(), "an unknown line"))
	}
	return answer, err
}
