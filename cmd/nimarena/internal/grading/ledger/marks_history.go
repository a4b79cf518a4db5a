package ledger

import (
	"slices"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/download"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/sheet"
)

// A history lists every change to a cell of marks.csv, oldest first. An edit's
// revision is its place in the list, counted from 1. Graded folders store it.
type history struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
	Edits   []edit `json:"edits"`

	changed bool // whether the history has to be written
}

// An edit gives one cell a new text.
type edit struct {
	Student download.StudentID `json:"student"`
	Column  string             `json:"column"`
	Text    string             `json:"text"`

	// Name is the student's name at the time. It shows whether the ID has since come to mean a classmate.
	Name string `json:"name,omitempty"`

	// FromSheet is set for an edit that was found in marks.csv, and Base is then the revision of its row.
	FromSheet bool `json:"from_sheet,omitempty"`
	Base      int  `json:"base,omitempty"`

	// Conflict is set for an edit that does not count, because its author had not seen a newer one.
	Conflict bool `json:"conflict,omitempty"`

	revision int // not stored, since it is the place in the list
}

// noRevision is the base of a row that does not say which revision it was copied from.
const noRevision = -1

// add appends an edit, and returns it with its revision.
func (h *history) add(e edit) edit {
	e.revision = len(h.Edits) + 1
	h.Edits = append(h.Edits, e)
	h.changed = true
	return e
}

// byEntry returns the edits of each student in the class, under any ID that the student has had.
func (h *history) byEntry(class *Class) map[*Entry]edits {
	entries := map[download.StudentID]*Entry{}
	for _, e := range class.Entries {
		for _, id := range e.Also {
			entries[id] = e
		}
	}
	for _, e := range class.Entries {
		entries[e.ID] = e // A student's main ID wins over a classmate's other ID.
	}

	all := map[*Entry]edits{}
	for i, change := range h.Edits {
		if e := entries[change.Student]; e != nil && class.classmateNamed(change.Name, e) == nil {
			change.revision = i + 1
			all[e] = append(all[e], change)
		}
	}
	return all
}

// edits are a part of the history, oldest first.
type edits []edit

// inColumn returns the edits of one column.
func (all edits) inColumn(heading string) (found edits) {
	for _, e := range all {
		if e.Column == heading || sheet.Heading(e.Column) == sheet.Heading(heading) {
			found = append(found, e)
		}
	}
	return found
}

// last returns the newest edit that fits. If none fits it returns the zero edit, which stands for an empty cell.
func (all edits) last(fits func(edit) bool) edit {
	for _, e := range slices.Backward(all) {
		if fits(e) {
			return e
		}
	}
	return edit{}
}

// newestRevision returns the revision of the last edit, or 0 if there is none.
func (all edits) newestRevision() int {
	if len(all) == 0 {
		return 0
	}
	return all[len(all)-1].revision
}

// current returns the edit that counts now.
func (all edits) current() edit {
	return all.last(func(e edit) bool { return !e.Conflict })
}

// unsettled returns the conflicts that no later edit has settled.
func (all edits) unsettled() (found edits) {
	current := all.current()
	for _, e := range all {
		if e.revision > current.revision {
			found = append(found, e)
		}
	}
	return found
}
