package course

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/advice"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/sheet"
	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/tournament/judge"
)

// Marks are everything that affects a student's score besides their submission.
type Marks struct {
	Manual    map[string]float64 // by the line's title
	Adjust    float64
	Late      bool
	LateDays  float64 // the days begun; 0 if that is not known
	MayBeLate bool    // whether it is unknown if the submission is late
	Comment   string
	Override  *Override
}

// Score applies the rubric. It is a pure function. The results are nil if nothing was handed in.
//
// The score is the sum of the lines' points, less the late penalty, plus the adjustment.
// An override replaces all of that. There is no score while a person still has to decide something.
func (c *Course) Score(results *Results, marks Marks) Row {
	row := Row{Status: Missing, Max: c.Max(), Rubric: []LineResult{}, Comment: prose.Safe(marks.Comment)}
	row.Diagnoses = []string{}
	row.Notes = []string{}
	if marks.Override != nil {
		row.Override = strings.TrimSpace(prose.Safe(cmp.Or(marks.Override.Reason, "no reason given")))
		row.AddNote("score set by the instructor: " + row.Override)
	}

	if results != nil {
		row.Late, row.LateDays = marks.Late, marks.LateDays
		row.AddNote(row.LateText())
		c.describe(&row, results)
		row.setLines(c.scoreLines(results, marks))
		for _, reason := range results.ReviewReasons {
			row.AddNote(reason)
		}
	}

	c.setScore(&row, marks)
	return row
}

// setScore gives the row its final score, unless the instructor still has to decide something.
func (c *Course) setScore(row *Row, marks Marks) {
	lacksLateDays := marks.Late && marks.LateDays == 0 && c.LatePerDay > 0
	switch {
	case marks.Override != nil:
		row.Status = Graded
		row.Score = &marks.Override.Score
	case row.Status == Graded && marks.MayBeLate && c.HasLatePenalty():
		row.Status = Unmarked
		row.AddNote("may be late: it is newer than the Moodle worksheet. " +
			"Download the worksheet again and run grade --rescore --gradebook FILE, or fill in late_days")
	case row.Status == Graded && lacksLateDays:
		row.Status = Unmarked
		row.AddNote("fill in late_days: the download does not say how many days late it is")
	case row.Status == Graded:
		earned, lateShare := row.Certain(), c.lateShare(marks)
		row.Penalty = rounded(earned * lateShare)
		row.Adjust = marks.Adjust
		row.Score = new(max(rounded(earned*(1-lateShare)+marks.Adjust), 0))
	}
}

// HasLatePenalty reports whether late work loses points.
func (c *Course) HasLatePenalty() bool { return c.LatePenalty > 0 || c.LatePerDay > 0 }

// lateShare returns the share of the earned points that lateness costs.
func (c *Course) lateShare(m Marks) float64 {
	if !m.Late {
		return 0
	}
	return min(c.LatePenalty+c.LatePerDay*m.LateDays, 1)
}

// describe puts the results into words, for the instructor and for the student.
func (c *Course) describe(row *Row, results *Results) {
	// The row keeps the notes that it has already, and the results' notes follow them.
	notes := row.Notes
	row.Summary = results.Summary
	row.Notes = notes
	row.Diagnoses = append([]string{}, results.Diagnoses...)
	for _, text := range slices.Concat(results.Notes, results.Remarks) {
		row.AddNote(text)
	}

	played := advice.Wording{Hints: c.Hints, Verbose: c.Verbose}.Text(results.Reports, results.Hidden)
	row.Details = prose.Paragraphs(slices.Concat(results.Remarks, []string{results.Problem, played})...)
}

// A certainty says whether the points of a line are final.
type certainty int

const (
	final       certainty = iota
	needsMark             // the instructor has yet to mark the line, or a line that it needs
	needsReview           // the submission may deserve more points than nimarena could see
)

// A scoredLine is the result of one line of the rubric, and how certain that is.
type scoredLine struct {
	LineResult
	certainty certainty
	reason    string // for the instructor: why the line's own check could not be decided
}

