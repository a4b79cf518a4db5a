package gradebook

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"

	"github.com/nimarena/nimarena/internal/textfile"
)

// A dialect is how a sheet was saved. Text in a national encoding is kept as the bytes that it is.
type dialect struct {
	opening   string // a byte order mark, and Excel's line that names the separator
	separator rune
	lineEnd   string
	utf16     *unicode.Endianness
}

var (
	separatorLine = regexp.MustCompile(`^"?sep=(.)"?[\r\n]+`)
	firstLineEnd  = regexp.MustCompile(`\r\n?|\n`)
)

// parse returns the lines of a sheet, split by the separator under which isSheet accepts them.
func parse(data []byte, isSheet func(lines [][]string) bool) ([][]string, dialect, error) {
	if bytes.HasPrefix(data, []byte("PK")) || bytes.HasPrefix(data, []byte("\xd0\xcf")) {
		return nil, dialect{}, errors.New("it is a workbook: save it as CSV")
	}
	var d dialect
	decoded, wasUTF16 := textfile.Open(bytes.NewReader(data))
	if wasUTF16 {
		d.utf16 = new(unicode.LittleEndian)
		if data[0] == 0xfe || data[0] == 0 {
			*d.utf16 = unicode.BigEndian
		}
	}
	data, _ = io.ReadAll(decoded) // reading memory cannot fail
	text := strings.TrimPrefix(string(data), textfile.BOM)
	text = strings.TrimRight(text[len(separatorLine.FindString(text)):], "\x1a")
	d.opening, _, _ = strings.Cut(string(data), text)
	d.lineEnd = firstLineEnd.FindString(text + "\n")
	if d.lineEnd == "\r" {
		text = strings.ReplaceAll(text, "\r", "\n")
	}
	for _, d.separator = range ",;\t" {
		lines, err := d.split(text)
		if isSheet(lines) {
			return lines, d, err
		}
	}
	return nil, d, errors.New("it is neither Canvas's gradebook export, which has the columns Student and ID, " +
		"nor Moodle's grading worksheet, which has Identifier and Grade; download it again, and keep its columns")
}

// split returns the lines of a sheet, or those that come before an error.
func (d dialect) split(text string) (lines [][]string, err error) {
	in := csv.NewReader(strings.NewReader(text))
	in.Comma = d.separator
	in.FieldsPerRecord = -1
	for {
		line, err := in.Read()
		var broken *csv.ParseError
		if errors.As(err, &broken) {
			return lines, fmt.Errorf("line %d has a quotation mark too many or too few: mend it, or download it again",
				broken.StartLine+strings.Count(d.opening, d.lineEnd))
		}
		if err != nil {
			return lines, nil // the end
		}
		lines = append(lines, line)
	}
}

func (d dialect) write(w io.Writer, lines [][]string) error {
	var b strings.Builder
	out := csv.NewWriter(&b)
	out.Comma = d.separator
	out.UseCRLF = d.lineEnd == "\r\n"
	if err := out.WriteAll(lines); err != nil {
		return err
	}
	text := b.String()
	if d.lineEnd == "\r" {
		text = strings.ReplaceAll(text, "\n", "\r")
	}
	if d.utf16 != nil {
		w = unicode.UTF16(*d.utf16, unicode.IgnoreBOM).NewEncoder().Writer(w)
	}
	_, err := io.WriteString(w, d.opening+text)
	return err
}

// cell returns a line's cell for comparing: in UTF-8, and with plain spaces. A column of -1 is empty.
func cell(line []string, column int) string {
	if column < 0 || column >= len(line) {
		return ""
	}
	text := line[column]
	if !utf8.ValidString(text) {
		text = textfile.Source([]byte(text))
	}
	return strings.Join(strings.Fields(norm.NFC.String(text)), " ")
}

// find returns the column that has one of the names, or -1.
func find(header []string, names ...string) int {
	for i := range header {
		if slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(cell(header, i), name) }) {
			return i
		}
	}
	return -1
}

// parseNumber takes the last point or comma for the decimal mark, as Canvas does.
func parseNumber(text string) (float64, bool) {
	mark := strings.LastIndexAny(text, ".,")
	if mark >= 0 {
		text = strings.NewReplacer(".", "", ",", "", " ", "").Replace(text[:mark]) + "." + text[mark+1:]
	}
	x, err := strconv.ParseFloat(text, 64)
	return x, err == nil && x >= 0 && x < 1e9
}

// thousandOrOne matches 1,000 and 1.000, which mean either.
var thousandOrOne = regexp.MustCompile(`^[1-9]\d{0,2}[.,]\d{3}$`)

// parseMaximum reads the points to which scores are scaled, so a doubt about them is an error.
func parseMaximum(text string) (float64, error) {
	points, ok := parseNumber(text)
	if !ok || thousandOrOne.MatchString(text) {
		return 0, fmt.Errorf("%.30q is not a clear number: write it as in 100.00, or download it again", text)
	}
	return points, nil
}
