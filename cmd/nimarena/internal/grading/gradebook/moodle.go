package gradebook

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/download"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/sheet"
)

var (
	// participant matches an identifier such as "Participant 5", in any language.
	participant = regexp.MustCompile(`^\pL[^\d,;]*(\d+)$`)
	// gradeNumber is Moodle's 50.00, with up to five decimals, or the 50 that a spreadsheet makes of it.
	gradeNumber = regexp.MustCompile(`^\d{1,5}([.,]\d{1,5})?$`)
)

// moodle reads Moodle's grading worksheet, and writes the one to upload.
type moodle struct {
	*Book
	identifier, name int // the columns of those cells; name is -1 under blind marking
}

// isMoodle reports whether a sheet is a grading worksheet. It looks at the rows too, because the
// headings are in the instructor's language.
func isMoodle(s *sheet.Sheet) bool {
	if s.Column("Identifier") >= 0 && s.Column("Grade") >= 0 {
		return true
	}

	const minColumns = 6
	if len(s.Rows) == 0 || sheet.Cell(s.Header, minColumns-1) == "" {
		return false
	}
	isStudent := func(row []string) bool { return participant.MatchString(sheet.Cell(row, 0)) }
	return !isStudent(s.Header) && isStudent(s.Rows[0])
}

func (b *Book) readMoodle(options Options) error {
	s := b.sheet
	if s.Column("Scale") >= 0 {
		return errors.New("the assignment is graded on a scale: set it to points in Moodle, and download it again")
	}

	m := &moodle{Book: b, identifier: max(s.Column("Identifier"), 0), name: s.Column("Full name")}
	b.system = m
	s.Rows = slices.DeleteFunc(s.Rows, func(row []string) bool {
		isStudent := participant.MatchString(sheet.Cell(row, m.identifier))
		if !isStudent {
			b.noteSkippedRow(strings.TrimSpace(strings.Join(row, " ")))
		}
		return !isStudent
	})

	b.grade = s.Column("Grade")
	maxColumn, group := s.Column("Maximum grade"), s.Column("Group")
	if b.grade < 0 {
		// The headings are not in English, so the columns are found by their contents.
		maxColumn = m.maximumColumn()
		b.grade = maxColumn - 1
		if b.grade > 2 { // Blind marking has no name between the identifier and the grade.
			m.name = 1
		}
		group = m.groupColumn(options.Senders)
	}

	if b.grade < 1 {
		return errors.New("nimarena cannot find its column of grades: set Moodle to English, and download it again")
	}

	for _, row := range s.Rows {
		number := participant.FindStringSubmatch(sheet.Cell(row, m.identifier))[1]
		line, err := b.addLine(row, download.NewStudent(download.Moodle, number, sheet.Cell(row, m.name)), group)
		if err != nil {
			return err
		}
		if maxColumn >= 0 {
			line.max, err = parseMaximum(sheet.Cell(row, maxColumn))
		}
		if err != nil {
			return fmt.Errorf("the maximum grade of %.80s: %w", sheet.Cell(row, m.identifier), err)
		}
		m.readAddresses(line)
		m.readStatus(line)
	}
	return nil
}

// maximumColumn returns the last column that has the same number in every row and follows one of grades, or -1.
func (m *moodle) maximumColumn() int {
	for column := len(m.sheet.Header) - 1; column > 0; column-- {
		first := sheet.Cell(m.sheet.Rows[0], column)
		breaksPattern := func(row []string) bool {
			grade := sheet.Cell(row, column-1)
			isGrade := grade == "" || gradeNumber.MatchString(grade)
			return sheet.Cell(row, column) != first || !isGrade
		}
		if gradeNumber.MatchString(first) && !slices.ContainsFunc(m.sheet.Rows, breaksPattern) {
			return column
		}
	}
	return -1
}

