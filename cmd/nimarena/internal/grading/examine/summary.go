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

// Conclude fills in the Checks and the Summary of a bot's results, from the reports on its boards.
func Conclude(results *course.Results) {
	if results.Checks == nil {
		results.Checks = map[string]course.Outcome{}
	}

	results.Checks[course.Builds] = course.OutcomeOf(results.Builds, "")
	if _, isDecided := results.Checks[course.Compiles]; !isDecided {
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

	// The bot never played, so all the checks of its play get the same verdict.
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
	for i, r := range reports {
		isHidden := i >= len(results.Reports)
		addReport(&results.Summary, r, isHidden)
		addPlayAgainstRandom(&results.Summary, r)
	}

	if results.Flawless {
		results.AddNote("flawless")
	}
	if slices.Contains(results.Diagnoses, judge.AssumesStart) {
		results.ReviewReasons = append(results.ReviewReasons,
			"it fails only in games that do not start from the board's full piles")
	}

	results.Checks[course.Legal] = course.OutcomeOf(results.Legal, "")
	results.Checks[course.BeatsRandom] = course.OutcomeOf(results.BeatsRandom, describeLowestWinRate(results))
	results.Checks[course.Accuracy] = concludeAccuracy(&results.Summary, reports)
}

// concludeAccuracy adds the accuracy on all the boards to the summary, and returns the check's outcome.
func concludeAccuracy(summary *course.Summary, reports []*judge.Report) course.Outcome {
	// Each of these counts winning positions. A position in which 3 of a random bot's 4 answers win
	// adds 0.75 to withPartialCredit, and nothing to correct.
	var winning, correct, withPartialCredit float64
	allAsked := true
	for _, r := range reports {
		winning += float64(r.WinningPositions)
		correct += float64(r.Correct)
		if r.AnswerAccuracy != nil {
			withPartialCredit += *r.AnswerAccuracy * float64(r.WinningPositions)
		}
		allAsked = allAsked && r.UnaskedWinning == 0
	}

	var outcome course.Outcome
	switch {
	case winning == 0: // With no winning position, no win can be missed.
		outcome = course.OutcomeOf(summary.Legal, "")
	case allAsked:
		outcome.Share = new(withPartialCredit / winning)
		outcome.Why = "Accuracy: " + course.Percent(outcome.Share)
		summary.Accuracy = new(correct / winning)
		summary.AnswerAccuracy = outcome.Share
	default:
		outcome.Share = new(withPartialCredit / winning)
		outcome.Why = "Your bot failed so often that nimarena skipped some positions, which earn no points."
	}

	// If a check ran out of time, the share is not known.
	if slices.ContainsFunc(reports, func(r *judge.Report) bool { return r.OutOfTime }) {
		return course.Outcome{}
	}
	return outcome
}

// describeLowestWinRate describes the lowest win rate, which decides whether the bot beats Random.
func describeLowestWinRate(results *course.Results) string {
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

// both returns the verdict on two things that must both hold. It is No if either is No,
// Yes if both are Yes, and otherwise Unclear.
func both(a, b judge.Verdict) judge.Verdict {
	if a == judge.No || b == judge.Yes {
		return a
	}
	return b
}

// addReport adds one board's faults, limits and diagnoses to the summary.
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
}

// addPlayAgainstRandom adds one board's games against Random to the summary.
func addPlayAgainstRandom(summary *course.Summary, r *judge.Report) {
	beats := judge.Unclear
	vsRandom := r.VsRandom
	if vsRandom != nil {
		beats = vsRandom.Beats
		if summary.WinRate == nil || vsRandom.WinRate < *summary.WinRate {
			summary.WinRate = &vsRandom.WinRate
			summary.AtLeast = vsRandom.AtLeast
		}
	}

	if beats == judge.Unclear {
		switch {
		case r.FirstFault != nil && !r.OutOfTime:
			beats = judge.No // Failing to answer never scores more than a bad answer.
		case vsRandom == nil:
			summary.AddNote("not measured against Random")
		default:
			summary.AddNote("too close to call against Random")
		}
	}
	summary.BeatsRandom = both(summary.BeatsRandom, beats)
}
