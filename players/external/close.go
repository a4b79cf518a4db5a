package external

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/players/external/internal/process"
	"github.com/nimarena/nimarena/players/external/internal/protocol"
)

// exitAfterInput is how long a bot gets to exit once its input has ended, unless it is known to learn.
const exitAfterInput = 5 * time.Second

// Close ends the bot's input, and gives the bot time to save and exit. Then it kills the bot, and
// every process that the bot started. An error means that the bot failed to handle its last result,
// or failed to save.
//
// A source that learns has [Options].StartTime to exit, and any other bot has 5 seconds. A process
// that has played no game is killed at once, and so is any under [Options].NoSaving.
func (p *Player) Close() error {
	defer p.stop()

	running := p.process.Load()
	maySave := running != nil && running.Running() && p.hasPlayed && !p.program.noSaving
	if !maySave {
		p.result = nil
		return nil
	}

	limited, cancel := withTimeLimit(context.Background(), running, p.closeTime())
	defer cancel()
	defer context.AfterFunc(limited, running.Kill)()

	resultErr := p.tellResult(context.Background())
	if p.process.Load() == nil {
		return resultErr // the process died of that result
	}

	saveErr := p.endInput(limited, running)
	switch {
	case !p.program.launch.IsAdapter:
		return nil // a program without an adapter may exit however it likes
	case saveErr == nil:
		return resultErr
	}
	return errors.Join(resultErr, fmt.Errorf("in close: %s", prose.SafeLine(saveErr.Error(), 500)))
}

// closeTime returns how long the bot may take to save and exit.
func (p *Player) closeTime() time.Duration {
	if p.program.details.Learns {
		// Data that is slow to load is slow to save, and stopping the bot halfway would ruin its file.
		return max(exitAfterInput, p.program.startTime)
	}
	return exitAfterInput
}

// endInput closes the bot's input, and waits for the bot to exit. It returns an error if the bot
// failed meanwhile, or was killed because limited ended.
func (p *Player) endInput(limited context.Context, running *process.Process) error {
	p.conversation.Send()
	running.CloseInput()

	err := p.conversation.AwaitOver()
	_, _ = io.Copy(&p.stdout, running) // a bot must not block on what it prints meanwhile
	state := running.Exited(p.closeTime())

	switch {
	case limited.Err() != nil:
		return fmt.Errorf("it did not finish within %v", p.closeTime())
	case err != nil && !errors.Is(err, protocol.ErrSilent):
		return err // the adapter has said what is wrong
	case state != nil && !state.Success():
		return errors.New(p.causeOfDeath().cause)
	}
	return nil
}
