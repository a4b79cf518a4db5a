// Package gradebook reads a course system's list of students, and makes the files to upload.
package gradebook

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/download"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/sheet"
	"github.com/nimarena/nimarena/internal/prose"
)

// A Book is a gradebook.
type Book struct {
	system
	sheet   *sheet.Sheet
	lines   []*Line
	byID    map[download.StudentID]*Line
	byGroup map[string][]*Line // by the letters of the group's name
	columns map[string]int     // the columns that have been looked up, by their headings
	grade   int                // the column to fill in
	notes   []string
}

// A system is what differs between course systems.
type system interface {
	// owners returns the lines of the students whom a sender stands for, and perhaps a note for the
	// instructor. It returns no line if the sender is not known to be any of them.
	owners(sender download.Student) ([]*Line, string)
	// format writes a score as the system reads it.
	format(score float64) string
	// upload returns the sheet to upload, and what to tell the instructor.
	upload(filled []*Line) (*sheet.Sheet, []string)
	// uploadHeading returns the heading of the column of grades in that sheet.
	uploadHeading() string
	// feedbackName returns the name under which a student gets feedback, if their submission gives
	// none.
	feedbackName(*Line) string
}

// A Line is one student of a Book.
type Line struct {
	download.Student
	Submitted bool          // whether the Book knows of a submission, and how late it was
	LateBy    time.Duration // how long after the deadline that submission came
	Overdue   bool          // whether the deadline had passed with nothing handed in
	Draft     bool

	// WasSent says that an earlier upload, made from this same Book, had a score for the student.
	// The course system may then have that score in place of the one in the Book.
	WasSent bool

	cells  []string
	grade  string  // as the gradebook has it
	max    float64 // 0 if not known
	locked string  // why the grade must stay as it is

	// sentForGroup says that the student's submission seems to be that of a group whose members are not known.
	sentForGroup bool
}

// Grade returns the grade that the gradebook has for the student, if that is a number.
func (l *Line) Grade() (float64, bool) {
	grade, err := sheet.Number(l.grade)
	return grade, err == nil
}

// Scale returns the grade for a score, under a rubric with that many points.
func (l *Line) Scale(score, points float64) float64 {
	if l.max > 0 && points > 0 {
		score *= l.max / points
	}
	if l.ID.System() == download.Moodle && l.max > 0 {
		return min(score, l.max) // Moodle takes no grade above the maximum.
	}
	return score
}

// SameGrade reports whether two grades are equal, when written with two decimals.
func SameGrade(a, b float64) bool { return math.Abs(a-b) < 0.0051 }

// Options say how to read a gradebook.
type Options struct {
	Column  string   // the title of the assignment in Canvas
	Course  string   // that title, if there is no Column and Canvas has several assignments
	Senders []string // the names in the download, by which the column of groups is found in any language
}

// Parse reads the text of a gradebook.
func Parse(text string, options Options) (*Book, error) {
	s, err := sheet.Parse(text, func(s *sheet.Sheet) bool { return isCanvas(s) || isMoodle(s) })
	if errors.Is(err, sheet.ErrNoHeader) {
		return nil, errors.New("it is neither Canvas's gradebook export, which has the columns Student and ID, " +
			"nor Moodle's grading worksheet, which has Identifier and Grade; download it again, and keep its columns")
	}
	if err != nil {
		return nil, err
	}

	b := &Book{
		sheet:   s,
		byID:    map[download.StudentID]*Line{},
		byGroup: map[string][]*Line{},
		columns: map[string]int{},
	}

	if isCanvas(s) {
		err = b.readCanvas(options)
	} else {
		err = b.readMoodle(options)
	}

	if err == nil && len(b.lines) == 0 {
		err = errors.New("it lists no student")
	}
	b.noteUnmatchedGroups(options.Senders)
	return b, err
}

// noteUnmatchedGroups adds a note for each group whose name is not in the download.
func (b *Book) noteUnmatchedGroups(senders []string) {
	letters := make([]string, len(senders))
	isSender := map[string]bool{}
	for i, name := range senders {
		letters[i] = download.Letters(name)
		isSender[letters[i]] = true
	}

	all := strings.Join(letters, " ") // Moodle may put a member's name after the group's.

	seen := map[string]bool{}
	for _, l := range b.lines {
		group := download.Letters(l.Group)
		if !seen[l.Group] && !isSender[group] && !strings.Contains(all, group) {
			note := fmt.Sprintf("The Group %q matches no submission in the download.", prose.SafeName(l.Group))
			b.notes = append(b.notes, note)
		}
		seen[l.Group] = true
	}
}

