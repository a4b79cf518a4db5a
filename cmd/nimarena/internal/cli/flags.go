package cli

import (
	"fmt"
	"math/rand/v2"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/nimarena/nimarena/cmd/internal/command"
	"github.com/nimarena/nimarena/cmd/internal/shell"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/download"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/work"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/lineup"
	"github.com/nimarena/nimarena/internal/textfile"
	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/players/external"
)

// Flags are those that several commands have. Each is defined here once, so it
// means the same everywhere.
type Flags struct {
	Cmd      *cobra.Command
	Rules    nim.Rules
	Piles    []int
	Seed     uint64
	MoveTime time.Duration
	Workers  int
	JSON     bool
	HTML     string
	Lineup   lineup.Lineup

	CourseFile string
	FromCourse []string // the flags that it has set
	Boards     [][]int
}

// AddRules adds --normal, --max-take and --takes.
func (f *Flags) AddRules() {
	f.Cmd.Flags().BoolVar(&f.Rules.Normal, "normal", false, "the last move wins, rather than loses")
	command.Define(f.Cmd, &f.Rules.MaxTake, "max-take", "K", "", command.ParseMaxTake,
		"take at most K sticks a move, or with \"half\" at most half of a pile (default: no limit)")
	command.Define(f.Cmd, &f.Rules.Takes, "takes", "LIST", "", nim.ParseTakeSet,
		"a move takes one of these numbers, such as 1,3,4, or with \"squares\" a square; the game ends when none fits")
}

// AddBoard adds the rules and --piles.
func (f *Flags) AddBoard() {
	f.AddRules()
	command.Define(f.Cmd, &f.Piles, "piles", "SIZES", "1,2,3,4,5", nim.ParsePiles, "the sticks in each pile")
}

// AddSeed draws a seed that JSON readers keep exactly, for when none is given.
func (f *Flags) AddSeed() {
	f.Seed = rand.Uint64N(1 << 53)
	command.Define(f.Cmd, &f.Seed, "seed", "N", "", command.ParseSeed,
		"the same seed gives the same results (default: drawn, and printed)")
}

// AddWorkers adds --workers.
func (f *Flags) AddWorkers() {
	command.Define(f.Cmd, &f.Workers, "workers", "N", "", command.AtLeast(1), "how many to run at once (default: one for each core)")
}

// AddJSON adds --json.
func (f *Flags) AddJSON() { f.Cmd.Flags().BoolVar(&f.JSON, "json", false, "print the result as JSON") }

// AddHTML adds --html.
func (f *Flags) AddHTML() {
	f.Cmd.Flags().StringVar(&f.HTML, "html", "", "also write the result as one self-contained web page, `FILE`")
}

// AddBuilding adds how other programs are built and started.
func (f *Flags) AddBuilding() {
	command.Define(f.Cmd, &f.MoveTime, "move-time", "TIME", "1s", command.ParseTime, "a computer's time for one move")
	o := &f.Lineup.Options
	o.CacheDir = os.Getenv("NIMARENA_CACHE")
	f.Cmd.Flags().StringArrayVar(&o.Include, "include", nil,
		"a `DIR` of the course's own files, such as NimPlayer.java; may be repeated")
	f.Cmd.Flags().StringVar(&f.Lineup.Entry, "entry", work.DefaultEntry,
		"the file `NAME` to prefer in a submission's folder")
	f.addShape()
	parseEncoding := func(name string) (string, error) { return name, textfile.CheckEncoding(name) }
	command.Define(f.Cmd, &o.Encoding, "encoding", "NAME", "", parseEncoding,
		"the encoding of files that are not UTF-8 or UTF-16, such as windows-1251 or gbk (default: guessed)")
	command.Define(f.Cmd, &o.Memory, "memory", "SIZE", "1GB", command.ParseMemory,
		"the memory that each bot may use for its data, or none for no limit")
	command.Define(f.Cmd, &o.StartTime, "start-time", "TIME", "30s", command.ParseTime,
		"a bot's time to start, or to prepare for a game")
}

// AddExport adds --export.
func (f *Flags) AddExport() {
	command.Define(f.Cmd, &f.Lineup.System, "export", "SYSTEM", "", download.ParseSystem,
		"where the download is from: canvas, moodle, gradescope, blackboard, brightspace, github or plain "+
			"(default: recognised)")
}

// addShape adds how to call a bot that has no standard move.
func (f *Flags) addShape() {
	o, set := &f.Lineup.Options, f.Cmd.Flags()
	set.StringVar(&o.Call, "call", "",
		"what to call for a move: an `EXPR` in the bot's language, which may use piles, n (the only pile) and k "+
			"(the limit)")
	command.Define(f.Cmd, &o.Answer, "answer", "FORM", "", command.ParseAnswer,
		`what the call gives back: "piles" (default), "changed", "row,count", "count,row", "row1,count", `+
			`"row,left", "count" or "left"`)
	set.StringVar(&o.Adapter, "adapter", "", "a `FILE` of yours that calls the bot's code, and plays in its place")
	set.StringVar(&o.Build, "build", "", "the `CMD` that compiles a bot in another language")
	set.StringVar(&o.Run, "run", "", "the `CMD` that starts such a bot, which speaks the line protocol")
	set.BoolVar(&o.Fresh, "fresh", false, "make the bot's object anew for every game")
}

// AddBots adds all that a command with PLAYER arguments needs.
func (f *Flags) AddBots() {
	f.AddBuilding()
	f.Cmd.Flags().BoolVar(&f.Lineup.Options.Sandbox, "sandbox", false,
		"keep bots from your files and the network (needs Linux and bubblewrap)")
	f.Cmd.Flags().StringVar(&f.Lineup.LogDir, "logs", "", "keep what each bot prints in a file in `DIR`")
	f.Cmd.ValidArgsFunction = completePlayers
}

// AddStandIn lets a preset's user put a bot of their own in MyPlayer's place.
func (f *Flags) AddStandIn() *string {
	f.AddBots()
	f.Cmd.ValidArgsFunction = nil
	f.Lineup.StandIn = "--player "
	return f.Cmd.Flags().String("player", "myplayer", "a `PLAYER` to stand in for MyPlayer, such as MyPlayer.java")
}

// PresetPiles is PilesFrom for a preset with --player, to which it points if given a bot.
func PresetPiles(cmd *cobra.Command, args []string, to *[]int) error {
	err := command.PilesFrom(cmd, args, to)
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
