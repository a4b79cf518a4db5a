package cli

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/cmd/internal/class/grade"
	"github.com/nimarena/nimarena/cmd/internal/class/ledger"
	"github.com/nimarena/nimarena/cmd/internal/cli/command"
	"github.com/nimarena/nimarena/cmd/internal/show/page"
	"github.com/nimarena/nimarena/internal/prose"
	"github.com/nimarena/nimarena/nim"
)

// classResult is what grade prints.
type classResult struct {
	Seed        uint64      `json:"seed"`
	Rules       nim.Rules   `json:"rules"`
	Boards      [][]int     `json:"boards"`
	Systems     []string    `json:"systems"`
	Complete    bool        `json:"complete"`
	Submissions []grade.Row `json:"submissions"`
	Unmatched   []string    `json:"unmatched"` // submissions that match nobody in the gradebook
	Notes       []string    `json:"notes"`
}

func (r *classRun) newResult(rows []grade.Row) classResult {
	return classResult{
		Seed: r.Seed, Rules: r.Rules, Boards: allBoards(&r.Flags), Systems: r.class.Systems,
		Submissions: append([]grade.Row{}, rows...), Unmatched: []string{}, Notes: []string{},
	}
}

func (r *classRun) inClassOrder(rows []grade.Row) {
	place := map[string]int{}
	for _, s := range r.class.Submissions {
		for _, p := range s.People {
			place[p.Name] = len(place)
		}
	}
	slices.SortFunc(rows, func(a, b grade.Row) int { return place[a.Name] - place[b.Name] })
}

func (r *classRun) showPartial(rows []grade.Row) error {
	if r.only != "" {
		return nil
	}
	r.inClassOrder(rows)
	return r.showClass(r.newResult(rows), nil)
}

// publish writes the folder, and then shows the result.
func (r *classRun) publish(rows []grade.Row) error {
	r.inClassOrder(rows)
	results := ledger.Results{Run: ledger.Run{Settings: r.settings, Rows: rows}}
	if r.only != "" {
		results = r.merge(rows)
	}
	result := r.newResult(results.Rows)
	result.Complete = true
	if len(r.gone) > 0 {
		result.Notes = append(result.Notes,
			"These are no longer in the download, so their earlier results are gone: "+strings.Join(r.gone, ", ")+".")
	}
	if r.book != nil {
		result.Submissions = append(result.Submissions, r.book.Missing(results.Rows)...)
	}
	r.applyOverrides(&result, &results)
	if r.book != nil {
		unmatched, notes := r.book.Fill(result.Submissions)
		result.Unmatched = append(result.Unmatched, unmatched...)
		result.Notes = append(result.Notes, notes...)
		result.Notes = append(result.Notes, r.keepTyped(result.Submissions, results.Only)...)
		results.Returns = map[string]func(io.Writer) error{
			ledger.GradebookName: r.book.Write, ledger.UploadName: r.book.WriteFeedback,
		}
	}
	results.Shown = result.Submissions
	if err := r.folder.Publish(results); err != nil {
		return command.Failed(err)
	}
	r.Notef("See %s and %s.", filepath.Join(r.out, ledger.SheetName), filepath.Join(r.out, ledger.FeedbackDir))
	if r.book != nil {
		r.Notef("Upload %s, which has the column %s filled in, and %s.",
			filepath.Join(r.out, ledger.GradebookName), r.book.Column(), filepath.Join(r.out, ledger.UploadName))
	}
	return r.showClass(result, results.Only)
}

// applyOverrides changes the rows that are shown. The stored ones keep the rubric's own score.
func (r *classRun) applyOverrides(result *classResult, results *ledger.Results) {
	used := map[string]bool{}
	before := results.Overridden
	results.Overridden = nil
	for i := range result.Submissions {
		row := &result.Submissions[i]
		key := r.course.Override(row)
		used[key] = true
		if key != "" {
			results.Overridden = append(results.Overridden, row.Name)
		}
		if results.Only != nil && (key != "" || slices.Contains(before, row.Name)) {
			results.Only = append(results.Only, row.Name) // or the sheet would differ from the gradebook
		}
	}
	for _, key := range slices.Sorted(maps.Keys(r.course.Overrides)) {
		if !used[key] {
			result.Notes = append(result.Notes, fmt.Sprintf("The override for %q matches no submission.", key))
		}
	}
}

// showClass writes the page of the whole class, and prints the rows with those names, or all.
func (r *classRun) showClass(result classResult, only []string) error {
	var boards []string
	for _, board := range result.Boards {
		boards = append(boards, prose.Piles(board))
	}
	scope := "within " + strings.Join(boards, " and ")
	if !result.Complete {
		result.Notes = append(result.Notes, fmt.Sprintf("These results are partial: the run stopped with %s of %s "+
			"graded.",
			prose.Number(len(result.Submissions)), prose.Count(len(r.class.Submissions), "submission")))
	}
	notes := slices.Clone(result.Notes)
	if len(result.Unmatched) > 0 {
		notes = append(notes, "These match nobody in the gradebook: "+strings.Join(result.Unmatched, ", ")+".")
	}
	err := writeHTML(&r.Flags, func() page.Page {
		return page.Class(result.Submissions, notes, r.Rules, scope, r.Seed, r.Repeat("grade", r.download))
	})
	return errors.Join(err, r.Print(r.JSON, result, func() string {
		rows := rowsOf(result.Submissions, only)
		text := fmt.Sprintf("Grades at %v, %s. Seed %d.\n\n%s", r.Rules, scope, r.Seed, classTable(rows))
		for _, note := range notes {
			text += "\n" + prose.Wrap(note, 80) + "\n"
		}
		return text
	}))
}