// cell returns a row's cell in the first column that has one of the headings.
func (b *Book) cell(row []string, headings ...string) string {
	key := strings.Join(headings, "\n")
	if _, ok := b.columns[key]; !ok {
		b.columns[key] = b.sheet.Column(headings...)
	}
	return sheet.Cell(row, b.columns[key])
}

// addLine adds a student, and reads the columns that Canvas and Moodle have in common.
func (b *Book) addLine(cells []string, s download.Student, group int) (*Line, error) {
	if b.Line(s.ID) != nil {
		return nil, fmt.Errorf("%s is listed twice", &s)
	}

	s.Name = cmp.Or(s.Name, s.Number)
	s.Group = sheet.Cell(cells, group)
	for _, heading := range []string{
		"SIS User ID", "SIS Login ID", "Integration ID", "Email address", "Email", "ID number", "Username",
	} {
		s.Logins = append(s.Logins, b.cell(cells, heading))
	}

	l := &Line{Student: s, cells: cells, grade: sheet.Cell(cells, b.grade)}
	b.lines = append(b.lines, l)
	b.byID[s.ID] = l
	if group := download.Letters(s.Group); group != "" {
		b.byGroup[group] = append(b.byGroup[group], l)
	}
	return l, nil
}

// noteSkippedRow adds a note about a row that is not a student's, unless the row has no name.
func (b *Book) noteSkippedRow(name string) {
	if name != "" {
		b.notes = append(b.notes, fmt.Sprintf("The gradebook's row %.80q has no id, and is left out.", name))
	}
}

// parseMaximum reads the points to which scores are scaled. An unclear number is an error, because it
// would change every grade.
func parseMaximum(cell string) (float64, error) {
	points, err := sheet.Number(cell)
	if points < 0 {
		err = fmt.Errorf("%s is below zero", cell)
	}
	return points, err
}

// Lines returns the students. A nil Book has none.
func (b *Book) Lines() []*Line {
	if b == nil {
		return nil
	}
	return b.lines
}

// Line returns a student's line, or nil.
func (b *Book) Line(id download.StudentID) *Line {
	if b == nil {
		return nil
	}
	return b.byID[id]
}

// System returns canvas or moodle.
func (b *Book) System() string { return b.lines[0].ID.System() }

// Column returns the heading of the column that is filled in.
func (b *Book) Column() string { return prose.SafeName(sheet.Cell(b.sheet.Header, b.grade)) }

// UploadColumn returns the heading that this column has in the file to upload.
func (b *Book) UploadColumn() string { return prose.SafeName(b.uploadHeading()) }

// Owners returns the students whom a sender in the download stands for. For a team, those are its
// members. It may also return notes for the instructor.
func (b *Book) Owners(sender download.Student) (owners []download.Student, notes []string) {
	if b == nil || sender.ID.System() != b.System() {
		return []download.Student{sender}, nil
	}

	lines, note := b.owners(sender)
	notes = []string{note}
	if len(lines) == 0 {
		if b.Line(sender.ID) != nil {
			sender.ID += download.StudentID("-" + sender.Name) // The number alone belongs to another student.
		}
		return []download.Student{sender}, notes
	}

	isOneStudent := len(lines) == 1 && lines[0].ID == sender.ID && !sender.IsCalled(lines[0].Group)
	if isOneStudent {
		return []download.Student{sender}, notes
	}
	for _, l := range lines {
		owners = append(owners, l.Student)
	}
	return owners, notes
}

// team returns the members of the group that has the sender's name. Two groups may have the same
// letters, as Lab 1-11 and Lab 11-1 do. Then it takes the group whose name is exact.
func (b *Book) team(sender download.Student, exact string) []*Line {
	members := b.byGroup[download.Letters(sender.Name)]
	isOtherGroup := func(l *Line) bool { return !strings.EqualFold(l.Group, members[0].Group) }
	if !slices.ContainsFunc(members, isOtherGroup) {
		return members
	}

	var team []*Line
	for _, l := range members {
		if strings.EqualFold(l.Group, exact) {
			team = append(team, l)
		}
	}
	return team
}
