package referee

import (
	"cmp"
	"fmt"
	"time"

	"github.com/nimarena/nimarena/players"
)

// Limits are the time limits on a player. Zero is the default; negative is none.
type Limits struct {
	Move, Prepare time.Duration
}

// These limits apply unless others are given.
const (
	DefaultMoveTime    = time.Second
	DefaultPrepareTime = 30 * time.Second
)

const (
	// maxGap is the most that is charged between two looks. A longer gap
	// means that the whole harness was suspended, which is no player's fault.
	maxGap = 250 * time.Millisecond
	// The machine is too busy to judge once it has delayed one call by
	// busyFactor times its limit, and by busyTime at least.
	busyFactor = 50
	busyTime   = 30 * time.Second
)

// A clock is the watchdog's account of how long the job has been in one call.
type clock struct {
	limits   Limits
	counter  uint64 // the job's counter at the last look
	lastLook time.Time
	waited   time.Duration

	measuring  bool // whether the player has been asked for its delay during this call
	firstDelay time.Duration
}

func newClock(limits Limits) *clock {
	limits.Move = cmp.Or(limits.Move, DefaultMoveTime)
	limits.Prepare = cmp.Or(limits.Prepare, max(DefaultPrepareTime, limits.Move))
	return &clock{limits: limits, lastLook: time.Now()}
}

// interval returns how often to look.
func (c *clock) interval() time.Duration {
	const longest, shortest = 25 * time.Millisecond, 100 * time.Microsecond
	if c.limits.Move < 0 {
		return longest
	}
	return min(longest, max(c.limits.Move/25, shortest))
}

// look returns a timeout if the call has used up its time, or an error if the
// machine keeps it from using it. The player is nil unless it can tell its delay.
func (c *clock) look(counter uint64, p *player) (*Forfeit, error) {
	now := time.Now()
	gap := now.Sub(c.lastLook)
	c.lastLook = now
	if counter != c.counter || counter >= over {
		c.counter = counter
		c.waited = 0
		c.measuring = false
		return nil, nil
	}

	limit, reason := c.limitOf(phaseOf(counter))
	if limit <= 0 {
		return nil, nil
	}

	c.waited += min(gap, maxGap)
	delay := c.delay(p)
	if c.waited-delay >= limit {
		return &Forfeit{Kind: Timeout, Reason: fmt.Sprintf(reason, limit)}, nil
	}

	if delay/busyFactor > limit && delay > busyTime {
		return nil, fmt.Errorf("%w: it is too busy to judge, since %s waited %v for a processor in one move; "+
			"run again when it is quieter, or with fewer workers", players.ErrMachine, p.Name, delay.Round(time.Second))
	}
	return nil, nil
}

// delay returns how long the machine has kept the player waiting. Measuring
// starts only once a call is seen to last, so a quick player pays nothing.
func (c *clock) delay(p *player) time.Duration {
	if p == nil {
		return 0
	}

	total := p.delayer.Delay()
	if !c.measuring {
		c.measuring = true
		c.firstDelay = total
		c.waited = 0 // It is not known whose time has passed so far.
	}
	return total - c.firstDelay
}

func (c *clock) limitOf(p phase) (limit time.Duration, reason string) {
	switch p {
	case moving:
		return c.limits.Move, "no answer within %v"
	case preparing:
		return c.limits.Prepare, "not ready to play within %v"
	default:
		return 0, ""
	}
}
