package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/nimarena/nimarena/cmd/internal/command"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/lineup"
	"github.com/nimarena/nimarena/internal/disk"
	"github.com/nimarena/nimarena/tournament"
	"github.com/nimarena/nimarena/tournament/record"
)

// A contest holds the flags and the steps that match and tournament have in common.
type contest struct {
	*app
	Flags
	Setup tournament.Setup

	page    *eventPage
	entered []lineup.Player
}

// newContest adds the flags that every contest has. Games and starts are the defaults of --games and --starts.
func newContest(a *app, cmd *cobra.Command, format tournament.Format, games, starts string) *contest {
	c := &contest{app: a, Flags: Flags{Cmd: cmd}, Setup: tournament.Setup{Format: format}}
	c.addBoard()
	c.addSeed()
	c.addWorkers()
	c.addJSON()
	command.Define(cmd, &c.Setup.Games, "games", "N", games, command.AtLeast(1),
		"how many games each pair of players plays")
	c.bind(&c.Verbose, command.StatisticsHelp)
	c.addBots()
	c.addHTML()
	c.page = addEventPage(&c.Flags)

	c.Starts = starts
	c.bind(&c.Starts, "`WHERE` games begin: fixed (always the piles), "+
		"random or all (positions up to the piles), or a file of positions")
	c.bind(&c.Record, "keep every game in a new `FILE`")
	c.bind(&c.Resume, "continue the interrupted run in the --record file")
	c.bind(&c.MaxBots, "the most bot processes to keep running (default: 64, plus the bots that learn)")
	// This can fail only for a flag that does not exist.
	_ = c.Cmd.RegisterFlagCompletionFunc("starts", cobra.FixedCompletions([]string{"fixed", "random", "all"},
		cobra.ShellCompDirectiveDefault))
	return c
}

// configure checks all input, and returns the players that args name.
func (c *contest) configure(ctx context.Context, args []string) ([]lineup.Spec, error) {
	if err := errors.Join(c.readStarts(), c.checkRecord(), c.checkOutputs()); err != nil {
		return nil, err
	}

	s := &c.Setup
	s.Rules, s.Piles, s.Seed, s.Workers = c.Rules, c.Piles, c.Seed, c.Workers
	s.MaxLive = c.MaxBots
	s.MoveTime, s.PrepareTime = c.MoveTime, c.Lineup.Options.StartTime
	return c.parseSpecs(ctx, args, c.boards()...)
}

// boards returns the starts that the players must be able to play.
func (c *contest) boards() [][]int {
	if c.Setup.Positions != nil {
		return c.Setup.Positions
	}
	return [][]int{c.Piles}
}

// readStarts applies --starts, which is one of three words or else a file.
func (c *contest) readStarts() error {
	c.Setup.Starts = tournament.Starts(c.Starts)
	if slices.Contains([]string{"fixed", "random", "all"}, c.Starts) {
		if c.Starts == "all" && c.Cmd.Flags().Changed("games") {
			c.Notef("--starts all plays each start once from each seat, in place of --games.")
		}
		return nil
	}

	const maxSize = 16 << 20
	data, err := disk.ReadLimited(c.Starts, maxSize)
	if errors.Is(err, disk.ErrTooLarge) {
		return fmt.Errorf("%s is over 16 MB, the most for a file of starts", c.Starts)
	}
	if err != nil {
		return fmt.Errorf("--starts takes fixed, random, all or a file: %w", err)
	}

	text, err := disk.DecodeText(data, c.Encoding)
	if err != nil {
		return fmt.Errorf("%s: %w, or name its encoding, as in --encoding windows-1252", c.Starts, err)
	}
	positions, headings, err := tournament.ReadStarts(strings.NewReader(text))
	if err != nil {
		return fmt.Errorf("%s: %w", c.Starts, err)
	}
	for _, heading := range headings {
		c.Notef("%s: %s, looks like a heading, so it is not played.", c.Starts, heading)
	}
	c.Setup.Starts, c.Setup.Positions = tournament.ListedStarts, positions
	return nil
}

// checkRecord checks --record and --resume. When a run is resumed, it takes the seed from the record.
func (c *contest) checkRecord() error {
	switch _, err := os.Lstat(c.Record); {
	case c.Record == "" && c.Resume:
		return errors.New("--resume needs --record FILE, with the file of the run to continue")
	case c.Record == "":
		return nil
	case !c.Resume && err == nil:
		return fmt.Errorf("%s exists, and a record never overwrites a file: choose another name, or add --resume",
			c.Record)
	case !c.Resume:
		return nil
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("there is no record %s to resume: leave out --resume to start one", c.Record)
	}

	f, err := os.Open(c.Record)
	if err != nil {
		return err
	}
	defer f.Close()
	setup, err := record.ReadSetup(f)
	if err != nil && !errors.Is(err, record.ErrTorn) {
		return fmt.Errorf("%s: %w", c.Record, err)
	}

	if err == nil && !c.Cmd.Flags().Changed("seed") {
		c.Seed = setup.Seed
	}
	c.Setup.KeepOddGames = setup.Games%2 == 1
	return nil
}

// add enters a player, along with its warnings.
func (c *contest) add(p lineup.Player) {
	c.Setup.Players = append(c.Setup.Players, p.Entrant)
	c.entered = append(c.entered, p)
	c.Setup.Warnings = append(c.Setup.Warnings, p.Warnings...)
}
