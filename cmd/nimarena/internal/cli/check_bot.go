package cli

import (
	"context"
	"errors"
	"slices"

	"github.com/nimarena/nimarena/cmd/internal/command"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/advice"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/course"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/examine"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/lineup"
	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/players/external"
	"github.com/nimarena/nimarena/tournament/judge"
)

// checkPlayer checks a PLAYER without a course file. If the bot does not build, the
// error's text is also in the Problem field of the results.
func (a *app) checkPlayer(ctx context.Context, f *checkFlags, arg string) (course.Results, error) {
	player, err := a.onePlayer(ctx, &f.Flags, arg)
	var failure *external.BuildError
	if errors.As(err, &failure) {
		results := course.Results{Summary: course.Summary{Builds: judge.No}, Problem: err.Error()}
		results.ReviewReasons = examine.ReasonsForReview(failure.Incomplete, failure.Output)
		examine.Conclude(&results)
		return results, err
	}
	if err != nil {
		return course.Results{}, err
	}
	f.botFiles = player.Details.Files

	cfg := f.judgeConfig()
	stop := a.showProgress(&cfg, advice.StrategyHints)
	defer stop()
	report, err := judge.Check(ctx, cfg, player.New)
	if err != nil {
		return course.Results{}, err
	}

	report.Name = prose.SafeName(player.Name)
	report.Notes = slices.Concat(warningTexts(player), report.Notes, examine.Called(player.Details, report, false))
	if f.Against != "" {
		if err := a.compareWithOld(ctx, f, cfg, report); err != nil {
			return course.Results{}, err
		}
	}
	return resultsOf(player, report), nil
}

// resultsOf returns the results of a player that was built and checked, with any reasons for review.
func resultsOf(player lineup.Player, report *judge.Report) course.Results {
	results := course.Results{Summary: course.Summary{Builds: judge.Yes}, Reports: []*judge.Report{report}}

	fault := ""
	if report.FirstFault != nil {
		fault = report.FirstFault.Reason
	}
	results.ReviewReasons = examine.ReasonsForReview(player.Details.Incomplete, fault)
	if len(player.Details.Guesses) > 0 {
		results.ReviewReasons = append(results.ReviewReasons, "the call is a guess")
	}

	examine.Conclude(&results)
	return results
}

// compareWithOld checks the older version that --against names, and adds the differences to report.
func (a *app) compareWithOld(ctx context.Context, f *checkFlags, cfg judge.Config, report *judge.Report) error {
	player, err := a.onePlayer(ctx, &f.Flags, f.Against)
	if err != nil {
		return err
	}

	cfg.OnFault = nil
	old, err := judge.Check(ctx, cfg, player.New)
	if err != nil {
		return err
	}

	old.Name = prose.SafeName(f.Against)
	report.Notes = append(report.Notes, warningTexts(player)...)
	return report.CompareWith(old)
}

func warningTexts(p lineup.Player) (texts []string) {
	for _, w := range p.Warnings {
		texts = append(texts, w.Text)
	}
	return texts
}

// checkSubmission checks a submission just as grade does.
func (a *app) checkSubmission(ctx context.Context, f *checkFlags, c *course.Course,
	arg string) (course.Results, error) {
	examiner := f.examiner(c)
	builder, err := f.Lineup.Builder(ctx, lineup.OneSubmission)
	if err != nil {
		return course.Results{}, err
	}

	if _, err := c.Questions(); err != nil { // A file of the course is missing.
		return course.Results{}, err
	}
	files, chooser, log, err := f.Lineup.Own(ctx, arg)
	if err != nil {
		return course.Results{}, err
	}

	examiner.Builder = builder
	examiner.Chooser = chooser
	examiner.Log = log

	stop := a.showProgress(&examiner.Config, c.Hints)
	defer stop()
	results, err := examiner.Examine(ctx, files)
	if err != nil {
		return course.Results{}, command.Failed(err)
	}
	return results, nil
}
