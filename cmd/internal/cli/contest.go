package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/nimarena/nimarena/cmd/internal/lineup"
	"github.com/nimarena/nimarena/cmd/internal/page"
	"github.com/nimarena/nimarena/cmd/internal/progress"
	"github.com/nimarena/nimarena/cmd/internal/tables"
	"github.com/nimarena/nimarena/internal/plain"
	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/tournament"
	"github.com/nimarena/nimarena/tournament/record"
)

// A contest is what match, tournament and myplayer-vs-random have in common.
type contest struct {
	*app
	flags
	setup  tournament.Setup
	starts string
	record string
	resume bool

	showGames bool
	summary   func(*tournament.Result) string // added to the text report
}

func (a *app) newContest(cmd *cobra.Command, format tournament.Format, games string) *contest {
	c := &contest{app: a, flags: flags{cmd: cmd}, setup: tournament.Setup{Format: format}, starts: "fixed"}
	c.addBoard()
	c.addSeed()
	c.addWorkers()
	c.addJSON()
	define(cmd, &c.setup.Games, "games", "N", games, atLeast(1), "games for each pairing")
	return c
}

// addFull adds the flags that the preset goes without.
func (c *contest) addFull(starts string) {
	c.addBots()
	c.addHTML()
	set := c.cmd.Flags()
	set.StringVar(&c.starts, "starts", starts, "`WHERE` games begin: fixed (the piles), random or all (within "+
		"them), or a file of positions")
	set.StringVar(&c.record, "record", "", "keep every game in a new `FILE`")
	set.BoolVar(&c.resume, "resume", false, "go on with the run in the --record file")
	define(c.cmd, &c.setup.MaxLive, "max-bots", "N", "64", atLeast(2), "the most bot processes alive at once")
	// The flag exists.
	_ = c.cmd.RegisterFlagCompletionFunc("starts", cobra.FixedCompletions([]string{"fixed", "random", "all"},
		cobra.ShellCompDirectiveDefault))
}

// configure checks all input but the players, and returns the starts that they must be able to play.
func (c *contest) configure() ([][]int, error) {
	if err := errors.Join(c.readStarts(), c.checkRecord(), c.checkOutputs()); err != nil {
		return nil, err
	}
	s := &c.setup
	s.Rules, s.Piles, s.Seed, s.Workers = c.rules, c.piles, c.seed, c.workers
	s.MoveTime, s.PrepareTime = c.moveTime, c.lineup.Options.StartTime
	if s.Positions != nil {
		return s.Positions, nil
	}
	return [][]int{s.Piles}, nil
}

func (c *contest) readStarts() error {
	c.setup.Starts = tournament.Starts(c.starts)
	if slices.Contains([]string{"fixed", "random", "all"}, c.starts) {
		if c.starts == "all" && c.cmd.Flags().Changed("games") {
			c.notef("--starts all plays each start once from each seat, in place of --games.")
		}
		return nil
	}
	f, err := os.Open(c.starts)
	if err != nil {
		return fmt.Errorf("--starts takes fixed, random, all or a file: %w", err)
	}
	defer f.Close()
	positions, headings, err := tournament.ReadStarts(f)
	if err != nil {
		return fmt.Errorf("%s: %w", c.starts, err)
	}
	for _, heading := range headings {
		c.notef("%s: %s, is taken for a heading and not played.", c.starts, heading)
	}
	c.setup.Starts, c.setup.Positions = tournament.ListedStarts, positions
	return nil
}

// checkRecord also takes the seed from a record that is resumed.
func (c *contest) checkRecord() error {
	switch _, err := os.Lstat(c.record); {
	case c.record == "" && c.resume:
		return errors.New("--resume needs --record FILE, as in the run to go on with")
	case c.record == "":
		return nil
	case !c.resume && err == nil:
		return fmt.Errorf("%s exists, and a record never overwrites a file: choose another name, or add --resume",
			c.record)
	case !c.resume:
		return nil
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("there is no record %s to resume: leave out --resume to start one", c.record)
	}
	f, err := os.Open(c.record)
	if err != nil {
		return err
	}
	defer f.Close()
	setup, err := record.ReadSetup(f)
	if err != nil && !errors.Is(err, record.ErrTorn) {
		return fmt.Errorf("%s: %w", c.record, err)
	}
	if err == nil && !c.cmd.Flags().Changed("seed") {
		c.seed = setup.Seed
	}
	return nil
}

// add enters a player, with what the reader of the result should know of it.
func (c *contest) add(p lineup.Player) {
	c.setup.Players = append(c.setup.Players, p.Entrant)
	c.setup.Warnings = append(c.setup.Warnings, p.Warnings...)
}

// run plays c.setup and reports it, also if it is interrupted.
func (c *contest) run(ctx context.Context) error {
	var err error
	c.setup.ID, err = c.lineup.Digest()
	if err != nil {
		return err
	}
	event, err := tournament.New(ctx, c.setup)
	if err != nil {
		return err
	}
	highlights := page.NewHighlights()
	if c.html != "" {
		event.OnGame(highlights.Add)
	}
	if c.showGames {
		event.OnGame(func(g tournament.Game) error { return c.showGame(ctx, g) })
	}
	var recorder *record.Writer
	if c.resume {
		stop := progress.Start(c.bars(), "games read", event.Progress)
		recorder, err = record.Resume(ctx, c.record, event)
		stop()
	} else if c.record != "" {
		recorder, err = record.Create(c.record, event)
		if !errors.Is(err, fs.ErrNotExist) {
			err = failed(err)
		}
	}
	if err != nil {
		return err
	}

	began := time.Now()
	before, _ := event.Progress()
	bars := c.bars()
	if c.showGames {
		bars = nil // it prints as it goes
	}
	stop := progress.Start(bars, "games", event.Progress)
	err = event.Run(ctx)
	stop()
	if recorder != nil {
		closeErr := recorder.Close()
		if closeErr != nil {
			return failed(closeErr)
		}
		c.afterInterrupt = " To go on, run the same command with --resume."
	}
	if err != nil && ctx.Err() == nil && recorder != nil && errors.Is(err, players.ErrMachine) {
		return failed(fmt.Errorf("%w\nThe games so far are in %s.%s", err, c.record, c.afterInterrupt))
	}
	if err != nil && ctx.Err() == nil {
		return failed(err)
	}
	done, _ := event.Progress()
	took := time.Since(began)
	if took > time.Second {
		c.notef("Played %s in %v.", prose.Count(done-before, "game"), took.Round(100*time.Millisecond))
	}
	showErr := c.show(&c.flags, event, highlights, c.summary)
	if showErr != nil {
		return showErr
	}
	return err
}

// show writes an event's page and then prints its result, so a closed pipe does not cost the page.
func (a *app) show(f *flags, e *tournament.Event, h *page.Highlights, summary func(*tournament.Result) string) error {
	r := e.Summary(page.MostCompared)
	err := f.writeHTML(func() page.Page { return page.Event(r, h, plain.Text(e.Setup().Command)) })
	if f.json {
		return errors.Join(err, failed(e.WriteJSON(a.out)))
	}
	fmt.Fprint(a.out, tables.Result(r))
	if summary != nil {
		fmt.Fprint(a.out, summary(r))
	}
	return err
}
