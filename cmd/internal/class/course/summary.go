package course

import (
	"fmt"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/cmd/internal/class/grade"
	"github.com/nimarena/nimarena/internal/plain"
	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/tournament/judge"
)

// summarise puts the facts of all boards in a row that has no score yet.
func summarise(f Facts) grade.Row {
	r := grade.Row{Late: f.Late, Builds: f.Builds, Diagnoses: []string{}, Notes: []string{}}
	if f.Late {
		note(&r, "late")
	}
	if len(f.Reports) == 0 {
		r.Legal = judge.No
		if f.Unclear {
			r.Legal = judge.Unclear
		}
		r.BeatsRandom = r.Legal
		r.Details = f.Problem + "\n"
	} else {
		addReports(&r, f.Reports)
	}
	note(&r, f.Problem)
	note(&r, f.CompileError)
	if len(f.Missing) > 0 && !f.Unclear {
		note(&r, "missing "+strings.Join(f.Missing, ", "))
	}
	if len(f.Remarks) > 0 {
		r.Details = "nimarena " + strings.Join(f.Remarks, "; it ") + ".\n\n" + r.Details
	}
	for _, text := range slices.Concat(f.Remarks, f.Notes) {
		note(&r, text)
	}
	if !r.Flawless {
		note(&r, f.Doubt)
	}
	return r
}

func note(r *grade.Row, text string) {
	text = plain.Line(strings.Join(strings.Fields(text), " "), 400)
	if text != "" && !slices.Contains(r.Notes, text) {
		r.Notes = append(r.Notes, text)
	}
}

func addReports(r *grade.Row, reports []*judge.Report) {
	r.Legal = judge.Yes
	r.BeatsRandom = judge.Yes
	r.Flawless = true
	var texts []string
	correct, winning := 0, 0
	for _, report := range reports {
		addReport(r, report)
		correct += report.Correct
		winning += report.WinningPositions
		texts = append(texts, report.String())
	}
	if winning > 0 {
		r.Accuracy = new(float64(correct) / float64(winning))
		r.AnswerAccuracy = pooledAccuracy(reports)
	}
	if r.Flawless {
		note(r, "flawless")
	}
	r.Details = strings.Join(texts, "\n")
}

// both returns the verdict on two things that must both hold.
func both(a, b judge.Verdict) judge.Verdict {
	if a == judge.No || b == judge.Yes {
		return a
	}
	return b
}

func addReport(r *grade.Row, report *judge.Report) {
	r.Flawless = r.Flawless && report.Flawless() && !report.OutOfTime
	f := report.FirstFault
	if f != nil {
		r.Legal = judge.No
		note(r, fmt.Sprintf("%s in %s: %s", f.Kind, prose.Piles(f.State), f.Reason))
	}
	if report.OutOfTime {
		r.Legal = both(r.Legal, judge.Unclear)
		note(r, "its moves are so slow that the check did not finish (--time-limit)")
	}
	if report.Unasked > 0 {
		note(r, prose.Count(report.Unasked, "position")+" not asked")
	}
	if report.Sampled {
		note(r, "checked on a sample")
	}
	for _, d := range report.Diagnoses {
		if !slices.Contains(r.Diagnoses, d.Kind) {
			r.Diagnoses = append(r.Diagnoses, d.Kind)
		}
	}

	v := report.VsRandom
	switch {
	case report.Legal == 0 && f != nil:
		r.BeatsRandom = judge.No
	case v == nil:
		r.BeatsRandom = both(r.BeatsRandom, judge.Unclear)
		note(r, "not measured against Random")
	default:
		r.BeatsRandom = both(r.BeatsRandom, v.Beats)
	}
	if v == nil {
		return
	}
	if r.WinRate == nil || v.WinRate < *r.WinRate {
		r.WinRate = &v.WinRate
		r.AtLeast = v.AtLeast
	}
	if v.AtLeast {
		note(r, "the win rate is only a lower bound")
	} else if v.Beats == judge.Unclear {
		note(r, "too close to call against Random")
	}
}
