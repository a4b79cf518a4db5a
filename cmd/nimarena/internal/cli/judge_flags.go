package cli

import (
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/course"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/examine"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/handout"
	"github.com/nimarena/nimarena/players"
	"github.com/nimarena/nimarena/tournament/judge"
)

// addJudging adds the flags that check and grade share.
func (f *Flags) addJudging() {
	f.addBoard()
	f.addSeed()
	f.addHTML()
	f.addJSON()
	f.addCourse()
	f.bind(&f.Repeats, "how often to ask about each position, up to 1000 (default: 3, and more on a small board)")
	f.bind(&f.MaxPositions, "if there are more positions than this, check only a sample")
	f.bind(&f.MaxTimeouts, "how many timeouts to allow in winning positions, and again in losing ones, "+
		"before skipping the rest")
	f.bind(&f.TimeLimit, "the time limit for checking one bot; if it runs out, the result is partial")
}

func (f *Flags) judgeConfig() judge.Config {
	return judge.Config{
		Rules:        f.Rules,
		Piles:        f.Piles,
		Seed:         f.Seed,
		Repeats:      f.Repeats,
		MaxPositions: f.MaxPositions,
		MaxTimeouts:  f.MaxTimeouts,
		TimeLimit:    f.TimeLimit,
		MoveTime:     f.MoveTime,
		PrepareTime:  f.StartTime,
		Openings:     f.Fresh,
	}
}

// maxGamesVsRandom is enough games to tell a win rate of 51% from 50%.
const maxGamesVsRandom = 50_000

// examiner returns an Examiner for these flags. The caller must set its Builder.
func (f *Flags) examiner(c *course.Course) *examine.Examiner {
	f.Lineup.Options.Private = true
	f.Lineup.Options.NoSaving = true
	f.Lineup.Starters = handout.Starters(c)
	f.Lineup.Options.Game = &players.Game{Rules: f.Rules, Start: f.Piles}
	cfg := f.judgeConfig()
	cfg.Above = c.Above()
	cfg.MaxGames = maxGamesVsRandom

	return &examine.Examiner{
		Course: c, Chooser: f.Lineup.Chooser(), Config: cfg, Boards: f.allBoards(), Adapted: f.Lineup.Adapted(),
	}
}
