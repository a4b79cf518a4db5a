package cli

import (
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/nimarena/nimarena/cmd/internal/command"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/lineup"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/settings"
	"github.com/nimarena/nimarena/nim"
	"github.com/nimarena/nimarena/players/external"
)

// Flags holds the flags that several commands share. Each is defined once, so it
// means the same everywhere.
type Flags struct {
	Cmd *cobra.Command

	// Settings are the values in effect. The command line overrides the course file, which overrides the defaults.
	settings.Settings

	// These follow from the Settings and the course.
	Rules  nim.Rules
	Boards [][]int // the course's boards, unless --piles replaces them
	Lineup lineup.Lineup

	// withoutCourse has the Settings as they were before a course file was applied.
	withoutCourse *settings.Settings
}

// bind adds the flag for one of the Settings. It also makes sure that they are applied before the command runs.
func (f *Flags) bind(setting any, usage string) {
	f.Bind(f.Cmd.Flags(), setting, usage)
	f.Cmd.PersistentPreRun = func(*cobra.Command, []string) { f.applySettings() }
}

// applySettings updates the rules and the lineup from the Settings.
func (f *Flags) applySettings() {
	f.Rules = f.GameRules()

	f.Lineup.Entry = f.Entry
	f.Lineup.System = f.Export
	f.Lineup.LogDir = f.Logs
	f.Lineup.NoSandbox = f.NoSandbox
	f.Lineup.AllAreSubmissions = f.CourseFile != "" || f.Gradescope != ""
	if f.Cmd != nil {
		f.Lineup.Notes = f.Cmd.ErrOrStderr()
	}
	f.Lineup.Options = external.Options{
		Include:   slices.Clone(f.Include),
		Memory:    f.Memory,
		StartTime: f.StartTime,
		Sandbox:   f.Sandbox && !f.NoSandbox,
		CacheDir:  cacheDir(),
		Encoding:  f.Encoding,
		Call:      f.Call,
		Answer:    f.Answer,
		Adapter:   f.Adapter,
		Build:     f.Build,
		Run:       f.Run,
		Fresh:     f.Fresh,
	}
}

// cacheDir returns the folder that the user has chosen for the cache, or "" for the usual one.
func cacheDir() string { return os.Getenv("NIMARENA_CACHE") }

// given returns the settings on the command line.
func (f *Flags) given() settings.Settings {
	if f.withoutCourse != nil {
		return f.withoutCourse.Explicit()
	}
	return f.Explicit()
}

// addRules adds --normal, --max-take and --takes.
func (f *Flags) addRules() {
	f.bind(&f.Normal, command.NormalHelp)
	f.bind(&f.MaxTake, command.MaxTakeHelp)
	f.bind(&f.Takes, command.TakesHelp)
}

// addBoard adds the rules and --piles.
func (f *Flags) addBoard() {
	f.addRules()
	f.bind(&f.Piles, command.PilesHelp)
}

// addSeed adds --seed, and draws a seed for when none is given.
func (f *Flags) addSeed() {
	f.bind(&f.Seed, command.SeedHelp)
	f.Seed = command.DrawSeed()
}

// addWorkers adds --workers.
func (f *Flags) addWorkers() {
	f.bind(&f.Workers, "how many jobs to run at once (default: one per core, or just one if a player learns)")
}

// addJSON adds --json.
func (f *Flags) addJSON() { f.bind(&f.JSON, command.JSONHelp) }

// addHTML adds --html.
func (f *Flags) addHTML() {
	f.bind(&f.HTML, "also write the result as one self-contained web page, `FILE`")
}

// addBuilding adds the flags that say how a bot is built and started.
func (f *Flags) addBuilding() {
	f.bind(&f.MoveTime, command.MoveTimeHelp)
	f.bind(&f.Include, "a `DIR` of the course's own files, such as NimPlayer.java; may be repeated")
	f.bind(&f.Entry, "the `NAME` of the bot's file, if a submission has several files")
	f.bind(&f.Encoding, "the encoding of files that are not UTF-8 or UTF-16, such as windows-1252 or gbk")
	f.bind(&f.Memory, "the memory that each bot may use for its data, or none for no limit")
	f.bind(&f.StartTime, "the time limit for a bot to start, or to prepare for a game")
	f.addShape()
}

// addExport adds --export.
func (f *Flags) addExport() {
	f.bind(&f.Export, "where the download is from: canvas, moodle, gradescope, blackboard, brightspace, "+
		"github or plain (default: detected)")
}

// addShape adds the flags that say how to call a bot with no standard move function.
func (f *Flags) addShape() {
	f.bind(&f.Call, "an `EXPR` in the bot's language that makes a move; it may use piles, "+
		"n (the size of a single pile) and k (the most that a move may take)")
	f.bind(&f.Answer, `what the call returns: "piles" (default), "changed", "row,count", "count,row", `+
		`"row1,count", "row,left", "count" or "left"`)
	f.bind(&f.Adapter, "a `FILE` of yours that calls the bot's code, and plays in its place")
	f.bind(&f.Build, "the `CMD` that compiles a bot in another language")
	f.bind(&f.Run, "the `CMD` that starts a bot in another language; the bot must speak the line protocol")
	f.bind(&f.Fresh, "create a new object of the bot's class for every game")
}

// addBots adds all the flags that a command with PLAYER arguments needs.
func (f *Flags) addBots() {
	f.addBuilding()
	f.bind(&f.Sandbox, "run every bot in the sandbox, not only submissions (needs Linux and bubblewrap)")
	f.bind(&f.NoSandbox, "run submissions without the sandbox, with full access to your files")
	f.Cmd.MarkFlagsMutuallyExclusive("sandbox", "no-sandbox")
	f.bind(&f.Logs, "keep what each bot prints in a file in `DIR`")
	f.Cmd.ValidArgsFunction = completePlayers
}
