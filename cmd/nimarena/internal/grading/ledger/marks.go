package ledger

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/course"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/sheet"
	"github.com/nimarena/nimarena/internal/prose"
)

// The columns of marks.csv, besides one for each manual line. The course keeps its lines from these names.
const (
	studentColumn  = "student"
	nameColumn     = "name"
	adjustColumn   = "adjust"
	lateColumn     = "late_days"
	partnerColumn  = "partner"
	commentColumn  = "comment"
	overrideColumn = "override" // added when it is first used
)

// Marks are the instructor's own sheet. We add rows and columns to it, and never change a typed cell.
type Marks struct {
	sheet   *sheet.Sheet
	found   []byte // the file, as it was read
	changed bool
	guessed bool // its encoding was
}

// A cell is one that was filled in.
type cell struct {
	text        string
	row, column int
	number      float64
}

// ParseMarks reads the text of marks.csv, which is empty if there is none yet.
func ParseMarks(text string) (*Marks, error) {
	if strings.TrimSpace(text) == "" {
		return &Marks{sheet: &sheet.Sheet{Separator: ','}}, nil
	}
	s, err := sheet.Parse(text, func(s *sheet.Sheet) bool { return s.Column(studentColumn) >= 0 })
	if errors.Is(err, sheet.ErrNoHeader) {
		err = errors.New("it has no column called student")
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", MarksName, err)
	}
	return &Marks{sheet: s}, nil
}

// column returns the place of a column, which it adds if need be.
func (m *Marks) column(heading string) int {
	if m.sheet.Column(heading) < 0 {
		m.sheet.Header = append(m.sheet.Header, sheet.AsText(heading))
		m.changed = true
	}
	return m.sheet.Column(heading)
}

func (m *Marks) refuse(row, column int, format string, args ...any) error {
	return fmt.Errorf("%s, row %d, column %s: %s", MarksName, m.sheet.RowNumber(row),
		prose.SafeName(sheet.Cell(m.sheet.Header, column)), fmt.Sprintf(format, args...))
}

// read gives each entry its cells, and adds the rows and the columns that are lacking.
func (m *Marks) read(class *Class, c *course.Course) error {
	class.Columns = nil
	for _, l := range c.Manual() {
		class.Columns = append(class.Columns, l.Manual)
	}
	class.Columns = append(class.Columns, adjustColumn, lateColumn, partnerColumn, commentColumn, overrideColumn)
	known := append([]string{studentColumn, nameColumn}, class.Columns...)
	width := len(m.sheet.Header)
	for _, heading := range known[:len(known)-1] {
		m.column(heading)
	}
	for _, e := range class.Entries {
		e.cells = map[string]cell{}
		e.Partner = nil
	}
	for i, row := range m.sheet.Rows {
		if strings.TrimSpace(strings.Join(row[min(width, len(row)):], "")) != "" {
			return m.refuse(i, width-1, "more cells follow than there are headings: "+
				"put quotes around a cell with %q in it", m.sheet.Separator)
		}
		if err := m.readRow(class, c, i); err != nil {
			return err
		}
	}
	for column := range m.sheet.Header {
		heading := sheet.Cell(m.sheet.Header, column)
		isTyped := slices.ContainsFunc(m.sheet.Rows, func(row []string) bool { return sheet.Cell(row, column) != "" })
		if isTyped && !slices.ContainsFunc(known, func(name string) bool { return m.sheet.Column(name) == column }) {
			class.notef("The column %.40q of %s does not count: it is no manual line of the rubric, or comes twice.",
				heading, MarksName)
		}
	}
	for _, e := range class.Entries {
		_, hasRow := e.cells[studentColumn]
		if !hasRow {
			e.cells[studentColumn] = cell{row: len(m.sheet.Rows)}
			row := sheet.With(make([]string, len(m.sheet.Header)), m.column(studentColumn), sheet.AsText(string(e.ID)))
			m.sheet.Rows = append(m.sheet.Rows, sheet.With(row, m.column(nameColumn), sheet.AsText(e.Name)))
			m.changed = true
		}
	}
	return m.readPartners(class)
}

