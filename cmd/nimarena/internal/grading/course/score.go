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

// Marks are all that counts for a student besides their work.
type Marks struct {
	Manual   map[string]float64 // by the line's title
	Adjust   float64
	Late     bool
	LateDays float64 // the days begun; 0 if that is not known
	Comment  string
	Override *Override
}

// Score applies the rubric. It is a pure function. The facts are nil if nothing was handed in.
func (c *Course) Score(f *Facts, m Marks) Row {
	r := Row{Status: Missing, Max: c.Max(), Rubric: []Result{}, Comment: prose.Safe(m.Comment)}
	r.Diagnoses = []string{}
	r.Notes = []string{}
	if m.Override != nil {
		r.Override = strings.TrimSpace(prose.Safe(cmp.Or(m.Override.Reason, "no reason given")))
		r.AddNote("score set by the instructor: " + r.Override)
	}
	if f != nil {
		r.Late = m.Late
		r.LateDays = m.LateDays
		r.AddNote(r.LateText())
		c.describe(&r, f)
		r.Status = c.scoreLines(&r, f, m)
	}
	switch {
	case m.Override != nil:
		r.Status = Graded
		r.Score = &m.Override.Score
	case r.Status == Graded && m.Late && m.LateDays == 0 && c.LatePerDay > 0:
		r.Status = Unmarked
		r.AddNote("by how many days is not known: fill in late_days")
	case r.Status == Graded:
		earned := r.Certain()
		r.Penalty = rounded(earned * c.lateShare(m))
		r.Adjust = m.Adjust
		r.Score = new(max(rounded(earned*(1-c.lateShare(m))+m.Adjust), 0))
	}
	return r
}

func (c *Course) lateShare(m Marks) float64 {
	if !m.Late {
		return 0
	}
	return min(c.LatePenalty+c.LatePerDay*m.LateDays, 1)
}

// Certain returns the sum of the points that are decided.
func (r Row) Certain() (total float64) {
	for _, l := range r.Rubric {
		if l.Points != nil {
			total += *l.Points
		}
	}
	return rounded(total)
}

// describe words the facts, for the instructor and for the student.
func (c *Course) describe(r *Row, f *Facts) {
	notes := r.Notes
	r.Summary = f.Summary
	r.Notes = notes
	r.Diagnoses = append([]string{}, f.Diagnoses...)
	for _, text := range slices.Concat(f.Notes, f.Remarks) {
		r.AddNote(text)
	}
	played := advice.Wording{Hints: c.Hints, Verbose: c.Verbose}.Text(f.Reports, f.Hidden)
	r.Details = prose.Paragraphs(slices.Concat(f.Remarks, []string{f.Problem, played})...)
}

// scoreLines sets the Rubric, and returns the status that it leads to.
func (c *Course) scoreLines(r *Row, f *Facts, m Marks) (status string) {
	var review, unmarked bool
	waits := map[string]bool{} // the lines that wait for a mark, and not for a review
	doubted := map[string]bool{}
	for _, l := range c.Rubric {
		outcome := l.outcome(f, m)
		waits[l.Key()] = l.Manual != "" && outcome.Share == nil
		at := slices.IndexFunc(r.Rubric, func(earlier Result) bool {
			return sheet.Heading(earlier.Check) == sheet.Heading(l.Needs)
		})
		switch {
		case at < 0 || r.Rubric[at].Passed:
		case r.Rubric[at].Points == nil:
			outcome.Share = nil
			waits[l.Key()] = waits[l.Key()] || waits[r.Rubric[at].Check]
		default:
			outcome = OutcomeOf(judge.No, "This needs: "+r.Rubric[at].Title)
			waits[l.Key()] = false
			doubted[l.Key()] = doubted[r.Rubric[at].Check]
		}

		result := Result{Check: l.Key(), Title: c.Title(l), Max: l.Points, Bonus: l.Bonus, Why: outcome.Why}
		if outcome.Share != nil {
			result.Points = new(math.Floor(l.Points**outcome.Share*100+1e-6) / 100)
			result.Passed = *outcome.Share == 1
		}
		if result.Passed {
			result.Points = &l.Points
		}
		// Doubt never costs points.
		if result.Points == nil || !result.Passed && l.Manual == "" && len(f.Doubts) > 0 {
			doubted[l.Key()] = true
		}
		switch {
		case !doubted[l.Key()] || l.Points == 0:
		case waits[l.Key()]:
			unmarked = true
		case l.Bonus && review:
		case l.Bonus:
			r.AddNote("a bonus is in doubt, and only its certain points count: " + result.Title)
		default:
			review = true
		}
		r.Rubric = append(r.Rubric, result)
	}
	for _, doubt := range f.Doubts {
		r.AddNote(doubt)
	}
	switch {
	case review:
		return Review
	case unmarked:
		return Unmarked
	}
	return Graded
}

func (l Line) outcome(f *Facts, m Marks) Outcome {
	mark, marked := m.Manual[l.Manual]
	printed, ran := f.Runs[l.Name]
	switch {
	case marked && mark >= l.Points:
		return OutcomeOf(judge.Yes, "")
	case marked:
		return Outcome{Share: new(mark / l.Points)}
	case ran:
		return l.judgeOutput(printed)
	}
	return f.Checks[l.Check]
}

// Title returns what a student is shown of a line.
func (c *Course) Title(l Line) string {
	switch {
	case l.Check == Compiles && c.Implements != "":
		return "Compiles, and implements " + prose.SafeName(c.Implements)
	case l.Above != 0 && l.Above != 0.5:
		return "Beats Random in more than " + prose.Percent(l.Above) + " of its games"
	}
	return cmp.Or(map[string]string{
		Files: "All the required files are there", Compiles: "Compiles", Builds: "Builds and starts",
		Legal: "Answers every position legally and in time", BeatsRandom: "Beats Random more than half the time",
		Accuracy: "Finds the winning moves",
	}[l.Check], l.Key())
}

// InOrder reports whether work has the required files, compiles, and passes the course's own commands.
func (c *Course) InOrder(f Facts) bool {
	lines := append(slices.Clone(c.Rubric), Line{Check: Files}, Line{Check: Compiles})
	return !slices.ContainsFunc(lines, func(l Line) bool {
		share := l.outcome(&f, Marks{}).Share
		return !l.Plays() && !l.Bonus && share != nil && *share < 1
	})
}

// OwnSheet is the ScoreSheet of the Automatic course, for a student who checks their own work.
func (c *Course) OwnSheet(r Row) string {
	sheet := r.ScoreSheet()
	for _, l := range c.Manual() {
		sheet += fmt.Sprintf("%s is marked by hand, for up to %s more.\n", l.Manual, Points(&l.Points))
	}
	return sheet
}
