package ledger

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/sheet"
	"github.com/nimarena/nimarena/internal/prose"
)

// A spreadsheet saves every cell, including those that have changed on disk since it opened the file.
// So each row carries its revision: the number of the student's last edit when the row was written.
// The history tells what the row held at that revision, and only a cell that differs was edited.

// A savedSheet is the size of the sheet as it was found, before any rows and columns were added.
type savedSheet struct{ width, height int }

// A savedCell is a cell as it was found in the file.
type savedCell struct {
	heading, text string
	base          int  // the revision of its row
	absent        bool // whether the file lacks its row or its column
	handWritten   bool // whether the file has no revisions at all
}

// A verdict says what a saved cell means.
type verdict int

const (
	agrees     verdict = iota // the cell has the text that counts
	isEdited                  // its author has changed it, so its text now counts
	isOutdated                // its author has not touched it, and a newer text counts
	conflicts                 // its author has changed it without having seen a newer text
)

// compare works out what a saved cell means, from the earlier edits of that cell.
func (c savedCell) compare(earlier edits) verdict {
	isFromSameCopy := func(e edit) bool { return e.FromSheet && e.Base == c.base }
	current := earlier.current()
	hasSeenCurrent := current.revision == 0 || current.revision <= c.base

	// An untouched cell has the text with which its copy was opened, or with which that copy was last saved.
	atBase := earlier.last(func(e edit) bool { return !e.Conflict && e.revision <= c.base })
	lastSaved := earlier.last(isFromSameCopy)
	isUntouched := c.hasText(atBase.Text) || (lastSaved.FromSheet && c.hasText(lastSaved.Text))

	switch {
	case c.hasText(current.Text):
		return agrees
	case c.handWritten && isFromSameCopy(current):
		return isEdited // One hand-written file replaces another as a whole.
	case c.absent:
		return isOutdated
	case hasSeenCurrent:
		return isEdited
	case isUntouched:
		return isOutdated
	case isFromSameCopy(current), current.FromSheet && c.handWritten:
		return isEdited // Its author has corrected a sheet's earlier mark.
	}
	return conflicts
}

// hasText reports whether the cell has a text. A spreadsheet may write 7.50 or 7,5 as 7.5.
func (c savedCell) hasText(text string) bool {
	if c.text == text {
		return true
	}
	own, ownErr := sheet.Number(c.text)
	other, otherErr := sheet.Number(text)
	return ownErr == nil && otherErr == nil && own == other
}

// merge adds the sheet's edits to the history, and puts the history's newer marks into the sheet.
func (m *Marks) merge(class *Class, saved savedSheet) error {
	handWritten := saved.width > 0 && m.columns[revisionColumn] >= saved.width
	byEntry := m.history.byEntry(class)

	// Nothing is changed until every row is known to be readable.
	bases := make([]int, len(class.Entries))
	for i, e := range class.Entries {
		var err error
		if bases[i], err = m.baseOf(e, byEntry[e]); err != nil {
			return err
		}
	}

	for i, e := range class.Entries {
		own := byEntry[e]
		for _, heading := range class.Columns {
			column := m.columns[heading]
			own = m.mergeCell(e, own, savedCell{
				heading: heading, text: e.Typed(heading), base: bases[i], handWritten: handWritten,
				absent: m.rows[e][0] >= saved.height || column < 0 || column >= saved.width,
			})
		}
		m.putRevision(e, own.newestRevision())
	}

	m.noteMerge(class)
	return nil
}

// mergeCell acts on one saved cell, and returns the student's edits with any new one.
func (m *Marks) mergeCell(e *Entry, own edits, saved savedCell) edits {
	earlier := own.inColumn(saved.heading)
	v := saved.compare(earlier)

	if v == isEdited || v == conflicts {
		own = append(own, m.history.add(edit{
			Student: e.ID, Name: e.Name, Column: saved.heading, Text: saved.text,
			FromSheet: true, Base: saved.base, Conflict: v == conflicts,
		}))
	}

	if v == isOutdated || v == conflicts {
		m.put(e, saved.heading, earlier.current().Text)
		m.restored = append(m.restored, saved.heading+" for "+e.Name)
	}
	return own
}

// revisionPrefix keeps a spreadsheet from treating a revision as a number, and a reader from taking it for a mark.
const revisionPrefix = "r"

// baseOf returns the revision that the student's rows were copied from: the oldest, if they differ.
func (m *Marks) baseOf(e *Entry, own edits) (int, error) {
	base := noRevision
	column := m.columns[revisionColumn]
	for _, row := range m.rows[e] {
		text := sheet.Cell(m.sheet.Rows[row], column)
		if text == "" {
			continue
		}

		digits, ok := strings.CutPrefix(strings.ToLower(text), revisionPrefix)
		revision, err := strconv.Atoi(digits)
		if !ok || err != nil {
			return 0, m.refuse(row, column, "%.30q is in a column that nimarena fills in: "+
				"move it to its own column, and leave this cell empty", text)
		}

		// A revision that the student never had comes from another row or another folder.
		isKnown := revision == 0 || slices.ContainsFunc(own, func(e edit) bool { return e.revision == revision })
		if isKnown && (base == noRevision || revision < base) {
			base = revision
		}
	}
	return base, nil
}

// putRevision writes a revision into the student's rows.
func (m *Marks) putRevision(e *Entry, revision int) {
	text := revisionPrefix + strconv.Itoa(revision)
	for _, row := range m.rows[e] {
		if sheet.Cell(m.sheet.Rows[row], m.columns[revisionColumn]) != text {
			m.putInRow(row, revisionColumn, text)
		}
	}
}

// Restored reports whether the sheet now has marks that the file lacked.
func (m *Marks) Restored() bool { return len(m.restored) > 0 }

// maxRestoredListed is the number of restored cells that a note names.
const maxRestoredListed = 5

// noteMerge tells the instructor which marks were put back into the sheet.
func (m *Marks) noteMerge(class *Class) {
	switch {
	case !m.Restored():
	case m.found == nil:
		m.noticef(class, "%s was missing, so nimarena has restored its marks from %s.", MarksName, HistoryName)
	default:
		m.noticef(class, "%s was saved from an older copy, so nimarena has put back these newer marks: %s. "+
			"To change or remove one of them, open %[1]s again.", MarksName, prose.List(m.restored, maxRestoredListed))
	}
}

// A Conflict is a cell that was changed in two places, each without sight of the other.
// It lasts until the cell is next set, on the marking page or in the sheet.
type Conflict struct {
	Entry  *Entry
	Column string
	Kept   string // the text that was saved first, and counts
	Other  string // the text that an older copy of the sheet had
}

// String describes the conflict, and how to settle it.
func (c Conflict) String() string {
	return prose.Safe(fmt.Sprintf("%s for %s was changed in two places: "+
		"to %.200q, and to %.200q in an older copy of %s. "+
		"The first counts until you choose one in nimarena mark, or change that cell again.",
		c.Column, c.Entry, c.Kept, c.Other, MarksName))
}

// Conflicts returns the conflicts that are not settled yet, in a class that has been scored.
func (m *Marks) Conflicts(class *Class) (found []Conflict) {
	byEntry := m.history.byEntry(class)
	for _, e := range class.Entries {
		for _, heading := range class.Columns {
			own := byEntry[e].inColumn(heading)
			for _, other := range own.unsettled() {
				found = append(found, Conflict{Entry: e, Column: heading, Kept: own.current().Text, Other: other.Text})
			}
		}
	}
	return found
}
