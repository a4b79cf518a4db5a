package ledger

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/course"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/sheet"
	"github.com/nimarena/nimarena/internal/prose"
)

// These are the columns of marks.csv, besides one for each manual line. No line of a rubric may have these names.
const (
	studentColumn  = "student"
	nameColumn     = "name"
	adjustColumn   = "adjust"
	lateColumn     = "late_days"
	partnerColumn  = "partner"
	commentColumn  = "comment"
	overrideColumn = "override" // added when it is first used
	revisionColumn = "row_revision"
)

// Marks are what the instructor has typed: the sheet marks.csv, and the history of its cells.
// The history lets a sheet that was saved from an older copy be merged with newer marks.
type Marks struct {
	sheet   *sheet.Sheet
	history history

	found   []byte // the file as it was read, or nil if it was missing
	changed bool   // whether the sheet has to be written

	// sharedOverrides is set for marks of version 1, in which an override also applied to partners.
	sharedOverrides bool

	columns  map[string]int   // the place of each column that counts, by its heading
	rows     map[*Entry][]int // the rows of each student; there is usually one
	restored []string         // the cells that the file lacked and the history supplied, in words
	notices  []string         // what has happened to the file, for the instructor
}

// A cell is a cell of the sheet that is filled in.
type cell struct {
	text        string
	row, column int
	number      float64
}

// parseSheet reads the text of marks.csv, which is empty if there is no such file.
func parseSheet(text string) (*sheet.Sheet, error) {
	if strings.TrimSpace(text) == "" {
		return &sheet.Sheet{Separator: ','}, nil
	}

	s, err := sheet.Parse(text, func(s *sheet.Sheet) bool { return s.Column(studentColumn) >= 0 })
	if errors.Is(err, sheet.ErrNoHeader) {
		err = errors.New("it has no column called student")
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", MarksName, err)
	}
	return s, nil
}

// read gives each entry its cells and its partner. It brings the sheet and the history
// up to date with each other, and adds the rows and the columns that the sheet lacks.
func (m *Marks) read(class *Class, c *course.Course) error {
	class.Columns = nil
	for _, l := range c.Manual() {
		class.Columns = append(class.Columns, l.Manual)
	}
	class.Columns = append(class.Columns, adjustColumn, lateColumn, partnerColumn, commentColumn, overrideColumn)

	if err := m.checkWidths(); err != nil {
		return err
	}
	saved := savedSheet{width: len(m.sheet.Header), height: len(m.sheet.Rows)}
	m.findColumns(class)
	if err := m.readRows(class, c); err != nil {
		return err
	}
	m.addRows(class)

	if err := m.merge(class, saved); err != nil {
		return err
	}
	if m.Restored() {
		if err := m.readRows(class, c); err != nil {
			return err
		}
	}
	return m.readPartners(class)
}

// checkWidths refuses a row with more cells than there are headings. Even if the extra cells
// are empty, a bare separator, as in 8,5, has pushed the row's marks into the wrong columns.
func (m *Marks) checkWidths() error {
	width := len(m.sheet.Header)
	for i, row := range m.sheet.Rows {
		if len(row) > width && strings.TrimSpace(strings.Join(row, "")) != "" {
			return fmt.Errorf("%s, row %d has %d cells under %s: put quotation marks around any cell with %q in it",
				MarksName, m.sheet.RowNumber(i), len(row), prose.Count(width, "heading"), m.sheet.Separator)
		}
	}
	return nil
}