func (m *Marks) readRow(class *Class, c *course.Course, i int) error {
	row := m.sheet.Rows[i]
	typed := map[string]cell{}
	for _, heading := range class.Columns {
		column := m.sheet.Column(heading)
		if sheet.Cell(row, column) == "" {
			continue
		}
		own, err := readCell(c, heading, sheet.Typed(row, column))
		if err != nil {
			return m.refuse(i, column, "%v", err)
		}
		own.row = i
		own.column = column
		typed[heading] = own
	}
	e, err := m.whose(class, i, len(typed) > 0)
	if e == nil {
		return err
	}
	e.cells[studentColumn] = cell{row: i}
	for _, heading := range slices.Sorted(maps.Keys(typed)) {
		own := typed[heading]
		other, twice := e.cells[heading]
		if twice && other.text != own.text {
			return m.refuse(i, own.column, "row %d is for %s too, and says otherwise", m.sheet.RowNumber(other.row), e)
		}
		e.cells[heading] = own
	}
	return nil
}

// whose returns the entry that a row is for. Only a row with marks in it has to be for somebody.
func (m *Marks) whose(class *Class, i int, hasMarks bool) (*Entry, error) {
	column := m.column(studentColumn)
	who := sheet.Cell(m.sheet.Rows[i], column)
	found, err := class.Find(who)
	switch {
	case len(found) != 1 && !hasMarks:
		return nil, nil
	case err != nil:
		return nil, m.refuse(i, column, "%v", err)
	case class.gone.Fitting(who) != nil && found == nil:
		class.notef("The marks for %.80s do not count, as that student has no row now.", prose.SafeName(who))
		return nil, nil
	case len(found) != 1:
		return nil, m.refuse(i, column, "%.80q is no student of this class: give an ID from %s", who, GradesName)
	}
	// A name that is somebody else's shows rows that have slipped, or an ID that has come to mean another.
	name := sheet.Cell(m.sheet.Rows[i], m.column(nameColumn))
	if hasMarks && name != found[0].Name {
		named, _ := class.Find(name) // then it shows nothing
		if named != nil && !slices.Contains(named, found[0]) {
			return nil, m.refuse(i, m.column(nameColumn), "the row is for %s, but has the name of %s",
				found[0], named[0])
		}
	}
	return found[0], nil
}

func readCell(c *course.Course, heading, text string) (own cell, err error) {
	own.text = strings.TrimSpace(text)
	if heading == partnerColumn || heading == commentColumn {
		return own, nil
	}
	own.number, err = sheet.Number(sheet.Cell([]string{text}, 0))
	at := slices.IndexFunc(c.Rubric, func(l course.Line) bool { return l.Manual == heading })
	switch {
	case err != nil:
		return own, err
	case own.number < 0 && heading != adjustColumn:
		return own, fmt.Errorf("%s is below 0", own.text)
	case at >= 0 && own.number > c.Rubric[at].Points:
		return own, fmt.Errorf("%s is over the %s points of that line; for extra points there is adjust",
			own.text, course.Points(&c.Rubric[at].Points))
	case heading == lateColumn:
		own.number = math.Ceil(own.number)
	}
	return own, nil
}

func (m *Marks) readPartners(class *Class) error {
	for _, e := range class.Entries {
		own, typed := e.cells[partnerColumn]
		if !typed {
			continue
		}
		found, err := class.Find(own.text)
		switch {
		case err != nil:
			return m.refuse(own.row, own.column, "%v", err)
		case len(found) != 1:
			return m.refuse(own.row, own.column, "%.80q is no student of this class", own.text)
		case found[0].Author() == e:
			return m.refuse(own.row, own.column, "that leads back to %s: leave it empty where the work is", e)
		}
		e.Partner = found[0]
	}
	for _, e := range class.Entries {
		if e.Partner != nil && e.Author().Own() == nil {
			own := e.cells[partnerColumn]
			return m.refuse(own.row, own.column, "%s has no work to share: fill it in for the one who has none",
				e.Author())
		}
	}
	return nil
}

// Typed returns what the student's own row has in a column.
func (e *Entry) Typed(heading string) string { return e.cells[heading].text }

// mark returns the student's own cell, or else their partner's.
func (e *Entry) mark(heading string) (own cell, typed bool) {
	own, typed = e.cells[heading]
	if !typed && e.Partner != nil {
		return e.Partner.mark(heading)
	}
	return own, typed
}

// Set fills in a cell for the instructor. The class has to be scored again, which checks it.
func (m *Marks) Set(e *Entry, heading, text string) {
	own, typed := e.cells[heading]
	if !typed {
		own = e.cells[studentColumn]
	}
	_, notNumber := sheet.Number(text)
	if notNumber != nil {
		text = sheet.AsText(text)
	}
	m.sheet.Rows[own.row] = sheet.With(m.sheet.Rows[own.row], m.column(heading), text)
	m.changed = true
}