// groupColumn returns the first column that has the name of a sender who is no student, or -1.
func (m *moodle) groupColumn(senders []string) int {
	teams := map[string]bool{}
	for _, name := range senders {
		teams[download.Letters(name)] = download.Letters(name) != ""
	}

	for _, row := range m.sheet.Rows {
		delete(teams, download.Letters(sheet.Cell(row, m.name)))
	}

	for column := 2; column < m.grade; column++ {
		namesTeam := func(row []string) bool { return teams[download.Letters(sheet.Cell(row, column))] }
		if slices.ContainsFunc(m.sheet.Rows, namesTeam) {
			return column
		}
	}
	return -1
}

var (
	lateStatus = regexp.MustCompile(`(?i)((?:\d+ \pL+ )+)late\b`)
	timeUnit   = regexp.MustCompile(`(\d+) (\pL)`)
	// unitByLetter has the units of time by their first letter.
	unitByLetter = map[string]time.Duration{
		"y": 365 * 24 * time.Hour, "d": 24 * time.Hour, "h": time.Hour, "m": time.Minute, "s": time.Second,
	}
)

// readAddresses adds a line's email addresses to its logins. Their headings may be in any language.
func (m *moodle) readAddresses(l *Line) {
	for column := range m.grade {
		if column != m.name && strings.Contains(sheet.Cell(l.cells, column), "@") {
			l.Logins = append(l.Logins, sheet.Cell(l.cells, column))
		}
	}
}

// readStatus reads whether a line's grade is locked, and its status, such as
// "Submitted for grading - 3 days 2 hours late".
func (m *moodle) readStatus(l *Line) {
	if strings.EqualFold(m.cell(l.cells, "Grade can be changed"), "No") {
		l.locked = "Moodle has locked the grade"
	}

	status := m.cell(l.cells, "Status")
	l.Draft = strings.HasPrefix(status, "Draft")
	l.Overdue = !l.Draft && strings.Contains(status, "overdue")
	late := lateStatus.FindString(status)
	l.Submitted = late != "" || strings.HasPrefix(status, "Submitted")

	for _, part := range timeUnit.FindAllStringSubmatch(late, -1) {
		count, _ := strconv.Atoi(part[1]) // The pattern matches only digits.
		l.LateBy += time.Duration(count) * unitByLetter[strings.ToLower(part[2])]
	}
}

// owners compares the name as well as the number, because a team's number may also be some
// participant's.
func (m *moodle) owners(sender download.Student) ([]*Line, string) {
	team := m.team(sender, sender.Name)
	own := m.Line(sender.ID)
	if team != nil || own == nil {
		return team, ""
	}

	name := download.Letters(sheet.Cell(own.cells, m.name))
	isBlind := download.Letters(sheet.Cell(own.cells, m.identifier)) == download.Letters(sender.Name)+sender.Number
	hasNothingToCompare := name == "" && own.Group == ""
	hasSameName := name != "" && strings.Contains(download.Letters(sender.Name), name)
	if isBlind || hasNothingToCompare || hasSameName {
		return []*Line{own}, ""
	}
	return nil, ""
}

// format writes a point, which Moodle reads in every language. It reads a comma only in some.
func (*moodle) format(score float64) string { return fmt.Sprintf("%.2f", score) }

// upload returns only the filled rows, because any other row could undo a grade that was entered
// after the download.
func (m *moodle) upload(filled []*Line) (*sheet.Sheet, []string) {
	out := &sheet.Sheet{Header: m.sheet.Header, Separator: m.sheet.Separator}
	comment := m.sheet.Column("Feedback comments")
	for _, l := range filled {
		row := l.cells
		if comment >= 0 && sheet.Cell(row, comment) == "" {
			row = sheet.With(row, comment, "See feedback.txt for how this grade came about.")
		}
		out.Rows = append(out.Rows, row)
	}

	notes := []string{"Moodle skips a grade that has changed since you downloaded the worksheet. Before a second " +
		"upload, download the worksheet again, and give it to grade --rescore with --gradebook."}
	if out.Separator != ',' {
		notes = append(notes, fmt.Sprintf("When you upload the worksheet, choose its separator: %q.", out.Separator))
	}
	return out, notes
}

func (m *moodle) uploadHeading() string { return sheet.Cell(m.sheet.Header, m.grade) }

func (*moodle) feedbackName(l *Line) string { return download.MoodleUpload(l.Name, l.Number) }
