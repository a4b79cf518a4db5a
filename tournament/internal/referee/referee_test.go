package referee

import (
	"context"
	"fmt"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/players"
)

// A scripted player runs a function in place of its move, and then takes one stick.
type scripted struct {
	do     func(ctx context.Context) error
	delay  func() time.Duration
	closed atomic.Int32
}

func (*scripted) Name() string           { return "Scripted" }
func (*scripted) Move(s []int) []int     { return s }
func (p *scripted) Close() error         { p.closed.Add(1); return nil }
func (p *scripted) RecentOutput() string { return "last words\n" }

func (p *scripted) MoveContext(ctx context.Context, s []int) ([]int, error) {
	return []int{s[0] - 1}, p.do(ctx)
}

func (p *scripted) Delay() time.Duration {
	if p.delay == nil {
		return 0
	}
	return p.delay()
}

func takes(d time.Duration) func(context.Context) error {
	return func(ctx context.Context) error {
		select {
		case <-time.After(d):
			return nil
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func askOnce(ctx context.Context, seat *Seat) (*Forfeit, error) {
	return Guard(ctx, Limits{}, func(w *Watch) *Forfeit {
		if forfeit := seat.Prepare(w, nim.Rules{}, []int{3}, 0); forfeit != nil {
			return forfeit
		}
		_, forfeit := seat.Ask(w, nim.Rules{}, []int{3})
		return forfeit
	})
}

func seatOf(p *scripted) *Seat { return NewSeat(func() players.NimPlayer { return p }) }

func TestATimedOutPlayerIsClosedOnceAndReplaced(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var made []*scripted
		seat := NewSeat(func() players.NimPlayer {
			made = append(made, &scripted{do: takes(time.Duration(1-len(made)) * time.Hour)})
			return made[len(made)-1]
		})
		forfeit, err := askOnce(t.Context(), seat)
		require.NoError(t, err)
		assert.Equal(t, &Forfeit{Kind: Timeout, Reason: "no answer within 1s", Output: "last words"}, forfeit)
		forfeit, err = askOnce(t.Context(), seat)
		require.NoError(t, err)
		assert.Nil(t, forfeit)
		seat.Close()
		require.Len(t, made, 2)
		assert.Equal(t, []int32{1, 1}, []int32{made[0].closed.Load(), made[1].closed.Load()})
	})
}

func TestAPlayerWhoseConstructorOverrunsIsClosed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := &scripted{}
		seat := NewSeat(func() players.NimPlayer { time.Sleep(time.Minute); return p })
		_, err := seat.Meet(t.Context(), Limits{})
		require.EqualError(t, err, "not ready to play within 30s")
		time.Sleep(time.Minute)
		assert.EqualValues(t, 1, p.closed.Load())
	})
}

func TestABorrowedPlayerIsNeverClosed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := &scripted{do: takes(time.Hour)}
		forfeit, _ := askOnce(t.Context(), Lend(p).Seat())
		assert.Equal(t, Timeout, forfeit.Kind)
		assert.Zero(t, p.closed.Load())
	})
}

func TestSuspensionIsNoTimeout(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newClock(Limits{})
		var forfeit *Forfeit
		for range 4 {
			time.Sleep(time.Hour)
			forfeit, _ = c.look(uint64(moving), nil)
			require.Nil(t, forfeit)
		}
		time.Sleep(time.Hour)
		forfeit, _ = c.look(uint64(moving), nil)
		assert.NotNil(t, forfeit, "but a player that never answers still runs out")
	})
}

func TestOnlyAPlayersOwnTimeCounts(t *testing.T) {
	for _, c := range []struct {
		move    time.Duration
		delayed float64 // the share of the time
		want    string
	}{{9 * time.Second, 0.9, "<nil> <nil>"}, {12 * time.Second, 0.9, "ran out of time"}, {time.Hour, 1, "too busy to judge"}} {
		synctest.Test(t, func(t *testing.T) {
			began := time.Now().Add(-time.Hour) // what it lost before the move is no credit
			delay := func() time.Duration { return time.Duration(c.delayed * float64(time.Since(began))) }
			forfeit, err := askOnce(t.Context(), seatOf(&scripted{do: takes(c.move), delay: delay}))
			assert.Contains(t, fmt.Sprint(forfeit, err), c.want)
			assert.Equal(t, c.delayed == 1, err != nil)
		})
	}
}

func TestAnInterruptIsNotThePlayersFault(t *testing.T) {
	for range 200 { // the job and the watchdog race to notice it
		ctx, cancel := context.WithCancel(t.Context())
		var seen atomic.Pointer[Forfeit]
		seat := seatOf(&scripted{do: func(context.Context) error { cancel(); return players.ErrDied }})
		forfeit, err := Guard(ctx, Limits{}, func(w *Watch) *Forfeit {
			seat.Prepare(w, nim.Rules{}, []int{3}, 0)
			_, forfeit := seat.Ask(w, nim.Rules{}, []int{3})
			seen.Store(forfeit)
			return forfeit
		})
		require.Nil(t, forfeit)
		require.Nil(t, seen.Load())
		require.ErrorIs(t, err, context.Canceled)
	}
}

func TestTheMachinesFailureIsAnError(t *testing.T) {
	forfeit, err := askOnce(t.Context(), seatOf(&scripted{do: func(context.Context) error { return players.ErrMachine }}))
	assert.Nil(t, forfeit)
	assert.ErrorIs(t, err, players.ErrMachine)
}

func TestStrikes(t *testing.T) {
	timeout, death := &Forfeit{Kind: Timeout}, newForfeit(Crash, players.ErrDied)
	for _, reset := range []*Forfeit{nil, {Kind: Illegal}, {Kind: Crash}} {
		var s Strikes
		s.Add(timeout)
		s.Add(death)
		assert.EqualValues(t, 2, s)
		s.Add(reset)
		assert.Zero(t, s)
	}
}

func TestReplayRefusesAFalseForfeit(t *testing.T) {
	for want, o := range map[string]Outcome{
		"is legal":            {Winner: 1, Forfeit: &Forfeit{Kind: Illegal, State: []int{3}, Answer: []int{2}}},
		"no kind":             {Winner: 1, Forfeit: &Forfeit{Kind: "sulk", State: []int{3}}},
		"not in the position": {Winner: 1, Forfeit: &Forfeit{Kind: Crash, State: []int{2}}},
		"not the one to move": {Winner: 1, Moves: []nim.Move{{Take: 1}}, Forfeit: &Forfeit{Kind: Crash, State: []int{2}}},
		"nobody forfeited":    {Winner: 1},
	} {
		assert.ErrorContains(t, (&Game{}).Replay([]int{3}, [2]string{}, &o), want)
	}
}
