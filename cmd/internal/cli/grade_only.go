package cli

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/cmd/internal/class/download"
	"github.com/nimarena/nimarena/cmd/internal/class/grade"
	"github.com/nimarena/nimarena/cmd/internal/class/ledger"
	"github.com/nimarena/nimarena/cmd/internal/show/shell"
	"github.com/nimarena/nimarena/internal/plain"
)

// keepTyped keeps what was typed into the filled gradebook, if only some are graded again.
func (r *classRun) keepTyped(rows []grade.Row, only []string) (notes []string) {
	if only == nil {
		return nil
	}
	return r.book.KeepTyped(filepath.Join(r.out, ledger.GradebookName), rowsOf(rows, only))
}

// rowsOf returns the rows with these names, or all of them if only is nil.
func rowsOf(rows []grade.Row, only []string) []grade.Row {
	return slices.DeleteFunc(slices.Clone(rows), func(row grade.Row) bool {
		return only != nil && !slices.Contains(only, row.Name)
	})
}

// merge puts regraded rows among the others, which keep their settings.
func (r *classRun) merge(regraded []grade.Row) ledger.Results {
	results := ledger.Results{Run: *r.folder.Complete}
	results.Rows = slices.Clone(results.Rows)
	results.Settings.Flags = maps.Clone(results.Settings.Flags)
	for name, values := range r.settings.Flags {
		if !affectsGrades(name) {
			results.Settings.Flags[name] = values
		}
	}
	changes := changedFlags(r.folder.Complete.Settings, r.settings)
	taken := map[string]bool{}
	for _, row := range results.Rows {
		taken[strings.ToLower(row.Name)] = true
	}
	for _, row := range regraded {
		if changes != nil {
			row.Notes = append(row.Notes, "graded again with "+shell.Line(changes...))
		} else if r.settings.Shared != r.folder.Complete.Settings.Shared {
			row.Notes = append(row.Notes, "graded again after the course's code had changed")
		}
		at := ownRow(r.folder.Complete.Rows, row)
		if at < 0 {
			row.Name = newName(row, taken)
			results.Rows = append(results.Rows, row)
		} else {
			row = inPlaceOf(results.Rows[at], row)
			results.Rows[at] = row
		}
		results.Only = append(results.Only, row.Name)
	}
	return results
}

// ownRow returns the index of a student's earlier row, or -1. The name alone
// will not do, since a download tells namesakes apart only if it has both.
func ownRow(rows []grade.Row, row grade.Row) int {
	at := -1
	for i, old := range rows {
		same := old.Name == row.Name
		switch {
		case old.Email != "" && row.Email != "":
			same = strings.EqualFold(old.Email, row.Email)
		case old.ID != "" && row.ID != "":
			same = old.ID == row.ID && old.Origin.System == row.Origin.System
		}
		if same && (at < 0 || old.Name == row.Name) {
			at = i
		}
	}
	return at
}

// newName returns a name for a row that is added: a namesake gets the id added.
func newName(row grade.Row, taken map[string]bool) string {
	if taken[strings.ToLower(row.Name)] && row.ID != "" {
		return plain.Unique(plain.Name(row.Name+"_"+row.ID), taken)
	}
	return plain.Unique(row.Name, taken)
}

// inPlaceOf returns a row under the student's earlier name. Plain files, as
// of work that came by mail, also keep what the gradebook knows the student by.
func inPlaceOf(old, row grade.Row) grade.Row {
	row.Name = old.Name
	if row.Origin.System == download.Plain {
		row.ID = old.ID
		row.Email = old.Email
		row.Origin.System = old.Origin.System
		row.Origin.Upload = old.Origin.Upload
	}
	return row
}
