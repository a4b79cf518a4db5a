package tournament

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"unicode"

	"github.com/nimarena/nimarena/internal/disk"
	"github.com/nimarena/nimarena/nim"
)

const maxStartsFileSize = 16 << 20

var (
	// wholeCell matches a whole number as a spreadsheet may write it: 3.0 or 3.00.
	wholeCell = regexp.MustCompile(`(\d)\.0{1,2}($|[^\d.])`)
	// cellError matches a spreadsheet's error, such as #N/A, which would otherwise pass for a comment.
	cellError = regexp.MustCompile(`^[^#]*(#(?:N/A|DIV/0!|[A-Z]+[!?]))"?(?:[,;\t]|$)`)
	unquote   = strings.NewReplacer(`"`, "", "'", "", "“", "", "”", "", disk.BOM, "")
)

// emptyCell finds an empty cell before a number.
var emptyCell = regexp.MustCompile(strings.Join([]string{
	`(^|[,;])[\s\pZ\[({]*[,;].*\d`,    // ",2,3" or "1,,3"
	`\d\pZ*\t\pZ*\t.*\d`,              // two tabs between numbers
	`^\pZ*\t[\s\pZ]*[\d.]+\pZ*(\t|$)`, // a first tab, unless it only indents a line such as "1 2 3"
}, "|"))

// ReadStarts reads a file with one position a line, as editors and
// spreadsheets save it. Piles may be set off by spaces, tabs, commas or
// semicolons, quoted, or in brackets. It passes over # comments, blank lines
// and rows of empty cells. An empty cell before a number is an error.
//
// A line above the first position with at least as many words as numbers is a heading.
// Headings are returned, with their line numbers, so that the caller can say that they were not played.
// Any other bad line is an error that gives its number.
func ReadStarts(r io.Reader) (positions [][]int, headings []string, err error) {
	data, err := io.ReadAll(io.LimitReader(r, maxStartsFileSize+1))
	if err != nil {
		return nil, nil, err
	}
	if len(data) > maxStartsFileSize {
		return nil, nil, fmt.Errorf("it is over %d MB, the most for a file of starts", maxStartsFileSize>>20)
	}

	text, err := disk.DecodeText(data, "")
	if err != nil {
		return nil, nil, err
	}

	for i, line := range strings.Split(disk.PlainLines(text), "\n") {
		if m := cellError.FindStringSubmatch(line); m != nil {
			return nil, nil, fmt.Errorf("line %d: a cell holds the spreadsheet error %s", i+1, m[1])
		}

		line, _, _ = strings.Cut(line, "#")
		cells := unquote.Replace(line)
		line = strings.TrimFunc(cells, isSeparator)
		if line == "" {
			continue
		}

		if len(positions) == 0 && isHeading(line) {
			headings = append(headings, fmt.Sprintf("line %d, %.60q", i+1, line))
			continue
		}

		if emptyCell.MatchString(cells) {
			return nil, nil, fmt.Errorf("line %d: a cell before a number is empty: "+
				"write 0 for an empty pile, or remove the cell", i+1)
		}

		state, err := nim.ParsePiles(wholeCell.ReplaceAllString(line, "$1$2"))
		if err != nil && len(positions) == 0 {
			return nil, nil, fmt.Errorf("line %d: %w; if the line is a heading, put # before it", i+1, err)
		}
		if err != nil {
			return nil, nil, fmt.Errorf("line %d: %w", i+1, err)
		}
		positions = append(positions, state)
	}

	if len(positions) == 0 {
		return nil, nil, errors.New("no positions: write one a line, such as 1 2 3")
	}
	return positions, headings, nil
}

func isSeparator(r rune) bool { return r == ',' || r == ';' || unicode.IsSpace(r) }

// isHeading reports whether a line has at least as many words as numbers. So "Week 3" and
// "pile 1,pile 2" are headings, but "1 2 x" is a position with a typing mistake.
func isHeading(line string) bool {
	fields := strings.FieldsFunc(line, isSeparator)

	words := 0
	for _, field := range fields {
		if strings.ContainsFunc(field, unicode.IsLetter) {
			words++
		}
	}
	return 2*words >= len(fields)
}
