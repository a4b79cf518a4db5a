package ledger

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/course"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/sheet"
	"github.com/nimarena/nimarena/internal/prose"
)

// readRows gives each entry the cells that the sheet has for it.
func (m *Marks) readRows(class *Class, c *course.Course) error {
	m.rows = map[*Entry][]int{}
	for _, e := range class.Entries {
		e.cells = map[string]cell{}
	}

	for i := range m.sheet.Rows {
		if err := m.readRow(class, c, i); err != nil {
			return err
		}
	}
	return nil
}

// readRow gives the cells of a row to the entry that the row is for.
func (m *Marks) readRow(class *Class, c *course.Course, row int) error {
	cells, err := m.readCells(class, c, row)
	if err != nil {
		return err
	}

	e, err := m.entryOfRow(class, row, len(cells) > 0)
	if err != nil || e == nil {
		return err
	}
	m.rows[e] = append(m.rows[e], row)

	for _, heading := range class.Columns {
		typed, ok := cells[heading]
		if !ok {
			continue
		}
		if earlier, ok := e.cells[heading]; ok && earlier.text != typed.text {
			return m.refuse(row, typed.column, "row %d is for %s too, and has a different value: keep one of them",
				m.sheet.RowNumber(earlier.row), e)
		}
		e.cells[heading] = typed
	}
	return nil
}

// readCells returns the cells of a row that are filled in, by their headings.
func (m *Marks) readCells(class *Class, c *course.Course, row int) (map[string]cell, error) {
	cells := map[string]cell{}
	for _, heading := range class.Columns {
		column := m.columns[heading]
		if sheet.Cell(m.sheet.Rows[row], column) == "" {
			continue
		}

		typed, err := readCell(c, heading, sheet.Typed(m.sheet.Rows[row], column))
		if err != nil {
			return nil, m.refuse(row, column, "%v", err)
		}
		typed.row, typed.column = row, column
		cells[heading] = typed
	}
	return cells, nil
}

// entryOfRow returns the entry that a row is for. Only a row with marks in it has to be for somebody.
func (m *Marks) entryOfRow(class *Class, i int, hasMarks bool) (*Entry, error) {
	column := m.columns[studentColumn]
	typedID := sheet.Cell(m.sheet.Rows[i], column)
	found, err := class.Find(typedID)
	switch {
	case len(found) != 1 && !hasMarks:
		return nil, nil
	case err != nil:
		return nil, m.refuse(i, column, "%v", err)
	case found == nil && class.gone.Fitting(typedID) != nil:
		class.notef("The marks for %.80s do not count, as that student has no row now.", prose.SafeName(typedID))
		return nil, nil
	case len(found) != 1:
		return nil, m.refuse(i, column, "%.80q is not a student in this class: give an ID from %s. "+
			"To add a student who handed in nothing, see Partners in docs/marking.md", typedID, GradesName)
	}

	// A classmate's name in the row shows that rows have slipped, or that the ID has come to mean another student.
	name := sheet.Cell(m.sheet.Rows[i], m.columns[nameColumn])
	if classmate := class.classmateNamed(name, found[0]); classmate != nil && hasMarks {
		return nil, m.refuse(i, m.columns[nameColumn], "the row is for %s, but has the name of %s", found[0], classmate)
	}
	return found[0], nil
}

// holdsNumber reports whether the cells of a column are numbers.
func holdsNumber(heading string) bool { return heading != partnerColumn && heading != commentColumn }

// readCell reads a cell that is not empty, and refuses a number that is out of range.
func readCell(c *course.Course, heading, text string) (parsed cell, err error) {
	parsed.text = strings.TrimSpace(text)
	if !holdsNumber(heading) {
		return parsed, nil
	}

	parsed.number, err = sheet.Number(sheet.Cell([]string{text}, 0))
	line := slices.IndexFunc(c.Rubric, func(l course.Line) bool { return l.Manual == heading })
	switch {
	case err != nil:
		return parsed, err
	case heading == adjustColumn && math.Abs(parsed.number) > c.Max():
		return parsed, fmt.Errorf("%s is more than the %s points of the whole assignment; to set a score, use override",
			parsed.text, course.Points(new(c.Max())))
	case heading != adjustColumn && parsed.number < 0:
		return parsed, fmt.Errorf("%s is below 0", parsed.text)
	case line >= 0 && parsed.number > c.Rubric[line].Points:
		return parsed, fmt.Errorf("%s is over the %s points of that line; to give extra points, use adjust",
			parsed.text, course.Points(&c.Rubric[line].Points))
	case heading == lateColumn:
		parsed.number = math.Ceil(parsed.number)
	}
	return parsed, nil
}
