package cli

import (
	"math/rand/v2"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/nimarena/nimarena/cmd/internal/lineup"
	"github.com/nimarena/nimarena/cmd/internal/outfile"
	"github.com/nimarena/nimarena/cmd/internal/page"
	"github.com/nimarena/nimarena/cmd/internal/submission"
	"github.com/nimarena/nimarena/nim"
)

// flags are those that several commands have. Each is defined here once, so it
// means the same everywhere.
type flags struct {
	cmd      *cobra.Command
	rules    nim.Rules
	piles    []int
	seed     uint64
	moveTime time.Duration
	workers  int
	json     bool
	html     string
	lineup   lineup.Lineup
}

func (f *flags) addRules() {
	f.cmd.Flags().BoolVar(&f.rules.Normal, "normal", false, "the last stick wins, rather than loses")
	define(f.cmd, &f.rules.MaxTake, "max-take", "K", "", atLeast(0), "take at most K sticks a move (default: no limit)")
}

func (f *flags) addBoard() {
	f.addRules()
	define(f.cmd, &f.piles, "piles", "SIZES", "1,2,3,4,5", nim.ParsePiles, "the sticks in each pile")
}

// addSeed draws a seed that JSON readers keep exactly, for when none is given.
func (f *flags) addSeed() {
	f.seed = rand.Uint64N(1 << 53)
	define(f.cmd, &f.seed, "seed", "N", "", parseSeed, "the same seed gives the same results (default: drawn, and printed)")
}

func (f *flags) addMoveTime() {
	define(f.cmd, &f.moveTime, "move-time", "TIME", "1s", parseTime, "a computer's time for one move")
}

func (f *flags) addWorkers() {
	define(f.cmd, &f.workers, "workers", "N", "", atLeast(1), "how many to run at once (default: one for each core)")
}

func (f *flags) addJSON() { f.cmd.Flags().BoolVar(&f.json, "json", false, "print the result as JSON") }

func (f *flags) addHTML() {
	f.cmd.Flags().StringVar(&f.html, "html", "", "also write the result as one self-contained web page, `FILE`")
}

// addBuilding adds how other programs are built and started.
func (f *flags) addBuilding() {
	f.addMoveTime()
	o := &f.lineup.Options
	o.CacheDir = os.Getenv("NIMARENA_CACHE")
	f.cmd.Flags().StringArrayVar(&o.Include, "include", nil, "a `DIR` of the course's own files, such as NimPlayer.java; may be repeated")
	f.cmd.Flags().StringVar(&f.lineup.Entry, "entry", submission.DefaultEntry, "the file `NAME` to prefer in a submission's folder")
	define(f.cmd, &o.Memory, "memory", "SIZE", "1GB", parseMemory, "memory for each bot's process, or none for no limit")
	define(f.cmd, &o.StartTime, "start-time", "TIME", "30s", parseTime, "a bot's time to start, or to prepare for a game")
}

// addBots adds all that a command with PLAYER arguments needs.
func (f *flags) addBots() {
	f.addBuilding()
	f.cmd.Flags().BoolVar(&f.lineup.Options.Sandbox, "sandbox", false, "build and run bots confined, under bubblewrap")
	f.cmd.Flags().StringVar(&f.lineup.LogDir, "logs", "", "keep what each bot prints in a file in `DIR`")
	f.cmd.ValidArgsFunction = completePlayers
}

func (f *flags) checkHTML() error {
	if f.html == "" {
		return nil
	}
	return outfile.Check(f.html, page.Opening, ".html", ".htm")
}

func (f *flags) writeHTML(build func() page.Page) error {
	if f.html == "" {
		return nil
	}
	return failed(outfile.Write(f.html, build().Write))
}
