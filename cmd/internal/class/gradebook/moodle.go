package gradebook

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

var (
	// participant is a translated word and a number.
	participant = regexp.MustCompile(`^\pL[^\d,;]*(\d+)$`)
	// gradeNumber is Moodle's 50.00, or the 50 that a spreadsheet makes of it.
	gradeNumber = regexp.MustCompile(`^\d{1,5}([.,]\d\d?)?$`)
)

// isMoodle goes by the lines too, since the headings are in the teacher's language.
func isMoodle(lines [][]string) bool {
	if find(lines[0], "Identifier") >= 0 && find(lines[0], "Grade") >= 0 {
		return true
	}
	const fewestColumns = 6
	return len(lines) > 1 && len(lines[0]) >= fewestColumns && cell(lines[0], fewestColumns-1) != "" &&
		!participant.MatchString(cell(lines[0], 0)) && participant.MatchString(cell(lines[1], 0))
}

func (b *Book) readMoodle(headerAt int) error {
	b.System = "moodle"
	if find(b.header, "Scale") >= 0 {
		return errors.New("the assignment is graded on a scale: set it to points in Moodle, and download it again")
	}
	identifier := max(find(b.header, "Identifier"), 0)
	var lines []int
	for i := headerAt + 1; i < len(b.lines); i++ {
		if participant.MatchString(cell(b.lines[i], identifier)) {
			lines = append(lines, i)
		}
	}
	b.grade = find(b.header, "Grade")
	b.comment = find(b.header, "Feedback comments")
	name, maximum := find(b.header, "Full name"), find(b.header, "Maximum grade")
	if b.grade < 0 {
		maximum = b.maximumColumn(lines)
		b.grade = maximum - 1
		if b.grade > 2 { // blind marking leaves only the status between the identifier and the grade
			name = 1
		}
	}
	if b.grade < 1 {
		return errors.New("its column of grades cannot be told: download it with Moodle set to English")
	}
	b.decimalComma = b.separator == ';'
	for _, i := range lines {
		line := b.lines[i]
		s := b.newStudent(i, cell(line, name), participant.FindStringSubmatch(cell(line, identifier))[1])
		if maximum >= 0 {
			var err error
			s.max, err = parseMaximum(cell(line, maximum))
			if err != nil {
				return fmt.Errorf("the maximum grade of %s: %w", cell(line, identifier), err)
			}
		}
		b.noteDecimals(cell(line, maximum))
		if strings.EqualFold(cell(line, find(b.header, "Grade can be changed")), "No") {
			s.locked = "Moodle has locked the grade"
		}
		b.students = append(b.students, s)
	}
	return nil
}

// maximumColumn returns the last column that has the same number on every line and follows one of grades, or -1.
func (b *Book) maximumColumn(lines []int) int {
	for column := len(b.header) - 1; column > 0 && len(lines) > 0; column-- {
		first := cell(b.lines[lines[0]], column)
		misfits := func(i int) bool {
			grade := cell(b.lines[i], column-1)
			return cell(b.lines[i], column) != first || grade != "" && !gradeNumber.MatchString(grade)
		}
		if gradeNumber.MatchString(first) && !slices.ContainsFunc(lines, misfits) {
			return column
		}
	}
	return -1
}

// moodleUpload returns a path that every version of Moodle reads. The number has to be its second part.
func moodleUpload(s student) string {
	name := strings.TrimSpace(notLetters.ReplaceAllString(s.name, " "))
	return cmp.Or(name, "Participant") + "_" + s.id + "_assignsubmission_file_/feedback.txt"
}
