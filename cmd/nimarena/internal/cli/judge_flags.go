package cli

import (
	"github.com/spf13/cobra"

	"github.com/nimarena/nimarena/cmd/internal/command"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/course"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/examine"
	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/tournament/judge"
)

// judgeFlags are those of check and grade.
type judgeFlags struct {
	Flags
	limits judge.Config
}

func newJudgeFlags(cmd *cobra.Command, timeLimit string) *judgeFlags {
	f := &judgeFlags{Flags: Flags{Cmd: cmd}}
	f.AddBoard()
	f.AddSeed()
	f.AddHTML()
	f.AddJSON()
	addCourse(&f.Flags)
	command.Define(cmd, &f.limits.Repeats, "repeats", "N", "", command.AtLeast(1),
		"how often to ask each position (default: 3, and more on a small board)")
	command.Define(cmd, &f.limits.MaxPositions, "max-positions", "N", "2000000", command.AtLeast(1),
		"if there are more positions than this, ask only a sample")
	command.Define(cmd, &f.limits.MaxTimeouts, "max-timeouts", "N", "10", command.AtLeast(1),
		"how many timeouts to allow in winning positions, and again in losing ones, before skipping the rest")
	command.Define(cmd, &f.limits.TimeLimit, "time-limit", "TIME", timeLimit, command.ParseTime,
		"the time for checking one bot; after it, the result is partial")
	return f
}

func (f *judgeFlags) config() judge.Config {
	cfg := f.limits
	cfg.Rules = f.Rules
	cfg.Piles = f.Piles
	cfg.Seed = f.Seed
	cfg.MoveTime = f.MoveTime
	cfg.PrepareTime = f.Lineup.Options.StartTime
	cfg.Openings = f.Lineup.Options.Fresh
	return cfg
}

// mostGames against Random are enough to tell a win rate of 51% from a half.
const mostGames = 50_000

// examiner returns what examines work under these flags, once it is given a Builder.
func (f *judgeFlags) examiner(c *course.Course) *examine.Examiner {
	f.Lineup.Options.Private = true
	f.Lineup.Options.Game = &players.Game{Rules: f.Rules, Start: f.Piles}
	cfg := f.config()
	cfg.Above = c.Above()
	cfg.MaxGames = mostGames
	return &examine.Examiner{
		Course: c, Chooser: f.Lineup.Chooser(), Config: cfg, Boards: allBoards(&f.Flags), Adapted: f.Lineup.Adapted(),
	}
}
