package gradebook

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/download"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/sheet"
	"github.com/nimarena/nimarena/internal/prose"
)

var (
	canvasAssignment = regexp.MustCompile(`^(.*?) ?\((\d+)\)$`)
	canvasID         = regexp.MustCompile(`^(\d+)(?:[.,]0+)?$`)
)

// canvas reads Canvas's gradebook export, and writes the file to import.
type canvas struct {
	*Book
	possible     string // the assignment's cell in the row Points Possible
	decimalComma bool   // whether the gradebook writes 7,5 for 7.5
}

// canvasLockedGrades has the grades that must not be replaced, each with the reason.
var canvasLockedGrades = map[string]string{
	"EX":  "the student is excused",
	"N/A": "Canvas has N/A, so it takes no grade for this student",
}

func isCanvas(s *sheet.Sheet) bool {
	return s.Column("Student", "LastName") >= 0 && s.Column("ID") >= 0
}

func (b *Book) readCanvas(options Options) error {
	c := &canvas{Book: b, decimalComma: b.sheet.Separator == ';'}
	b.system = c
	if err := c.chooseAssignment(options); err != nil {
		return err
	}

	maxGrade := 0.0
	group := b.sheet.Column("Group")
	for _, row := range b.sheet.Rows {
		grade := sheet.Cell(row, b.grade)
		c.detectDecimalMark(grade)

		if c.isPointsRow(row) && grade != "" {
			var err error
			if maxGrade, err = parseMaximum(grade); err != nil {
				return fmt.Errorf("the points possible for %s: %w", b.Column(), err)
			}
			c.possible = grade
		}
		if err := c.readStudent(row, group, maxGrade); err != nil {
			return err
		}
	}
	return nil
}

func (c *canvas) name(row []string) string { return c.cell(row, "Student", "LastName") }

func (c *canvas) isPointsRow(row []string) bool {
	return strings.EqualFold(c.name(row), "Points Possible")
}

// readStudent adds the student in a row, if the row has one. Group is the column of groups, or -1.
func (c *canvas) readStudent(row []string, group int, maxGrade float64) error {
	name, idCell := c.name(row), c.cell(row, "ID")
	if idCell == "" {
		if !c.isPointsRow(row) {
			c.noteSkippedRow(name)
		}
		return nil
	}

	id := canvasID.FindStringSubmatch(idCell)
	if id == nil {
		return fmt.Errorf("the ID of %.80q is %.80q, which is not a whole number: "+
			"a spreadsheet may have changed it, so export the gradebook again", name, idCell)
	}
	if name == "Student, Test" || name == "Test Student" {
		return nil // Canvas adds this student itself, for the instructor's preview.
	}
	if firstName := c.cell(row, "FirstName"); firstName != "" {
		name += ", " + firstName
	}

	line, err := c.addLine(row, download.NewStudent(download.Canvas, id[1], name), group)
	if err != nil {
		return err
	}
	line.max = maxGrade
	line.locked = canvasLockedGrades[strings.ToUpper(line.grade)]
	return nil
}

// detectDecimalMark learns from a cell whether the gradebook writes decimals with a point or a comma.
func (c *canvas) detectDecimalMark(cell string) {
	if mark := strings.LastIndexAny(cell, ".,"); mark >= 0 {
		c.decimalComma = cell[mark] == ','
	}
}

func (c *canvas) format(score float64) string {
	text := fmt.Sprintf("%.2f", score)
	if c.decimalComma {
		return strings.Replace(text, ".", ",", 1)
	}
	return text
}

