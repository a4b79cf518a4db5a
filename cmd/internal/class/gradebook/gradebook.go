// Package gradebook fills in a sheet from Canvas or Moodle, and names feedback for a bulk upload.
package gradebook

import (
	"archive/zip"
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/nimarena/nimarena/internal/plain"
	"github.com/nimarena/nimarena/internal/textfile"
)

const (
	largestFile = 64 << 20
	// mostTitleLines may stand above the header.
	mostTitleLines = 10
)

// A Book is a gradebook.
type Book struct {
	System string // canvas or moodle

	dialect
	lines        [][]string
	header       []string
	students     []student
	grade        int // the column to fill in
	comment      int // likewise, or -1
	decimalComma bool
	uploads      map[string]string // feedback, by its name in the zip file
}

// A student is one line of a Book.
type student struct {
	line            int
	name, id, group string
	logins          []string // what other systems know them by
	max             float64  // 0 if not known
	locked          string   // why the grade must stay as it is
}

func (s student) shownName() string { return plain.Name(cmp.Or(s.name, s.id)) }

// Read reads a gradebook. Of Canvas's assignments it takes the one called
// column, or else the one called course, or else the only one.
func Read(path, column, course string) (*Book, error) {
	data, err := textfile.ReadFile(path, largestFile)
	if errors.Is(err, textfile.ErrTooLarge) {
		return nil, fmt.Errorf("%s is over %d MB, so it is no gradebook", path, largestFile>>20)
	}
	if err != nil {
		return nil, err
	}
	b, err := Parse(data, column, course)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return b, nil
}

// Parse is Read for a file's contents.
func Parse(data []byte, column, course string) (*Book, error) {
	b := &Book{comment: -1, uploads: map[string]string{}}
	at := 0
	var err error
	b.lines, b.dialect, err = parse(data, func(lines [][]string) bool {
		for at = range lines[:min(len(lines), mostTitleLines)] {
			if isCanvas(lines[at]) || isMoodle(lines[at:]) {
				return true
			}
		}
		return false
	})
	if err != nil {
		return nil, err
	}
	b.header = b.lines[at]
	if isCanvas(b.header) {
		err = b.readCanvas(at, column, course)
	} else {
		err = b.readMoodle(at)
	}
	if err == nil && len(b.students) == 0 {
		err = errors.New("it lists no student")
	}
	return b, err
}

// newStudent reads what both systems have alike.
func (b *Book) newStudent(line int, name, id string) student {
	s := student{line: line, name: name, id: id, group: cell(b.lines[line], find(b.header, "Group"))}
	for _, column := range []string{
		"SIS User ID", "SIS Login ID", "Integration ID", "Email address", "Email", "ID number", "Username",
	} {
		login := cell(b.lines[line], find(b.header, column))
		if login != "" {
			s.logins = append(s.logins, sameLogin(login))
		}
	}
	return s
}

// sameLogin allows for letter case, and for the zeros that a spreadsheet drops.
func sameLogin(login string) string { return strings.TrimLeft(strings.ToLower(login), "0") }

var (
	notLetters   = regexp.MustCompile(`[^\pL\pN]+`)
	commaDecimal = regexp.MustCompile(`^\d+,\d\d?$`)
)

// letters returns a name for comparing. A Mac may store é as a letter and an accent.
func letters(name string) string {
	return notLetters.ReplaceAllString(strings.ToLower(norm.NFC.String(name)), "")
}

// noteDecimals settles the decimal mark by a cell that shows it.
func (b *Book) noteDecimals(text string) {
	if strings.ContainsAny(text, ".,") {
		b.decimalComma = commaDecimal.MatchString(text)
	}
}

// Write writes the gradebook as it was saved.
func (b *Book) Write(w io.Writer) error { return b.write(w, b.lines) }

// WriteFeedback writes a zip file with the feedback for the grades that Fill entered.
func (b *Book) WriteFeedback(w io.Writer) error {
	out := zip.NewWriter(w)
	for _, name := range slices.Sorted(maps.Keys(b.uploads)) {
		f, err := out.Create(name)
		if err == nil {
			_, err = io.WriteString(f, b.uploads[name])
		}
		if err != nil {
			return err
		}
	}
	return out.Close()
}
