package course

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/download"
	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/tournament/judge"
)

// The statuses of a Row. Only a graded one has a score.
const (
	Graded   = "graded"
	Review   = "review"   // some points are uncertain, so the instructor has to look
	Unmarked = "unmarked" // a cell of marks.csv still has to be filled in
	Missing  = "missing"  // the gradebook has the student, and the download does not
)

// A Summary is a bot's results on all boards together.
type Summary struct {
	Builds         judge.Verdict `json:"builds"`
	Legal          judge.Verdict `json:"legal"`
	BeatsRandom    judge.Verdict `json:"beats_random"`
	WinRate        *float64      `json:"win_rate"`          // the lowest of the boards
	AtLeast        bool          `json:"win_rate_at_least"` // whether WinRate is only a lower bound
	Accuracy       *float64      `json:"accuracy"`
	AnswerAccuracy *float64      `json:"answer_accuracy"` // differs from Accuracy only for a random bot
	Flawless       bool          `json:"flawless"`
	Diagnoses      []string      `json:"diagnoses"`
	Notes          []string      `json:"notes"` // for the instructor
}

// A Row is one student's result. It is printed as JSON, so fields may only be added.
type Row struct {
	Student download.StudentID `json:"student"`
	Name    string             `json:"submission"`
	ID      string             `json:"id"`
	Email   string             `json:"email,omitempty"`
	Status  string             `json:"status"`
	Late    bool               `json:"late"`
	Summary

	Score    *float64     `json:"score"`
	Max      float64      `json:"max"` // without any bonus
	Rubric   []LineResult `json:"rubric"`
	LateDays float64      `json:"late_days,omitempty"`
	Penalty  float64      `json:"penalty,omitempty"` // the points that lateness has cost
	Adjust   float64      `json:"adjust,omitempty"`
	Override string       `json:"override,omitempty"` // why the instructor has set the score
	Comment  string       `json:"comment,omitempty"`
	SameAs   []string     `json:"same_as,omitempty"`

	// Partner is the student who handed in the submission that this one shares, if marks.csv links them.
	Partner download.StudentID `json:"partner,omitempty"`

	Details string `json:"details"` // for the student: how the bot did, or why it did not play
	Origin  Origin `json:"origin"`
}

// A LineResult is the outcome of one line of the rubric.
type LineResult struct {
	Check  string   `json:"check"` // the line's Key
	Title  string   `json:"title"`
	Points *float64 `json:"points"` // nil if it is not decided
	Max    float64  `json:"max"`
	Bonus  bool     `json:"bonus"`
	Passed bool     `json:"passed"`
	Why    string   `json:"why"`
}

// An Origin says where a row's submission came from.
type Origin struct {
	System      string `json:"system"`
	Fingerprint string `json:"fingerprint"`
	Upload      string `json:"upload,omitempty"` // the name under which that system takes feedback
}

// rounded rounds points to two decimals.
func rounded(points float64) float64 { return math.Round(points*100) / 100 }

// Points formats a number of points with no needless decimals, or nothing for nil.
func Points(points *float64) string {
	if points == nil {
		return ""
	}
	return strconv.FormatFloat(rounded(*points), 'f', -1, 64)
}

// Percent formats a rate that may be missing.
func Percent(rate *float64) string {
	if rate == nil {
		return "-"
	}
	return prose.Percent(*rate)
}

// WinRateText returns the win rate, with ≥ before it if it is only a lower bound.
func (s Summary) WinRateText() string {
	if s.AtLeast {
		return "≥" + Percent(s.WinRate)
	}
	return Percent(s.WinRate)
}

// AddNote adds a note for the instructor. It puts the note on one line, and skips a duplicate.
func (s *Summary) AddNote(text string) {
	text = prose.SafeLine(strings.Join(strings.Fields(text), " "), 400)
	if text != "" && !slices.Contains(s.Notes, text) {
		s.Notes = append(s.Notes, text)
	}
}

// Note returns all the notes on one line.
func (s Summary) Note() string { return strings.Join(s.Notes, " | ") }

// ScoreText returns the score, or the status if there is none.
func (r Row) ScoreText() string { return cmp.Or(Points(r.Score), r.Status) }

// Certain returns the sum of the points that are decided.
func (r Row) Certain() (total float64) {
	for _, l := range r.Rubric {
		if l.Points != nil {
			total += *l.Points
		}
	}
	return rounded(total)
}
