// Package advice words the checks of a bot for its author: the one thing to fix next, and then the figures.
package advice

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/tournament"
	"github.com/nimarena/nimarena/tournament/judge"
)

const width = 80

// A Wording is how much to say.
type Wording struct {
	Hints   Hints
	Verbose bool // each board's whole report
}

// Text returns what a student reads about their bot, given a report for each board.
// Of a hidden board it says only in what way the bot failed there.
func (w Wording) Text(public, hidden []*judge.Report) string {
	var parts []string
	if w.Verbose && w.Hints != NoHints {
		for _, r := range public {
			parts = append(parts, w.Hints.Allowed(r).String())
		}
	} else if len(public) > 0 {
		parts = w.brief(public, hidden)
	}
	parts = append(parts, prose.Wrap(w.OnHidden(hidden), width))

	var paragraphs []string
	for _, part := range parts {
		if part != "" {
			paragraphs = append(paragraphs, strings.TrimRight(part, "\n")+"\n")
		}
	}
	return strings.Join(paragraphs, "\n")
}

// Worst returns the first of the reports that have the most urgent failing, or nil if there are no reports.
func Worst(reports []*judge.Report) *judge.Report {
	if len(reports) == 0 {
		return nil
	}
	return slices.MaxFunc(reports, func(a, b *judge.Report) int { return urgency(a) - urgency(b) })
}

func urgency(r *judge.Report) int {
	switch {
	case r.FirstFault != nil:
		return 3
	case r.FirstMistake != nil:
		return 2
	case r.OutOfTime:
		return 1
	}
	return 0
}

// Verdict says how a bot did. It has none of the bot's own words and no number, which could give a board away.
func Verdict(r *judge.Report) string {
	switch {
	case r.BetweenGames:
		return "It fails between two games, which forfeits the next."
	case r.FirstFault != nil && r.FirstFault.Kind == tournament.Timeout:
		return "It takes too long to answer, which forfeits a game."
	case r.FirstFault != nil && r.FirstFault.Kind == tournament.Crash:
		return "It crashes, which forfeits a game."
	case r.FirstFault != nil:
		return "It makes an illegal move, which forfeits a game."
	case r.FirstMistake != nil:
		return "Every move was legal, but it lets won games go."
	case r.OutOfTime:
		return "It is so slow that time ran out. Until then it made no mistake."
	}
	return "Every move was legal, and no win was let go."
}

// OnHidden says how a bot did on the boards that its author may not see, if there are any.
func (w Wording) OnHidden(hidden []*judge.Report) string {
	r := Worst(hidden)
	if r == nil {
		return ""
	}
	if urgency(r) == 0 {
		return "It was also checked on another board, which is hidden. " + Verdict(r)
	}
	text := "It failed on another board, which is hidden. " + Verdict(r)
	for _, d := range bearing(w.Hints.Allowed(r)) {
		text += " It seems that " + Explain(d.Kind) + "."
	}
	return text
}

// brief returns the paragraphs of the short form.
func (w Wording) brief(public, hidden []*judge.Report) []string {
	worst := Worst(public)
	parts := []string{fmt.Sprintf("%s at %v, seed %d", worst.Name, worst.Rules, worst.Seed)}
	switch {
	case urgency(worst) > 0 && (worst.Flawless() || w.Hints == NoHints):
		parts = append(parts, Verdict(worst))
	case urgency(worst) > 0:
		parts = append(parts, nextFix(w.Hints.Allowed(worst)))
	case urgency(Worst(slices.Concat(public, hidden))) == 0:
		answers := 0
		for _, r := range public {
			answers += r.Answers
		}
		parts = append(parts, "Flawless: every move was legal and no win was let go, in "+
			prose.Count(answers, "answer")+".")
	}
	parts = append(parts, worst.Figures()+OtherBoards(public))
	if worst.Against != nil {
		parts = append(parts, w.Hints.Allowed(worst).Against.String())
	}
	for _, r := range public {
		for _, note := range r.Notes {
			text := prose.Wrap("Note: "+note, width)
			if !slices.Contains(parts, text) {
				parts = append(parts, text)
			}
		}
	}
	return parts
}

// nextFix shows a fault if there is one, since strategy can wait until the moves are legal. It changes r.
func nextFix(r *judge.Report) string {
	if r.FirstFault != nil {
		const mostOutput = 6 // a short traceback, and a line before it
		lines := strings.Split(r.FirstFault.Output, "\n")
		r.FirstFault = new(*r.FirstFault)
		r.FirstFault.Output = strings.Join(lines[max(len(lines)-mostOutput, 0):], "\n")
	}
	text := "Fix this next. " + cmp.Or(r.FaultText(), r.MistakeText())
	for _, d := range bearing(r) {
		text += "\n\n" + d.String()
	}
	return text
}

// bearing returns the diagnoses that bear on what is to be fixed next.
func bearing(r *judge.Report) []judge.Diagnosis {
	return slices.DeleteFunc(slices.Clone(r.Diagnoses), func(d judge.Diagnosis) bool {
		return r.BetweenGames || r.FirstFault != nil && !causes[d.Kind].legality
	})
}

// OtherBoards has a line for each report but the worst.
func OtherBoards(reports []*judge.Report) (lines string) {
	worst := Worst(reports)
	for _, r := range reports {
		if r == worst {
			continue
		}
		lines += fmt.Sprintf("On %s: legal in %s of %s", prose.Piles(r.Piles), prose.Number(r.Legal),
			prose.Number(r.Positions))
		if r.AnswerAccuracy != nil && r.UnaskedWinning == 0 {
			lines += ", accuracy " + prose.Percent(*r.AnswerAccuracy)
		}
		if r.VsRandom != nil && !r.VsRandom.AtLeast {
			lines += ", wins " + prose.Percent(r.VsRandom.WinRate) + " against Random"
		}
		if r.Against != nil {
			lines += fmt.Sprintf("; fixed %s, broke %s", prose.Number(r.Against.Fixed), prose.Number(r.Against.Broken))
		}
		lines += "\n"
	}
	return lines
}
