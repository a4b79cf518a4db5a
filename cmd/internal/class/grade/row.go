// Package grade holds the outcome of grading one student, and words it. It runs nothing.
package grade

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/tournament/judge"
)

// The statuses of a Row.
const (
	Graded  = "graded"
	Review  = "review"  // a person has to look; it has no score
	Missing = "missing" // the gradebook has the student, and the download does not
)

// A Row is one student's result. Graded folders store it, so fields may only be added.
type Row struct {
	Name   string `json:"submission"`
	ID     string `json:"id"`
	Email  string `json:"email,omitempty"`
	Status string `json:"status"`
	Late   bool   `json:"late"`

	Builds         judge.Verdict `json:"builds"`
	Legal          judge.Verdict `json:"legal"`
	BeatsRandom    judge.Verdict `json:"beats_random"`
	WinRate        *float64      `json:"win_rate"`          // the lowest of the boards
	AtLeast        bool          `json:"win_rate_at_least"` // it is only a lower bound
	Accuracy       *float64      `json:"accuracy"`
	AnswerAccuracy *float64      `json:"answer_accuracy"` // the same, but for a bot that rolls dice
	Flawless       bool          `json:"flawless"`
	Diagnoses      []string      `json:"diagnoses"`
	Notes          []string      `json:"notes"`

	Score  *float64 `json:"score"` // nil unless graded
	Max    float64  `json:"max"`   // without any bonus
	Rubric []Line   `json:"rubric"`

	Details string `json:"details"` // for the student: the reports, or why there are none
	Origin  Origin `json:"origin"`
}

// A Line is the outcome of one line of the rubric.
type Line struct {
	Check  string   `json:"check"`
	Title  string   `json:"title"`
	Points *float64 `json:"points"` // nil if it could not be decided
	Max    float64  `json:"max"`
	Bonus  bool     `json:"bonus"`
	Passed bool     `json:"passed"`
	Why    string   `json:"why"`
}

// An Origin says where a row's submission came from.
type Origin struct {
	System      string `json:"system"`
	Fingerprint string `json:"fingerprint"`
	Upload      string `json:"upload,omitempty"` // the name under which Canvas takes its feedback
}

// Points writes a number of points with no needless decimals, or nothing for nil.
func Points(points *float64) string {
	if points == nil {
		return ""
	}
	return strconv.FormatFloat(math.Round(*points*100)/100, 'f', -1, 64)
}

// Percent writes a rate that may be missing.
func Percent(rate *float64) string {
	if rate == nil {
		return "-"
	}
	return prose.Percent(*rate)
}

// WinRateText marks a rate that is only a lower bound.
func (r Row) WinRateText() string {
	if r.AtLeast {
		return "≥" + Percent(r.WinRate)
	}
	return Percent(r.WinRate)
}

// ScoreText returns the score, or the status if there is none.
func (r Row) ScoreText() string {
	if r.Score == nil {
		return r.Status
	}
	return Points(r.Score)
}

// Note says on one line what else an instructor should know.
func (r Row) Note() string { return strings.Join(r.Notes, " | ") }

// Remarks is Note with the diagnoses after it.
func (r Row) Remarks() string { return strings.Join(slices.Concat(r.Notes, r.Diagnoses), " | ") }

// ScoreSheet shows a student how their score came about.
func (r Row) ScoreSheet() string {
	var b strings.Builder
	if r.Score == nil {
		b.WriteString("Score: none yet. Your instructor has to look at this submission.\n")
	} else {
		fmt.Fprintf(&b, "Score: %s of %s\n", Points(r.Score), Points(&r.Max))
	}
	for _, l := range r.Rubric {
		title := l.Title
		if l.Bonus {
			title += " (bonus)"
		}
		fmt.Fprintf(&b, "  %5s of %-4s %s\n", cmp.Or(Points(l.Points), "?"), Points(&l.Max), title)
		if l.Why != "" {
			fmt.Fprintln(&b, prose.Indent(l.Why, strings.Repeat(" ", 18)))
		}
	}
	return b.String()
}

// Feedback is the text for the student. It says what it is, since Canvas shows
// it under the name of one of the student's own files.
func (r Row) Feedback() string {
	return fmt.Sprintf("Feedback for %s, from nimarena\n\n%s\n%s", r.Name, r.ScoreSheet(), r.Details)
}

// Totals sums up a class in a sentence or two.
func Totals(rows []Row) string {
	count := func(passes func(Row) bool) (n int) {
		for _, r := range rows {
			if passes(r) {
				n++
			}
		}
		return n
	}
	missing := count(func(r Row) bool { return r.Status == Missing })
	text := fmt.Sprintf("Of %s: %d built, %d played legally everywhere, %d beat Random, and %d played flawlessly.",
		prose.Count(len(rows)-missing, "submission"),
		count(func(r Row) bool { return r.Builds == judge.Yes }),
		count(func(r Row) bool { return r.Legal == judge.Yes }),
		count(func(r Row) bool { return r.BeatsRandom == judge.Yes }),
		count(func(r Row) bool { return r.Flawless }))
	review := count(func(r Row) bool { return r.Status == Review })
	if review > 0 || missing > 0 {
		text += fmt.Sprintf(" For you to review: %d. Missing: %d.", review, missing)
	}
	return text
}
