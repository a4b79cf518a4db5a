package cli

import (
	"errors"

	"github.com/nimarena/nimarena/cmd/internal/command"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/advice"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/course"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/report"
	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/tournament/judge"
)

// checkResult is the JSON of a check. Its embedded Report is that of the worst public board.
type checkResult struct {
	*judge.Report
	Boards []*judge.Report `json:"boards,omitempty"`
	Grade  *course.Row     `json:"grade,omitempty"`
}

// showCheck prints the outcome of a check, and writes its page if --html asks for one.
// It returns [command.ErrVerdict] if the bot did not pass.
func (a *app) showCheck(f *checkFlags, arg string, c *course.Course, results course.Results, row course.Row) error {
	var result checkResult
	worst := advice.Worst(results.Reports)
	if worst != nil {
		result.Report = c.Hints.Allowed(worst)
	}

	text := row.Details
	hasMoreToShow := worst != nil && !worst.Flawless() && c.Hints != advice.NoHints
	if hasMoreToShow && !f.Verbose {
		text += "\nTo see everything that was found, add --verbose.\n"
	}

	passed := row.Legal == judge.Yes && (row.Flawless || !f.Perfect)
	if f.CourseFile != "" {
		for _, r := range results.Reports {
			result.Boards = append(result.Boards, c.Hints.Allowed(r))
		}
		if c.Hints == advice.NoHints {
			row.Notes, row.Diagnoses = []string{}, []string{}
		}
		result.Grade = &row
		text = prose.Paragraphs(text, c.OwnSheet(row))
		passed = c.PassesBasicChecks(results) && (passed || !c.Plays())
	}

	err := f.writeHTML(func() report.Page {
		shown := report.Checked{
			Name: row.Name, Public: results.Reports, Hidden: results.Hidden, Hints: c.Hints, Problem: row.Details,
			Command: f.repeatCommand("check", arg),
		}
		if result.Report != nil {
			shown.Name = result.Name
		}
		if f.CourseFile != "" {
			shown.Sheet = c.OwnSheet(row)
		}
		return report.Check(shown)
	})

	if result.Report == nil && f.CourseFile == "" {
		return err // The command's error gives the reason.
	}
	err = errors.Join(err, a.Print(f.JSON, result, func() string { return text }))
	if err == nil && !passed {
		return command.ErrVerdict
	}
	return err
}
