package grading

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/nimarena/nimarena/cmd/internal/outfile"
	"github.com/nimarena/nimarena/cmd/internal/submission"
	"github.com/nimarena/nimarena/internal/textfile"
)

const (
	sheetName   = "grades.csv"
	feedbackDir = "feedback"
	// Excel needs the mark to read UTF-8.
	sheetHeader = textfile.BOM + "submission,builds,legal,beats_random,win_rate,accuracy,diagnoses,note\r\n"
)

// A Book is the output folder: the sheet of grades, and the feedback.
type Book struct {
	dir    string
	sheet  *os.File
	files  []string // of feedback, by submission
	grades []*Grade
}

// CheckUnused refuses an output folder that holds anything.
func CheckUnused(dir string) error {
	entries, _ := os.ReadDir(dir)
	if len(entries) > 0 {
		return fmt.Errorf("%s is not empty: choose another --out, or add --force to replace the grades in it", dir)
	}
	return nil
}

// OpenBook starts the grades of a class, in place of any earlier ones in dir.
func OpenBook(dir string, class []*submission.Submission) (*Book, error) {
	b := &Book{dir: dir, grades: make([]*Grade, len(class))}
	if err := os.MkdirAll(filepath.Join(dir, feedbackDir), 0o777); err != nil {
		return nil, err
	}
	if _, err := os.Stat(filepath.Join(dir, sheetName)); err == nil {
		// Feedback of an earlier run must not pass for this one's.
		old, _ := os.ReadDir(filepath.Join(dir, feedbackDir))
		for _, e := range old {
			if filepath.Ext(e.Name()) == ".txt" {
				if err := os.Remove(filepath.Join(dir, feedbackDir, e.Name())); err != nil {
					return nil, err
				}
			}
		}
	}
	taken := map[string]bool{}
	for _, s := range class {
		b.files = append(b.files, filepath.Join(dir, feedbackDir, outfile.Name(s.Name, taken)+".txt"))
	}
	var err error
	b.sheet, err = os.Create(filepath.Join(dir, sheetName))
	if err != nil {
		return nil, err
	}
	if _, err := b.sheet.WriteString(sheetHeader); err != nil {
		return nil, errors.Join(err, b.sheet.Close())
	}
	return b, nil
}

// Add writes a submission's row and feedback at once.
func (b *Book) Add(index int, g Grade) error {
	b.grades[index] = &g
	return errors.Join(os.WriteFile(b.files[index], []byte(g.Feedback()), 0o666), writeRows(b.sheet, g))
}

// Grades returns those added so far, in the order of the class.
func (b *Book) Grades() (all []Grade) {
	for _, g := range b.grades {
		if g != nil {
			all = append(all, *g)
		}
	}
	return all
}

// Close puts the rows in the order of the class.
func (b *Book) Close() error {
	return errors.Join(b.sheet.Close(), outfile.Write(filepath.Join(b.dir, sheetName), func(w io.Writer) error {
		if _, err := io.WriteString(w, sheetHeader); err != nil {
			return err
		}
		return writeRows(w, b.Grades()...)
	}))
}

func writeRows(w io.Writer, grades ...Grade) error {
	number := func(rate *float64) string {
		if rate == nil {
			return ""
		}
		return strconv.FormatFloat(math.Round(*rate*1e6)/1e6, 'f', -1, 64)
	}
	var rows [][]string
	for _, g := range grades {
		rows = append(rows, []string{
			asText(g.Name), string(g.Builds), string(g.Legal()), string(g.BeatsRandom()), number(g.WinRate()),
			number(g.Accuracy()), g.Diagnoses(), asText(g.Note()),
		})
	}
	out := csv.NewWriter(w)
	out.UseCRLF = true
	return out.WriteAll(rows)
}

// formula matches where one could begin: at the start of a cell, or after a
// semicolon, at which spreadsheets in many countries split a line.
var formula = regexp.MustCompile(`(^|;)([\s\pZ"]*[=+\-@＝＋－＠])`)

func asText(cell string) string { return formula.ReplaceAllString(strings.TrimSpace(cell), "$1'$2") }
