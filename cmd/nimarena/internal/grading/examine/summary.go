package examine

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/advice"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/course"
	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/tournament/judge"
)

// Conclude settles the checks of a bot by its Reports, and sums up all the boards.
func Conclude(results *course.Results) {
	if results.Checks == nil {
		results.Checks = map[string]course.Outcome{}
	}

	results.Checks[course.Builds] = course.OutcomeOf(results.Builds, "")
	_, settled := results.Checks[course.Compiles]
	if !settled {
		results.Checks[course.Compiles] = results.Checks[course.Builds]
	}

	switch {
	case len(results.Reports) > 0:
		concludePlay(results)
		return
	case results.Problem == "":
		return // The course asks nothing about play.
	case len(results.ReviewReasons) > 0:
		results.Legal = judge.Unclear
	default:
		results.Legal = judge.No
	}

	results.BeatsRandom = results.Legal
	for _, check := range []string{course.Legal, course.BeatsRandom, course.Accuracy} {
		results.Checks[check] = course.OutcomeOf(results.Legal, "")
	}
}

// concludePlay decides the checks legal, beats_random and accuracy from the reports of all the
// boards.
func concludePlay(results *course.Results) {
	results.Legal = judge.Yes
	results.BeatsRandom = judge.Yes
	results.Flawless = true
	reports := slices.Concat(results.Reports, results.Hidden)
	var correct, answers, winning float64
	allAsked := true

	for i, r := range reports {
		addReport(&results.Summary, r, i >= len(results.Reports))
		correct += float64(r.Correct)
		winning += float64(r.WinningPositions)
		if r.AnswerAccuracy != nil {
			answers += *r.AnswerAccuracy * float64(r.WinningPositions)
		}
		allAsked = allAsked && r.UnaskedWinning == 0
	}

	if results.Flawless {
		results.AddNote("flawless")
	}

	results.Checks[course.Legal] = course.OutcomeOf(results.Legal, "")
	results.Checks[course.BeatsRandom] = course.OutcomeOf(results.BeatsRandom, weakest(results))
	if slices.Contains(results.Diagnoses, judge.AssumesStart) {
		results.ReviewReasons = append(results.ReviewReasons,
			"it fails only in games that do not start from the board's full piles")
	}

	accuracy := course.OutcomeOf(results.Legal, "") // With no winning position, no win can be missed.
	if winning > 0 {
		accuracy = course.Outcome{
			Share: new(answers / winning),
			Why:   "Your bot failed so often that nimarena skipped some positions, which earn no points.",
		}
	}

	if winning > 0 && allAsked {
		results.Accuracy = new(correct / winning)
		results.AnswerAccuracy = accuracy.Share
		accuracy.Why = "Accuracy: " + course.Percent(accuracy.Share)
	}

	if slices.ContainsFunc(reports, func(r *judge.Report) bool { return r.OutOfTime }) {
		accuracy = course.Outcome{}
	}
	results.Checks[course.Accuracy] = accuracy
}

// weakest describes the lowest win rate, which decides whether the bot beats Random.
func weakest(results *course.Results) string {
	rate := func(r *judge.Report) float64 {
		if r.VsRandom == nil {
			return -1
		}
		return r.VsRandom.WinRate
	}

	r := slices.MinFunc(slices.Concat(results.Reports, results.Hidden), func(a, b *judge.Report) int {
		return cmp.Compare(rate(a), rate(b))
	})
	board := prose.Piles(r.Piles)
	if slices.Contains(results.Hidden, r) {
		board = "a hidden board"
	}

	text := "not measured"
	if r.VsRandom != nil {
		text = course.Summary{WinRate: &r.VsRandom.WinRate, AtLeast: r.VsRandom.AtLeast}.WinRateText()
	}
	return "Win rate: " + text + " on " + board
}

// both returns the verdict on two things that must both hold.
func both(a, b judge.Verdict) judge.Verdict {
	if a == judge.No || b == judge.Yes {
		return a
	}
	return b
}

// addReport adds one board's report to the summary.
func addReport(summary *course.Summary, r *judge.Report, hidden bool) {
	summary.Flawless = summary.Flawless && r.Flawless() && !r.OutOfTime
	fault := r.FirstFault
	switch {
	case fault != nil && hidden:
		summary.AddNote("on a hidden board: " + advice.Verdict(r))
	case r.BetweenGames:
		summary.AddNote(fmt.Sprintf("%s between games: %s", fault.Kind, fault.Reason))
	case fault != nil:
		summary.AddNote(fmt.Sprintf("%s in %s: %s", fault.Kind, prose.Piles(fault.State), fault.Reason))
	}

	if fault != nil {
		summary.Legal = judge.No
	}

	if r.OutOfTime {
		summary.Legal = both(summary.Legal, judge.Unclear)
		summary.AddNote("its moves are so slow that the check did not finish (--time-limit)")
	}

	if r.Unasked > 0 {
		summary.AddNote(prose.Count(r.Unasked, "position") + " not checked")
	}
	if r.Sampled {
		summary.AddNote("checked on a sample of the positions")
	}

	for _, d := range r.Diagnoses {
		if !slices.Contains(summary.Diagnoses, d.Kind) {
			summary.Diagnoses = append(summary.Diagnoses, d.Kind)
		}
	}

	beats := judge.Unclear
	vsRandom := r.VsRandom
	if vsRandom != nil {
		beats = vsRandom.Beats
	}

	if vsRandom != nil && (summary.WinRate == nil || vsRandom.WinRate < *summary.WinRate) {
		summary.WinRate = &vsRandom.WinRate
		summary.AtLeast = vsRandom.AtLeast
	}

	switch {
	case beats != judge.Unclear:
	case fault != nil && !r.OutOfTime:
		beats = judge.No // Failing to answer never scores more than a bad answer.
	case vsRandom == nil:
		summary.AddNote("not measured against Random")
	default:
		summary.AddNote("too close to call against Random")
	}
	summary.BeatsRandom = both(summary.BeatsRandom, beats)
}
