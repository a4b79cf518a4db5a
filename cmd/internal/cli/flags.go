package cli

import (
	"fmt"
	"math/rand/v2"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/nimarena/nimarena/cmd/internal/lineup"
	"github.com/nimarena/nimarena/cmd/internal/shell"
	"github.com/nimarena/nimarena/cmd/internal/submission"
	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/players/external"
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

	courseFile string
	fromCourse []string // the flags that it has set
	boards     [][]int
}

func (f *flags) addRules() {
	f.cmd.Flags().BoolVar(&f.rules.Normal, "normal", false, "the last stick wins, rather than loses")
	define(f.cmd, &f.rules.MaxTake, "max-take", "K", "", parseMaxTake,
		"take at most K sticks a move, or with \"half\" at most half of a pile (default: no limit)")
}

func (f *flags) addBoard() {
	f.addRules()
	define(f.cmd, &f.piles, "piles", "SIZES", "1,2,3,4,5", nim.ParsePiles, "the sticks in each pile")
}

// addSeed draws a seed that JSON readers keep exactly, for when none is given.
func (f *flags) addSeed() {
	f.seed = rand.Uint64N(1 << 53)
	define(f.cmd, &f.seed, "seed", "N", "", parseSeed,
		"the same seed gives the same results (default: drawn, and printed)")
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
	f.cmd.Flags().StringArrayVar(&o.Include, "include", nil,
		"a `DIR` of the course's own files, such as NimPlayer.java; may be repeated")
	f.cmd.Flags().StringVar(&f.lineup.Entry, "entry", submission.DefaultEntry,
		"the file `NAME` to prefer in a submission's folder")
	f.addShape()
	define(f.cmd, &o.Memory, "memory", "SIZE", "1GB", parseMemory,
		"memory for each bot's process, or none for no limit")
	define(f.cmd, &o.StartTime, "start-time", "TIME", "30s", parseTime,
		"a bot's time to start, or to prepare for a game")
}

func (f *flags) addExport() {
	define(f.cmd, &f.lineup.System, "export", "SYSTEM", "", submission.ParseSystem,
		"where the download is from: canvas, moodle, gradescope, blackboard, brightspace, github or plain "+
			"(default: recognised)")
}

// addShape adds how to call a bot that has no standard move.
func (f *flags) addShape() {
	o, set := &f.lineup.Options, f.cmd.Flags()
	set.StringVar(&o.Call, "call", "",
		"what to call for a move: an `EXPR` in the bot's language, which may use piles, n (the only pile) and k "+
			"(the limit)")
	define(f.cmd, &o.Answer, "answer", "FORM", "", parseAnswer,
		"the form of its answer: piles (default), changed, row,count, count,row, row1,count, count or left")
	set.StringVar(&o.Adapter, "adapter", "", "a `FILE` of yours that calls the bot's code, and plays in its place")
	set.StringVar(&o.Build, "build", "", "the `CMD` that compiles a bot in another language")
	set.StringVar(&o.Run, "run", "", "the `CMD` that starts such a bot, which speaks the line protocol")
	set.BoolVar(&o.Fresh, "fresh", false, "make the bot's object anew for every game")
}

// addBots adds all that a command with PLAYER arguments needs.
func (f *flags) addBots() {
	f.addBuilding()
	f.cmd.Flags().BoolVar(&f.lineup.Options.Sandbox, "sandbox", false, "build and run bots confined, under bubblewrap")
	f.cmd.Flags().StringVar(&f.lineup.LogDir, "logs", "", "keep what each bot prints in a file in `DIR`")
	f.cmd.ValidArgsFunction = completePlayers
}

// addStandIn lets a preset's user put a bot of their own in MyPlayer's place.
func (f *flags) addStandIn() *string {
	f.addBots()
	f.cmd.ValidArgsFunction = nil
	f.lineup.StandIn = "--player "
	return f.cmd.Flags().String("player", "myplayer", "a `PLAYER` to stand in for MyPlayer, such as MyPlayer.java")
}

// presetPiles is pilesFrom for a preset with --player, to which it points if given a bot.
func presetPiles(cmd *cobra.Command, args []string, to *[]int) error {
	err := pilesFrom(cmd, args, to)
	if err == nil || cmd.Flags().Lookup("player") == nil {
		return err
	}
	for _, arg := range args {
		_, statErr := os.Stat(arg)
		if statErr == nil || external.IsSource(arg) {
			return fmt.Errorf("the arguments are piles; to have %s play, write %s", arg, shell.Line("--player", arg))
		}
	}
	return err
}
