package course

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/cmd/internal/class/grade"
	"github.com/nimarena/nimarena/internal/plain"
	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/tournament/judge"
)

// Facts are what was found out about one submission. Their texts are safe to print.
type Facts struct {
	Late    bool
	Missing []string // required files
	Remarks []string // on which files were graded; the student reads these too
	Notes   []string

	Builds       judge.Verdict
	Problem      string // why there are no Reports
	Unclear      bool   // the Problem is not known to be the student's
	CompileError string // the bot builds, but the submission as a whole is not in order
	Reports      []*judge.Report
	Doubt        string // why Reports that show a failing may not do the bot justice
}

// Unknown returns the facts of a submission that could not be examined, not even for its files.
func (c *Course) Unknown(why string) Facts {
	return Facts{Builds: judge.Unclear, Unclear: true, Problem: why, Missing: c.Require}
}

// Score applies the rubric.
func (c *Course) Score(f Facts) grade.Row {
	r := summarise(f)
	r.Status = grade.Graded
	total := 0.0
	for _, l := range c.Rubric {
		line := c.scoreLine(l, f, r)
		r.Rubric = append(r.Rubric, line)
		if !l.Bonus {
			r.Max += l.Points
		}
		if line.Points != nil {
			total += *line.Points
		} else if l.Points > 0 {
			r.Status = grade.Review
		}
	}
	if f.Unclear || f.Doubt != "" && !r.Flawless {
		r.Status = grade.Review
	}
	if f.Late && c.LatePenalty > 0 {
		total *= 1 - c.LatePenalty
		r.Details = fmt.Sprintf("It was late, which costs %g%% of these points.\n\n%s", 100*c.LatePenalty, r.Details)
	}
	if r.Status == grade.Graded {
		r.Score = new(math.Round(total*100) / 100)
	}
	return r
}

// Override applies the score that the instructor has set for a row, and returns the key of that, if any.
func (c *Course) Override(r *grade.Row) (key string) {
	for _, key := range []string{r.Name, r.ID} {
		o, found := c.Overrides[key]
		if found && key != "" {
			reason := plain.Line(cmp.Or(o.Reason, "no reason given"), 300)
			r.Status = grade.Graded
			r.Score = &o.Score
			r.Notes = append([]string{"score set by the instructor: " + reason}, r.Notes...)
			r.Details = "Your instructor has set this score: " + reason + "\n\n" + r.Details
			return key
		}
	}
	return ""
}

func (c *Course) scoreLine(l Line, f Facts, r grade.Row) grade.Line {
	line := grade.Line{Check: l.Check, Title: c.title(l), Max: l.Points, Bonus: l.Bonus}
	share, why := shareOf(l.Check, f, r)
	at := slices.IndexFunc(r.Rubric, func(earlier grade.Line) bool { return earlier.Check == l.Needs })
	if at >= 0 && r.Rubric[at].Points == nil {
		share = nil
	} else if at >= 0 && !r.Rubric[at].Passed {
		share = new(0.0)
		why = "This needs: " + r.Rubric[at].Title
	}
	if share != nil {
		line.Points = new(math.Floor(l.Points**share*100+1e-9) / 100)
		line.Passed = *share == 1
	}
	line.Why = why
	return line
}

func (c *Course) title(l Line) string {
	switch {
	case l.Check == compiles && c.Implements != "":
		return "Compiles, and implements " + plain.Name(c.Implements)
	case l.Above != 0 && l.Above != 0.5:
		return "Beats Random in more than " + prose.Percent(l.Above) + " of its games"
	}
	return map[string]string{
		files: "All the required files are there", compiles: "Compiles", builds: "Builds and starts",
		legal: "Answers every position legally and in time", beatsRandom: "Beats Random more than half the time",
		accuracy: "Finds the winning moves",
	}[l.Check]
}

// shareOf returns the share of a check's points that is earned, or nil if that is not known.
func shareOf(check string, f Facts, r grade.Row) (share *float64, why string) {
	of := func(v judge.Verdict) *float64 {
		return map[judge.Verdict]*float64{judge.Yes: new(1.0), judge.No: new(0.0)}[v]
	}
	switch {
	case check == files && len(f.Missing) == 0:
		return of(judge.Yes), ""
	case check == files && f.Unclear:
		return nil, ""
	case check == files:
		return of(judge.No), "Missing or empty: " + strings.Join(f.Missing, ", ")
	case (check == compiles || check == builds) && f.CompileError != "":
		return of(judge.No), f.CompileError
	case check == compiles || check == builds:
		return of(f.Builds), ""
	case check == legal:
		return of(r.Legal), ""
	case len(f.Reports) == 0:
		return of(r.Legal), "" // no, or not known
	case check == beatsRandom && r.BeatsRandom == judge.Unclear && failedToAnswer(f.Reports):
		return of(judge.No), "It failed to answer too often for that to be shown."
	case check == beatsRandom:
		return of(r.BeatsRandom), "Win rate: " + r.WinRateText()
	}
	if slices.ContainsFunc(f.Reports, func(r *judge.Report) bool { return r.OutOfTime }) {
		return nil, ""
	}
	share = pooledAccuracy(f.Reports)
	return share, "Accuracy: " + grade.Percent(share)
}

// failedToAnswer reports whether hangs or deaths cut a check short. That never scores above a bad answer.
func failedToAnswer(reports []*judge.Report) bool {
	return slices.ContainsFunc(reports, func(r *judge.Report) bool {
		return r.FirstFault != nil && !r.OutOfTime && (r.VsRandom == nil || r.VsRandom.AtLeast)
	})
}

// pooledAccuracy is over the winning positions of all boards. Where there is no win, none can be missed.
func pooledAccuracy(reports []*judge.Report) *float64 {
	right, all := 0.0, 0.0
	for _, r := range reports {
		if r.AnswerAccuracy != nil {
			right += *r.AnswerAccuracy * float64(r.WinningPositions)
		}
		all += float64(r.WinningPositions)
	}
	if all > 0 {
		return new(right / all)
	}
	if slices.ContainsFunc(reports, func(r *judge.Report) bool { return !r.Flawless() }) {
		return new(0.0)
	}
	return new(1.0)
}
