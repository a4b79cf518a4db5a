package cli

import (
	"fmt"
	"strings"

	"github.com/nimarena/nimarena/cmd/internal/class/grade"
	"github.com/nimarena/nimarena/cmd/internal/show/tables"
	"github.com/nimarena/nimarena/internal/plain"
	"github.com/nimarena/nimarena/internal/prose"
)

// classTable writes a class's grades, and then why each row in review is there.
func classTable(rows []grade.Row) string {
	var cells [][]string
	var review strings.Builder
	for _, r := range rows {
		// Each remark is cut by itself, so that a long one hides no other.
		var remarks []string
		for _, note := range r.Notes {
			remarks = append(remarks, plain.Line(note, 32))
		}
		cells = append(cells, []string{
			r.Name, r.ScoreText(), string(r.Builds), string(r.Legal), string(r.BeatsRandom),
			r.WinRateText(), grade.Percent(r.AnswerAccuracy), strings.Join(append(remarks, r.Diagnoses...), " | "),
		})
		if r.Status == grade.Review {
			fmt.Fprintf(&review, "\n%s\n", prose.Wrap("Review "+r.Name+": "+r.Note(), 80))
		}
	}
	header := []string{"Submission", "Score", "Builds", "Legal", "Beats Random", "Win rate", "Accuracy", "Remarks"}
	return tables.Render("lrlllrrl", header, cells) + review.String() + "\n" + grade.Totals(rows) + "\n"
}
