package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"time"

	"github.com/nimarena/nimarena/cmd/internal/coach"
	"github.com/nimarena/nimarena/cmd/internal/command"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/report"
	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/tournament"
	"github.com/nimarena/nimarena/tournament/record"
)

// playAndReport plays c.Setup and reports the result, even if the games are interrupted.
func (c *contest) playAndReport(ctx context.Context) error {
	event, err := c.newEvent(ctx)
	if err != nil {
		return err
	}
	recorder, err := c.openRecord(ctx, event)
	if err != nil {
		return err
	}

	began := time.Now()
	before, _ := event.Progress()
	err = c.playGames(ctx, event)

	if recorder != nil {
		if err := recorder.Close(); err != nil {
			return command.Failed(err)
		}
		c.AfterInterrupt = " To continue, run the same command with --resume."
	}

	hasFailed := err != nil && ctx.Err() == nil
	if hasFailed && recorder != nil && errors.Is(err, players.ErrMachine) {
		return command.Failed(fmt.Errorf("%w\nThe games so far are in %s.%s", err, c.Record, c.AfterInterrupt))
	}
	if hasFailed {
		return command.Failed(err)
	}

	done, _ := event.Progress()
	if took := time.Since(began); took > time.Second {
		c.Notef("Played %s in %v.", prose.Count(done-before, "game"), took.Round(100*time.Millisecond))
	}
	writePage := func(r *tournament.Result) error { return c.page.Write(event.Setup(), r, c.entered) }
	return cmp.Or(showEvent(c.app, &c.Flags, event, writePage), err)
}

// newEvent makes the event for c.Setup, and has it pass its games to --html and --show.
func (c *contest) newEvent(ctx context.Context) (event *tournament.Event, err error) {
	c.Setup.ID, err = c.Lineup.Digest()
	if err != nil {
		return nil, err
	}
	event, err = tournament.New(ctx, c.Setup)
	if err != nil {
		return nil, err
	}

	if c.HTML != "" {
		event.OnGame(c.page.Add)
	}
	if c.ShowGames {
		event.OnGame(func(g tournament.Game) error { return c.showGame(ctx, g) })
	}
	return event, nil
}

// playGames runs the event under a progress bar.
func (c *contest) playGames(ctx context.Context, event *tournament.Event) error {
	bars := c.Bars()
	if c.ShowGames {
		bars = nil // A bar would mix with the printed games.
	}
	stop := startProgress(bars, "games", event.Progress)
	defer stop()
	return event.Run(ctx)
}

// showGame prints a game. Under --json it uses standard error, so that the output stays JSON.
func (c *contest) showGame(ctx context.Context, g tournament.Game) error {
	out := c.Out
	if c.JSON {
		out = c.Err
	}
	defer fmt.Fprintln(out)
	return coach.WriteGame(ctx, out, c.Rules, g)
}

// openRecord creates or resumes the --record file. It returns nil if there is no such flag.
func (c *contest) openRecord(ctx context.Context, event *tournament.Event) (*record.Writer, error) {
	if c.Resume {
		stop := startProgress(c.Bars(), "games read", event.Progress)
		defer stop()
		return record.Resume(ctx, c.Record, event)
	}
	if c.Record == "" {
		return nil, nil
	}

	recorder, err := record.Create(c.Record, event)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, err // A missing folder is bad input, and not a failure of the run.
	}
	return recorder, command.Failed(err)
}

// showEvent writes an event's page and prints its result. The page comes
// first, so that it is written even if the output is a closed pipe.
func showEvent(a *app, f *Flags, e *tournament.Event, writePage func(*tournament.Result) error) (err error) {
	var r *tournament.Result
	if f.HTML != "" || !f.JSON { // The JSON is written from the event itself.
		r = e.Summary(report.MaxCompared)
	}
	if f.HTML != "" {
		err = writePage(r)
	}

	switch {
	case f.JSON:
		err = errors.Join(err, command.Failed(e.WriteJSON(a.Out)))
	case f.Verbose:
		fmt.Fprintln(a.Out, r.Verbose())
	default:
		fmt.Fprintln(a.Out, r)
	}
	return err
}