// chooseAssignment finds the column to fill in.
func (c *canvas) chooseAssignment(options Options) error {
	var all, named []int
	var titles []string
	wanted := cmp.Or(options.Column, options.Course)
	for i := range c.sheet.Header {
		m := canvasAssignment.FindStringSubmatch(sheet.Cell(c.sheet.Header, i))
		if m == nil {
			continue
		}
		all = append(all, i)
		titles = append(titles, strconv.Quote(m[0]))
		if slices.ContainsFunc(m, func(part string) bool { return strings.EqualFold(part, wanted) }) {
			named = append(named, i)
		}
	}

	switch {
	case len(named) == 1:
		c.grade = named[0]
	case len(all) == 1 && options.Column == "":
		c.grade = all[0]
	case len(all) == 0:
		return errors.New("it has no assignment: make one in Canvas, and export the gradebook again")
	default:
		return fmt.Errorf("say which assignment to fill in, with --gradebook-column: %s", prose.List(titles, 20))
	}
	return nil
}

// owners also handles a group's submission, for which Canvas gives the group's name and one
// member's ID.
func (c *canvas) owners(sender download.Student) ([]*Line, string) {
	own := c.Line(sender.ID)
	if own == nil {
		return c.team(sender, ""), ""
	}

	team := c.team(sender, own.Group)
	if slices.Contains(team, own) {
		return team, ""
	}

	// A student's own file is named after them, so any other name is probably a group's.
	for part := range strings.FieldsSeq(own.Name) {
		if !strings.Contains(download.Letters(sender.Name), download.Letters(part)) {
			own.sentForGroup = true
			return []*Line{own}, fmt.Sprintf("%s seems to be a group. Canvas names only one member, %s. To credit "+
				"the others, fill in partner in marks.csv, or add a column Group to the gradebook.",
				sender.Name, own.Name)
		}
	}
	return []*Line{own}, ""
}

// upload returns only this assignment and the graded rows, because Canvas posts every cell that it
// is given.
func (c *canvas) upload(filled []*Line) (*sheet.Sheet, []string) {
	// Canvas reads the students' columns by their places.
	headings := []string{"ID", "Section"}
	if c.sheet.Column("SIS Login ID") >= 0 {
		headings = slices.Insert(headings, 1, "SIS Login ID")
	}
	if c.sheet.Column("SIS Login ID") >= 0 && c.sheet.Column("SIS User ID") >= 0 {
		headings = slices.Insert(headings, 1, "SIS User ID")
	}

	out := &sheet.Sheet{Separator: ','}
	if c.decimalComma {
		out.Separator = ';'
	}

	out.Header = slices.Concat([]string{"Student"}, headings, []string{c.uploadHeading()})
	if c.possible != "" {
		out.Rows = append(out.Rows, sheet.With([]string{"    Points Possible"}, len(headings)+1, c.possible))
	}

	for _, l := range filled {
		row := []string{sheet.AsText(l.Name), l.Number}
		for _, heading := range headings[1:] {
			row = append(row, sheet.AsText(c.cell(l.cells, heading)))
		}
		out.Rows = append(out.Rows, append(row, l.cells[c.grade]))
	}

	notes := []string{"Canvas shows each student's feedback under the name of their own file, such as hw.zip: " +
		"tell them to open it as text."}
	if c.UploadColumn() != c.Column() {
		notes = append(notes, fmt.Sprintf("The column %q is called %q in the upload, because Canvas would "+
			"take the full title for one of its totals and skip it. Canvas finds the assignment by its number.",
			c.Column(), c.UploadColumn()))
	}
	return out, notes
}

// canvasTotal matches the words by which Canvas knows its own columns of totals.
var canvasTotal = regexp.MustCompile(`(?i)(Current|Final|Override) (Score|Points|Grade|Status)`)

// uploadHeading returns a heading for the assignment that Canvas does not drop as one of its totals.
// Canvas finds the assignment by the number in brackets, so the title may differ.
func (c *canvas) uploadHeading() string {
	heading := sheet.Cell(c.sheet.Header, c.grade)
	for canvasTotal.MatchString(heading) {
		heading = strings.Join(strings.Fields(canvasTotal.ReplaceAllString(heading, "")), " ")
	}
	if strings.HasPrefix(heading, "(") {
		return "Assignment " + heading
	}
	return heading
}

// feedbackName returns nothing, because Canvas takes feedback in bulk only for a file that was
// handed in there.
func (*canvas) feedbackName(*Line) string { return "" }