// findColumns finds or adds the columns that count, and remarks on any other that is filled in.
func (m *Marks) findColumns(class *Class) {
	m.columns = map[string]int{}
	counts := map[int]bool{}
	headings := slices.Concat([]string{studentColumn, nameColumn}, class.Columns, []string{revisionColumn})
	for _, heading := range headings {
		m.columns[heading] = m.sheet.Column(heading)
		if heading != overrideColumn {
			m.column(heading)
		}
		counts[m.columns[heading]] = true
	}

	for column := range m.sheet.Header {
		isFilledIn := func(row []string) bool { return sheet.Cell(row, column) != "" }
		if !counts[column] && slices.ContainsFunc(m.sheet.Rows, isFilledIn) {
			class.notef("The column %.40q of %s does not count: "+
				"no manual line of the rubric has that title, or the column is there twice.",
				sheet.Cell(m.sheet.Header, column), MarksName)
		}
	}
}

// column returns the place of a column that counts. It adds the column if the sheet lacks it.
func (m *Marks) column(heading string) int {
	if m.columns[heading] < 0 {
		m.columns[heading] = len(m.sheet.Header)
		m.sheet.Header = append(m.sheet.Header, sheet.AsText(heading))
		m.changed = true
	}
	return m.columns[heading]
}

// addRows adds a row for each student who has none.
func (m *Marks) addRows(class *Class) {
	for _, e := range class.Entries {
		if m.rows[e] != nil {
			continue
		}
		m.rows[e] = []int{len(m.sheet.Rows)}
		m.sheet.Rows = append(m.sheet.Rows, nil)
		m.put(e, studentColumn, string(e.ID))
		m.put(e, nameColumn, e.Name)
	}
}

// put writes a cell in the student's first row, and empties that cell in their other rows.
func (m *Marks) put(e *Entry, heading, text string) {
	if _, err := sheet.Number(text); err != nil {
		text = sheet.AsText(text)
	}
	for _, row := range m.rows[e] {
		m.putInRow(row, heading, text)
		text = ""
	}
}

func (m *Marks) putInRow(row int, heading, text string) {
	m.sheet.Rows[row] = sheet.With(m.sheet.Rows[row], m.column(heading), text)
	m.changed = true
}

// refuse returns an error that names a cell as a spreadsheet shows it.
func (m *Marks) refuse(row, column int, format string, args ...any) error {
	return fmt.Errorf("%s, row %d, column %s: %s", MarksName, m.sheet.RowNumber(row),
		prose.SafeName(sheet.Cell(m.sheet.Header, column)), fmt.Sprintf(format, args...))
}

// Typed returns what the student's own row has in a column.
func (e *Entry) Typed(heading string) string { return e.cells[heading].text }

// BlankColumns returns the columns that have to be filled in before the student has a score.
func (e *Entry) BlankColumns(c *course.Course) (columns []string) {
	switch e.Row.Status {
	case course.Graded:
		return nil
	case course.Missing:
		return []string{partnerColumn}
	}

	for _, l := range c.Manual() {
		isOpen := func(r course.LineResult) bool { return r.Check == l.Manual && r.Points == nil }
		if _, typed := e.mark(l.Manual); !typed && slices.ContainsFunc(e.Row.Rubric, isOpen) {
			columns = append(columns, l.Manual)
		}
	}

	if e.Row.Status == course.Review {
		return append(columns, overrideColumn)
	}
	if e.Row.Late && e.Row.LateDays == 0 && c.LatePerDay > 0 {
		columns = append(columns, lateColumn)
	}
	return columns
}

// Notices returns what the instructor should know of what has happened to the file.
func (m *Marks) Notices() []string { return m.notices }

// noticef adds a notice, which is also one of the class's notes.
func (m *Marks) noticef(class *Class, format string, args ...any) {
	notice := fmt.Sprintf(format, args...)
	if !slices.Contains(m.notices, notice) {
		m.notices = append(m.notices, notice)
	}
	class.Note(notice)
}

// Set fills in a cell for the instructor, which settles any conflict over that cell.
// The class has to be scored again afterwards, which checks the text.
func (m *Marks) Set(e *Entry, heading, text string) {
	m.history.add(edit{Student: e.ID, Name: e.Name, Column: heading, Text: text})
	m.put(e, heading, text)
	m.putRevision(e, len(m.history.Edits))
}
