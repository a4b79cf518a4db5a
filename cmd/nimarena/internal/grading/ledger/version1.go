package ledger

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/course"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/download"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/submission"
	"github.com/nimarena/nimarena/internal/disk"
	"github.com/nimarena/nimarena/internal/prose"
)

// version1 is what a folder of version 1 has in place of submissions: scored rows, before any
// override.
type version1 struct {
	Rows       []course.Row `json:"rows"`
	Overridden []string     `json:"overridden"`
}

// lateSentence was part of a row's details, and is now worked out with the score.
var lateSentence = regexp.MustCompile(`^It was late, which costs \S+ of these points\.\n\n`)

// version1Prefix is the prefix of a fingerprint from version 1. That version hashed the times of
// files, so its fingerprints match no newer one. The students of an unfinished run are therefore
// examined again.
const version1Prefix = "v1-"

// unknownOverride stands for the score of an override, which version 1 did not store.
const unknownOverride = "an override"

// migrate fills in a ledger from the rows of version 1.
func (old version1) migrate(l *Ledger) {
	l.Written = map[string]string{}
	taken := map[string]bool{}
	for _, r := range old.Rows {
		name := r.Name
		if r.ID != "" {
			name = strings.TrimSuffix(name, "_"+r.ID)
		}

		sender := download.Sender(r.Origin.System, name, r.ID, r.Email)
		receipt := download.Receipt{Senders: []download.Student{sender}, Late: r.Late, Upload: r.Origin.Upload}
		if r.Origin.System == download.Moodle {
			receipt.Upload = download.MoodleUpload(name, r.ID)
		}

		fingerprint := version1Prefix + r.Origin.Fingerprint
		s := &Submission{Receipt: receipt, Fingerprint: fingerprint, Results: resultsOf(r)}
		l.Submissions = append(l.Submissions, s)

		shown := Shown{Student: sender, Label: r.Name, Score: r.ScoreText(), Fingerprint: fingerprint, row: &r}
		if slices.Contains(old.Overridden, r.Name) {
			shown.Score = unknownOverride
		}

		l.Shown = append(l.Shown, shown)

		feedback := path.Join(FeedbackDir, disk.FileName(r.Name, taken)+".txt")
		l.Written[feedback] = submission.Hash([]byte(version1Feedback(r)))
	}

	if l.Setup.Settings.Gradebook != "" {
		l.Written[GradebookName] = "" // These were written, but their contents are not known.
		l.Written[UploadName] = ""
	}
}

// resultsOf works out a submission's results from its row: the share of each line that was earned.
func resultsOf(r course.Row) *course.Results {
	results := &course.Results{
		Summary: r.Summary, Checks: map[string]course.Outcome{}, Problem: lateSentence.ReplaceAllString(r.Details, ""),
	}
	results.Notes = slices.DeleteFunc(slices.Clone(r.Notes), func(note string) bool { return note == "late" })
	decided := true

	for _, l := range r.Rubric {
		outcome := course.Outcome{Why: l.Why}
		switch {
		case l.Points == nil:
			decided = decided && l.Max == 0
		case l.Passed:
			outcome.Share = new(1.0)
		case l.Max > 0:
			outcome.Share = new(*l.Points / l.Max)
		case l.Check == course.Accuracy && r.AnswerAccuracy != nil:
			outcome.Share = r.AnswerAccuracy
		default:
			outcome.Share = new(0.0)
		}
		results.Checks[l.Check] = outcome
	}

	if r.Status == course.Review && decided {
		results.ReviewReasons = []string{"an earlier release left it for you to review"}
	}
	return results
}

// version1Feedback returns the feedback that version 1 wrote for a row, letter for letter.
// A file that differs from it has been edited. This text must not follow today's wording.
func version1Feedback(r course.Row) string {
	var b strings.Builder
	fmt.Fprintf(&b, "Feedback for %s, from nimarena\n\n", r.Name)
	if r.Score == nil {
		b.WriteString("Score: none yet. Your instructor has to look at this submission.\n")
	} else {
		fmt.Fprintf(&b, "Score: %s of %s\n", course.Points(r.Score), course.Points(&r.Max))
	}

	for _, l := range r.Rubric {
		title := l.Title
		if l.Bonus {
			title += " (bonus)"
		}
		fmt.Fprintf(&b, "  %5s of %-4s %s\n", cmp.Or(course.Points(l.Points), "?"), course.Points(&l.Max), title)
		if l.Why != "" {
			b.WriteString(prose.Indent(l.Why, strings.Repeat(" ", 18)) + "\n")
		}
	}
	return b.String() + "\n" + r.Details
}
