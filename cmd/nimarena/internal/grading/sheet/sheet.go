// Package sheet reads and writes CSV files as spreadsheets save them.
package sheet

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/nimarena/nimarena/internal/disk"
)

// maxTitleLines is the number of lines that are searched for the header.
const maxTitleLines = 10

// A Sheet is a table. Its cells are as they were typed.
type Sheet struct {
	Above     [][]string // the lines above the header, such as a title
	Header    []string
	Rows      [][]string
	Separator rune
}

// ErrNoHeader says that a file has no line that could be the header.
var ErrNoHeader = errors.New("it lacks the headings")

// ReadText returns the text of one of the instructor's files. The encoding may be empty.
func ReadText(path, encoding string) (string, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	return Text(path, data, encoding)
}

// Text is ReadText for a file that is read already.
func Text(path string, data []byte, encoding string) (string, error) {
	text, err := disk.DecodeText(data, encoding)
	switch {
	case err == nil:
		return text, nil
	case encoding == "":
		return "", fmt.Errorf("%s: %w (in a spreadsheet, as CSV UTF-8), "+
			"or name its encoding, as in --encoding windows-1252", path, err)
	}
	return "", fmt.Errorf("%s: %w", path, err)
}

// Parse reads a sheet. It tries each of the first lines as the header, with each separator, and
// returns the first sheet that isWanted accepts.
func Parse(text string, isWanted func(*Sheet) bool) (*Sheet, error) {
	text = disk.PlainLines(text)
	const separators = ",;\t"
	linesBy, errBy := map[rune][][]string{}, map[rune]error{}
	for _, separator := range separators {
		linesBy[separator], errBy[separator] = split(text, separator)
	}

	for at := range maxTitleLines {
		for _, separator := range separators {
			lines := linesBy[separator]
			if at >= len(lines) {
				continue
			}
			s := &Sheet{Above: lines[:at], Header: lines[at], Rows: lines[at+1:], Separator: separator}
			if isWanted(s) {
				return s, errBy[separator]
			}
		}
	}
	return nil, ErrNoHeader
}

// split returns the lines of a sheet, or those that come before an error.
func split(text string, separator rune) (lines [][]string, err error) {
	in := csv.NewReader(strings.NewReader(text))
	in.Comma = separator
	in.FieldsPerRecord = -1
	in.TrimLeadingSpace = separator != '\t'

	for {
		line, err := in.Read()
		var broken *csv.ParseError
		if errors.As(err, &broken) {
			return lines, fmt.Errorf("line %d has a quotation mark too many or too few", broken.StartLine)
		}
		if err != nil {
			return lines, nil // This is the end of the text.
		}
		lines = append(lines, line)
	}
}

// RowNumber returns the number that a spreadsheet shows for one of the Rows.
func (s *Sheet) RowNumber(i int) int { return len(s.Above) + 2 + i }

// Column returns the first column that has one of the headings, or -1.
func (s *Sheet) Column(headings ...string) int {
	for i := range s.Header {
		own := Heading(Typed(s.Header, i))
		fits := func(heading string) bool { return Heading(heading) == own }
		if slices.ContainsFunc(headings, fits) {
			return i
		}
	}
	return -1
}

// Heading returns a heading for comparing, so that "Late days" is late_days.
func Heading(text string) string { return strings.ReplaceAll(strings.ToLower(clean(text)), " ", "_") }

// Cell returns a row's cell for comparing, on one line and with plain spaces. A column of -1 is empty.
func Cell(row []string, column int) string { return clean(Typed(row, column)) }

func clean(text string) string { return strings.Join(strings.Fields(norm.NFC.String(text)), " ") }

// Typed returns a row's cell as it was typed, and undoes [AsText].
func Typed(row []string, column int) string {
	if column < 0 || column >= len(row) {
		return ""
	}
	return guardedFormula.ReplaceAllString(row[column], "$1$2")
}

// With returns a copy of a row in which one cell is set.
func With(row []string, column int, text string) []string {
	longer := make([]string, max(len(row), column+1))
	copy(longer, row)
	longer[column] = text
	return longer
}

// Bytes returns the sheet for a spreadsheet: Excel needs a byte order mark to read UTF-8.
func (s *Sheet) Bytes() []byte { return s.encode(disk.BOM, true) }

// PlainBytes returns the sheet for another program to read, with no byte order mark.
func (s *Sheet) PlainBytes() []byte { return s.encode("", false) }

func (s *Sheet) encode(opening string, crlf bool) []byte {
	b := bytes.NewBufferString(opening)
	out := csv.NewWriter(b)
	out.Comma = s.Separator
	out.UseCRLF = crlf
	_ = out.WriteAll(slices.Concat(s.Above, [][]string{s.Header}, s.Rows)) // Writing to memory cannot fail.
	return b.Bytes()
}

// formulaStart matches the start of a formula. A formula can begin a cell, or follow a semicolon,
// at which spreadsheets in many countries split a line. Text that already starts with an apostrophe
// gets another, so that Typed can restore it.
const formulaStart = `('*[\s\pZ"]*[=+\-@＝＋－＠])`

var (
	formula        = regexp.MustCompile(`(^|;)` + formulaStart)
	guardedFormula = regexp.MustCompile(`(^|;)'` + formulaStart)
)

// AsText keeps a spreadsheet from taking a cell for a formula.
func AsText(cell string) string { return formula.ReplaceAllString(strings.TrimSpace(cell), "$1'$2") }

var (
	number        = regexp.MustCompile(`^[+-]?(\d{1,9}|\d{0,9}[.,]\d+|\d{1,3}([., ]\d{3})+[.,]\d\d?)(E[+-]0\d)?$`)
	thousandOrOne = regexp.MustCompile(`^[+-]?[1-9],\d{3}$`)
)

// Number reads a number that has a point or a comma as its decimal mark. It refuses 1,000, which
// could be one or a thousand.
func Number(cell string) (float64, error) {
	text := strings.ReplaceAll(cell, "−", "-")
	if !number.MatchString(text) || thousandOrOne.MatchString(text) {
		return 0, fmt.Errorf("%.30q is not a clear number: write it as in 12 or 12.5", cell)
	}
	mark := strings.LastIndexAny(text, ".,")
	if mark >= 0 {
		text = strings.NewReplacer(".", "", ",", "", " ", "").Replace(text[:mark]) + "." + text[mark+1:]
	}
	return strconv.ParseFloat(text, 64)
}