// scoreLines scores the lines in their order, since a line may need an earlier one.
func (c *Course) scoreLines(results *Results, marks Marks) []scoredLine {
	var scored []scoredLine
	for _, l := range c.Rubric {
		line := c.scoreLine(l, results, marks)

		if l.Needs != "" {
			isNeeded := func(earlier scoredLine) bool { return sheet.Heading(earlier.Check) == sheet.Heading(l.Needs) }
			if at := slices.IndexFunc(scored, isNeeded); at >= 0 {
				line.require(scored[at])
			}
		}

		// If nimarena had to choose or skip something, that may be why points were lost.
		lostAutomatically := !line.Passed && l.Manual == ""
		if line.certainty == final && lostAutomatically && len(results.ReviewReasons) > 0 {
			line.certainty = needsReview
		}
		scored = append(scored, line)
	}
	return scored
}

// scoreLine scores a line by itself.
func (c *Course) scoreLine(l Line, results *Results, marks Marks) scoredLine {
	outcome := l.outcome(results, marks)
	var line scoredLine
	line.LineResult = LineResult{Check: l.Key(), Title: c.Title(l), Max: l.Points, Bonus: l.Bonus, Why: outcome.Why}

	switch {
	case outcome.Share == nil && l.Manual != "":
		line.certainty = needsMark
	case outcome.Share == nil:
		line.certainty = needsReview
		// A line with no explanation of its own is covered by the submission's reasons, if it has any.
		if outcome.Why != "" || len(results.ReviewReasons) == 0 {
			line.reason = fmt.Sprintf(`"%s" is not decided. %s`, line.Title, outcome.Why)
		}
	case *outcome.Share == 1:
		line.Points = &l.Points
		line.Passed = true
	default:
		line.Points = new(roundedDown(l.Points * *outcome.Share))
	}
	return line
}

// roundedDown keeps two decimals, so that a line that is almost passed does not show full points.
func roundedDown(points float64) float64 {
	const floatingPointError = 1e-6
	return math.Floor(points*100+floatingPointError) / 100
}

// require makes the line depend on an earlier one.
func (line *scoredLine) require(needed scoredLine) {
	if needed.Passed {
		return
	}

	line.Passed = false
	if needed.Points == nil { // It is not known yet whether this line counts.
		line.Points = nil
		if line.certainty != needsMark {
			line.certainty = needed.certainty
		}
		return
	}

	line.Points = new(0.0)
	line.Why = fmt.Sprintf(`These points count only if you pass "%s".`, needed.Title)
	line.certainty = needed.certainty
}

// setLines gives the row its lines, and the status that they lead to. A review comes before a missing mark.
func (r *Row) setLines(lines []scoredLine) {
	r.Status = Graded
	var uncertainBonuses []string
	for _, line := range lines {
		r.Rubric = append(r.Rubric, line.LineResult)
		if line.certainty == final || line.Max == 0 {
			continue
		}

		switch {
		case line.certainty == needsReview && line.Bonus:
			uncertainBonuses = append(uncertainBonuses, line.Title)
		case line.certainty == needsReview:
			r.Status = Review
		case r.Status != Review:
			r.Status = Unmarked
		}
	}

	if r.Status == Review {
		for _, line := range lines {
			r.AddNote(line.reason)
		}
		return
	}
	for _, title := range uncertainBonuses {
		r.AddNote(fmt.Sprintf(`may deserve more bonus points for "%s": to give them, fill in adjust`, title))
	}
}

// outcome returns how a line went: by its mark, by its command's output, or by nimarena's own check.
func (l Line) outcome(results *Results, marks Marks) Outcome {
	if mark, ok := marks.Manual[l.Manual]; ok {
		if mark >= l.Points {
			return OutcomeOf(judge.Yes, "")
		}
		return Outcome{Share: new(mark / l.Points)}
	}

	if printed, ok := results.Runs[l.Name]; ok {
		return l.judgeOutput(printed)
	}
	return results.Checks[l.Check]
}

// PassesBasicChecks reports whether a submission has the required files, compiles,
// and passes the course's own commands.
func (c *Course) PassesBasicChecks(results Results) bool {
	lines := append(slices.Clone(c.Rubric), Line{Check: Files}, Line{Check: Compiles})
	return !slices.ContainsFunc(lines, func(l Line) bool {
		share := l.outcome(&results, Marks{}).Share
		hasFailed := share != nil && *share < 1
		return hasFailed && !l.Plays() && !l.Bonus
	})
}
