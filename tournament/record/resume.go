package record

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"reflect"
	"time"

	"github.com/nimarena/nimarena/tournament"
)

// ErrOtherSetup means that a record is of another event than the one to resume.
var ErrOtherSetup = errors.New("the record has a different set-up")

// Resume gives a new event the games in a record, drops a torn last line, and
// continues recording there. [ReadSetup] has the seed for making the event. The
// file is changed only once all of it has been accepted.
func Resume(ctx context.Context, path string, event *tournament.Event) (*Writer, error) {
	f, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return nil, err
	}
	return lockAndStart(f, func() (*Writer, error) { return resume(ctx, f, event) })
}

func resume(ctx context.Context, f *os.File, event *tournament.Event) (*Writer, error) {
	r := newReader(f)
	r.gamesAreKept = true
	h, err := r.header()
	if err == nil {
		err = sameSetup(h, headerOf(event.Setup()))
	}
	if err == nil {
		err = r.games(ctx, event)
	}
	if err != nil && !errors.Is(err, ErrTorn) {
		return nil, err
	}
	if err := f.Truncate(r.intact); err != nil {
		return nil, err
	}

	if _, err := f.Seek(r.intact, io.SeekStart); err != nil {
		return nil, err
	}
	if r.intact == 0 {
		return NewWriter(f, event) // Not even the set-up was written.
	}

	if r.unended {
		if _, err := f.WriteString("\n"); err != nil {
			return nil, writeError(err)
		}
	}
	return attach(f, event, r.chain), nil
}

// sameSetup names the first difference that would change the games.
func sameSetup(old, now header) error {
	if old.ID != "" && old.ID != now.ID {
		return fmt.Errorf("%w: the code that its bots share, or how they are called, has changed",
			ErrOtherSetup)
	}

	for _, c := range []struct {
		what     string
		old, now any
	}{
		{"format", old.Event, now.Event},
		{"players", old.Players, now.Players},
		{"rules", old.Rules, now.Rules},
		{"piles", old.Piles, now.Piles},
		{"starts", old.Starts, now.Starts},
		{"list of starts", old.Positions, now.Positions},
		{"number of games", old.Games, now.Games},
		{"seed", old.Seed, now.Seed},
		{"move time", time.Duration(old.MoveTime), time.Duration(now.MoveTime)},
		{"SPRT", old.SPRT, now.SPRT},
	} {
		if !reflect.DeepEqual(c.old, c.now) {
			return fmt.Errorf("%w: its %s: %.200s; now: %.200s", ErrOtherSetup, c.what, fmt.Sprint(c.old),
				fmt.Sprint(c.now))
		}
	}
	return nil
}
