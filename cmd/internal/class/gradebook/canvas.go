package gradebook

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/nimarena/nimarena/cmd/internal/class/grade"
	"github.com/nimarena/nimarena/internal/plain"
	"github.com/nimarena/nimarena/internal/prose"
)

var (
	canvasAssignment = regexp.MustCompile(`^(.*?) ?\((\d+)\)$`)
	canvasID         = regexp.MustCompile(`^(\d+)(?:[.,]0+)?$`)
)

func isCanvas(header []string) bool {
	return find(header, "Student", "LastName") >= 0 && find(header, "ID") >= 0
}

func (b *Book) readCanvas(headerAt int, column, course string) error {
	b.System = "canvas"
	b.decimalComma = b.separator == ';'
	if err := b.chooseAssignment(column, course); err != nil {
		return err
	}
	possible := 0.0
	for i := headerAt + 1; i < len(b.lines); i++ {
		line := b.lines[i]
		b.noteDecimals(cell(line, b.grade))
		name := cell(line, find(b.header, "Student", "LastName"))
		if strings.EqualFold(name, "Points Possible") && cell(line, b.grade) != "" {
			var err error
			possible, err = parseMaximum(cell(line, b.grade))
			if err != nil {
				return fmt.Errorf("the points possible for %s: %w", b.Column(), err)
			}
		}
		written := cell(line, find(b.header, "ID"))
		id := canvasID.FindStringSubmatch(written)
		if id == nil && written != "" {
			return fmt.Errorf("the ID of %s is %q, and no whole number: a spreadsheet may have changed it", name,
				written)
		}
		if id == nil || name == "Student, Test" || name == "Test Student" {
			continue
		}
		s := b.newStudent(i, strings.TrimSpace(name+" "+cell(line, find(b.header, "FirstName"))), id[1])
		s.max = possible
		if strings.EqualFold(cell(line, b.grade), "EX") {
			s.locked = "the student is excused"
		}
		b.students = append(b.students, s)
	}
	return nil
}

func (b *Book) chooseAssignment(column, course string) error {
	var all, named []int
	var titles []string
	wanted := cmp.Or(column, course)
	for i := range b.header {
		m := canvasAssignment.FindStringSubmatch(cell(b.header, i))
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
		b.grade = named[0]
	case len(all) == 1 && column == "":
		b.grade = all[0]
	case len(all) == 0:
		return errors.New("it has no assignment: make one in Canvas, and export the gradebook again")
	default:
		return fmt.Errorf("say which assignment to fill in, with --gradebook-column: %s", prose.List(titles, 20))
	}
	return nil
}

// Column returns the heading of the column that is filled in.
func (b *Book) Column() string { return plain.Name(cell(b.header, b.grade)) }

// addCanvasUpload names feedback after one of the student's own files. That
// works without a line in the gradebook, as under anonymous grading.
func (b *Book) addCanvasUpload(r grade.Row, owners []int) (notes []string) {
	if b.System != "canvas" || r.Origin.System != "canvas" || r.Origin.Fingerprint == "" {
		return nil
	}
	if r.Score != nil && r.Origin.Upload != "" {
		b.uploads[r.Origin.Upload] = r.Feedback()
	}
	if len(owners) != 1 {
		return nil
	}
	name, own := letters(strings.TrimSuffix(r.Name, "_"+r.ID)), b.students[owners[0]]
	isAnothers := slices.ContainsFunc(notLetters.Split(strings.ToLower(own.name), -1), func(part string) bool {
		return !strings.Contains(name, part)
	})
	if isAnothers && letters(own.group) != name {
		notes = append(notes, fmt.Sprintf("%s seems to be a group. Canvas names only one member, %s, so the others "+
			"show as missing. To credit them, add a column Group with the group's name.", r.Name, plain.Name(own.name)))
	}
	return notes
}
