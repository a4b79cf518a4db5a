// Package advice explains the check of a bot to its author: first the one thing to fix next, and then the figures.
package advice

import (
	"fmt"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/tournament"
	"github.com/nimarena/nimarena/tournament/judge"
)

// width is the column at which paragraphs are wrapped.
const width = 80

// A Wording says how much detail the text has.
type Wording struct {
	Hints   Hints
	Verbose bool // whether to print each board's whole report
}

// Text returns what a student reads about their bot, given a report for each board.
// For a hidden board, it gives only the kind of failure.
func (w Wording) Text(public, hidden []*judge.Report) string {
	onHidden := prose.Wrap(w.OnHidden(hidden), width)
	worst := Worst(public)
	if worst == nil {
		return prose.Paragraphs(onHidden)
	}

	failsWithoutHints := failed(worst) && w.Hints == NoHints
	failsOnlyOnHidden := !failed(worst) && slices.ContainsFunc(hidden, failed)

	var parts []string
	switch {
	case failsWithoutHints, failsOnlyOnHidden:
		// The bot is not flawless, but the student may not be shown where it fails.
		parts = []string{fmt.Sprintf("%s at %v, seed %d", worst.Name, worst.Rules, worst.Seed)}
		if failed(worst) {
			parts = append(parts, Verdict(worst))
		}
		parts = slices.Concat(parts, []string{boardLines(public, nil)}, notes(public))
	case w.Verbose:
		for _, r := range public {
			parts = append(parts, w.Hints.Allowed(r).String())
		}
	default:
		parts = append([]string{w.brief(worst).String(), OtherBoards(public)}, notes(public)...)
	}
	return prose.Paragraphs(append(parts, onHidden)...)
}

// Worst returns the first of the reports that have the most urgent problem, or nil if there are no reports.
func Worst(reports []*judge.Report) *judge.Report {
	if len(reports) == 0 {
		return nil
	}
	return slices.MaxFunc(reports, func(a, b *judge.Report) int { return urgency(a) - urgency(b) })
}

func failed(r *judge.Report) bool { return urgency(r) > 0 }

// urgency ranks a report by its worst problem. It is 0 if there is none.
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

// Verdict says how a bot did. It quotes nothing from the bot and
// gives no number, because either could reveal a hidden board.
func Verdict(r *judge.Report) string {
	switch {
	case r.BetweenGames:
		return "It fails between two games, which forfeits the next game."
	case r.FirstFault != nil && r.FirstFault.Kind == tournament.Timeout:
		return "It takes too long to answer, which forfeits a game."
	case r.FirstFault != nil && r.FirstFault.Kind == tournament.Crash:
		return "It crashes, which forfeits a game."
	case r.FirstFault != nil:
		return "It makes an illegal move, which forfeits a game."
	case r.FirstMistake != nil && r.OutOfOrderFaults > 0:
		return "It forfeited no game, but it misses some winning moves."
	case r.FirstMistake != nil:
		return "Every move was legal, but it misses some winning moves."
	case r.OutOfTime:
		return "It is so slow that the check ran out of time. Until then it made no mistake."
	case r.OutOfOrderFaults > 0:
		return "It made no mistake in its games. " +
			"It failed only when it was given positions in an order that cannot happen in a game."
	}
	return "Every move was legal, and it never missed a winning move."
}

// OnHidden says how a bot did on the boards that its author may not see, if there are any.
func (w Wording) OnHidden(hidden []*judge.Report) string {
	r := Worst(hidden)
	if r == nil {
		return ""
	}
	if !failed(r) {
		return "It was also checked on another board, which is hidden. " + Verdict(r)
	}

	text := "It failed on another board, which is hidden. " + Verdict(r)
	for _, d := range relevantDiagnoses(w.Hints.Allowed(r)) {
		text += " It seems that " + Explain(d.Kind) + "."
	}
	return text
}

// brief returns a report with one thing to fix. That is a fault if there is one,
// since strategy can wait until the moves are legal.
func (w Wording) brief(whole *judge.Report) *judge.Report {
	r := w.Hints.Allowed(whole)
	r.Diagnoses = relevantDiagnoses(r)
	r.LosingLine = nil
	r.Notes = nil
	if r.FirstFault != nil {
		const maxOutputLines = 6 // a short traceback, and a line before it
		lines := strings.Split(r.FirstFault.Output, "\n")
		r.FirstFault = new(*r.FirstFault)
		r.FirstFault.Output = strings.Join(lines[max(len(lines)-maxOutputLines, 0):], "\n")
		r.FirstMistake = nil
	}
	return r
}

// notes returns the notes of all boards, each once.
func notes(reports []*judge.Report) (paragraphs []string) {
	for _, r := range reports {
		for _, note := range r.Notes {
			text := prose.Wrap("Note: "+note, width)
			if !slices.Contains(paragraphs, text) {
				paragraphs = append(paragraphs, text)
			}
		}
	}
	return paragraphs
}

// relevantDiagnoses returns the diagnoses that explain the problem to fix next.
func relevantDiagnoses(r *judge.Report) []judge.Diagnosis {
	return slices.DeleteFunc(slices.Clone(r.Diagnoses), func(d judge.Diagnosis) bool {
		onlyStrategy := r.FirstFault != nil && !causes[d.Kind].explainsForfeits
		return r.BetweenGames || d.Elsewhere != nil || onlyStrategy
	})
}

// OtherBoards returns a line for each report but the worst.
func OtherBoards(reports []*judge.Report) string { return boardLines(reports, Worst(reports)) }

func boardLines(reports []*judge.Report, except *judge.Report) (lines string) {
	for _, r := range reports {
		if r == except {
			continue
		}

		legality := "legal in " + prose.Number(r.Legal) + " of " + prose.Number(r.Positions)
		if r.BetweenGames {
			legality = "fails between games"
		}
		lines += "On " + prose.Piles(r.Piles) + ": " + legality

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
