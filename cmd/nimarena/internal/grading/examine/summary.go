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
func Conclude(f *course.Facts) {
	if f.Checks == nil {
		f.Checks = map[string]course.Outcome{}
	}
	f.Checks[course.Builds] = course.OutcomeOf(f.Builds, "")
	_, settled := f.Checks[course.Compiles]
	if !settled {
		f.Checks[course.Compiles] = f.Checks[course.Builds]
	}
	switch {
	case len(f.Reports) > 0:
		concludePlay(f)
		return
	case f.Problem == "":
		return // the course asks nothing about play
	case len(f.Doubts) > 0:
		f.Legal = judge.Unclear
	default:
		f.Legal = judge.No
	}
	f.BeatsRandom = f.Legal
	for _, check := range []string{course.Legal, course.BeatsRandom, course.Accuracy} {
		f.Checks[check] = course.OutcomeOf(f.Legal, "")
	}
}

func concludePlay(f *course.Facts) {
	f.Legal = judge.Yes
	f.BeatsRandom = judge.Yes
	f.Flawless = true
	reports := slices.Concat(f.Reports, f.Hidden)
	var correct, answers, winning float64
	allAsked := true
	for i, r := range reports {
		addReport(&f.Summary, r, i >= len(f.Reports))
		correct += float64(r.Correct)
		winning += float64(r.WinningPositions)
		if r.AnswerAccuracy != nil {
			answers += *r.AnswerAccuracy * float64(r.WinningPositions)
		}
		allAsked = allAsked && r.UnaskedWinning == 0
	}
	if f.Flawless {
		f.AddNote("flawless")
	}
	f.Checks[course.Legal] = course.OutcomeOf(f.Legal, "")
	f.Checks[course.BeatsRandom] = course.OutcomeOf(f.BeatsRandom, weakest(f))
	if slices.Contains(f.Diagnoses, judge.AssumesStart) {
		f.Doubts = append(f.Doubts, "on one board it forfeits only games that begin at another position")
	}

	accuracy := course.OutcomeOf(f.Legal, "") // where there is no win, none can be missed
	if winning > 0 {
		accuracy = course.Outcome{Share: new(answers / winning), Why: "It failed so often that some were never asked."}
	}
	if winning > 0 && allAsked {
		f.Accuracy = new(correct / winning)
		f.AnswerAccuracy = accuracy.Share
		accuracy.Why = "Accuracy: " + course.Percent(accuracy.Share)
	}
	if slices.ContainsFunc(reports, func(r *judge.Report) bool { return r.OutOfTime }) {
		accuracy = course.Outcome{}
	}
	f.Checks[course.Accuracy] = accuracy
}

// weakest gives the win rate of the board that decides whether the bot beats Random.
func weakest(f *course.Facts) string {
	rate := func(r *judge.Report) float64 {
		if r.VsRandom == nil {
			return -1
		}
		return r.VsRandom.WinRate
	}
	r := slices.MinFunc(slices.Concat(f.Reports, f.Hidden), func(a, b *judge.Report) int {
		return cmp.Compare(rate(a), rate(b))
	})
	board := prose.Piles(r.Piles)
	if slices.Contains(f.Hidden, r) {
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

func addReport(s *course.Summary, r *judge.Report, hidden bool) {
	s.Flawless = s.Flawless && r.Flawless() && !r.OutOfTime
	fault := r.FirstFault
	switch {
	case fault != nil && hidden:
		s.AddNote("on a hidden board: " + advice.Verdict(r))
	case r.BetweenGames:
		s.AddNote(fmt.Sprintf("%s between games: %s", fault.Kind, fault.Reason))
	case fault != nil:
		s.AddNote(fmt.Sprintf("%s in %s: %s", fault.Kind, prose.Piles(fault.State), fault.Reason))
	}
	if fault != nil {
		s.Legal = judge.No
	}
	if r.OutOfTime {
		s.Legal = both(s.Legal, judge.Unclear)
		s.AddNote("its moves are so slow that the check did not finish (--time-limit)")
	}
	if r.Unasked > 0 {
		s.AddNote(prose.Count(r.Unasked, "position") + " not asked")
	}
	if r.Sampled {
		s.AddNote("checked on a sample")
	}
	for _, d := range r.Diagnoses {
		if !slices.Contains(s.Diagnoses, d.Kind) {
			s.Diagnoses = append(s.Diagnoses, d.Kind)
		}
	}

	beats := judge.Unclear
	v := r.VsRandom
	if v != nil {
		beats = v.Beats
	}
	if v != nil && (s.WinRate == nil || v.WinRate < *s.WinRate) {
		s.WinRate = &v.WinRate
		s.AtLeast = v.AtLeast
	}
	switch {
	case beats != judge.Unclear:
	case fault != nil && !r.OutOfTime:
		beats = judge.No // failing to answer never scores above a bad answer
	case v == nil:
		s.AddNote("not measured against Random")
	default:
		s.AddNote("too close to call against Random")
	}
	s.BeatsRandom = both(s.BeatsRandom, beats)
}
