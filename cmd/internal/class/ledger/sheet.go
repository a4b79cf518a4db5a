package ledger

import (
	"encoding/csv"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/nimarena/nimarena/cmd/internal/class/grade"
	"github.com/nimarena/nimarena/internal/textfile"
)

// oldSheet returns the lines of the grades that are there, the header first, or nil.
func (f *Folder) oldSheet() [][]string {
	data, _ := os.ReadFile(filepath.Join(f.Dir, SheetName)) // then there are none
	text := textfile.Source(data)                           // a spreadsheet may have saved it
	in := csv.NewReader(strings.NewReader(text))
	in.FieldsPerRecord = -1
	lines, err := in.ReadAll()
	if err != nil || len(lines) == 0 || lines[0][0] != "submission" {
		return nil
	}
	return lines
}

// Names returns the submissions that have results here, even from a release that stored only the sheet.
func (f *Folder) Names() (names []string) {
	if f.Complete != nil {
		for _, r := range f.Complete.Rows {
			names = append(names, r.Name)
		}
		return names
	}
	for i, line := range f.oldSheet() {
		if i > 0 {
			names = append(names, strings.TrimPrefix(line[0], "'"))
		}
	}
	return names
}

func headerFor(r grade.Row) []string {
	header := strings.Fields("submission builds legal beats_random win_rate accuracy diagnoses note id status " +
		"score max")
	for _, l := range r.Rubric {
		header = append(header, l.Check+"_points")
	}
	return append(header, "answer_accuracy")
}

// hasColumns reports whether a sheet starts with the columns of a header. Others may follow.
func hasColumns(sheet [][]string, header []string) bool {
	return sheet != nil && len(sheet[0]) >= len(header) && slices.Equal(sheet[0][:len(header)], header)
}

// checkSheet refuses a sheet in which one line cannot be replaced, since its edits would be lost.
func (f *Folder) checkSheet() error {
	path := filepath.Join(f.Dir, SheetName)
	_, err := os.Stat(path)
	exists := err == nil && f.Complete != nil && len(f.Complete.Rows) > 0
	if !exists || hasColumns(f.oldSheet(), headerFor(f.Complete.Rows[0])) {
		return nil
	}
	return fmt.Errorf("%s was saved with other columns or separators, so your edits in it would be lost: "+
		"move it away, and it is written anew", path)
}

// addedLines returns the lines of the old sheet that the instructor has added.
func (f *Folder) addedLines(old, written [][]string) [][]string {
	ours := map[string]bool{}
	for _, line := range written {
		ours[line[0]] = true
	}
	for _, name := range f.Complete.Overridden {
		ours[asText(name)] = true
	}
	status := slices.Index(old[0], "status")
	return slices.DeleteFunc(slices.Clone(old[1:]), func(line []string) bool {
		return ours[line[0]] || status < len(line) && line[status] == grade.Missing
	})
}

// writeSheet keeps the other students' lines as they are, edits and all, if only some are regraded.
func (f *Folder) writeSheet(w io.Writer, r Results) error {
	header := headerFor(r.Rows[0])
	old := f.oldSheet()
	keepsOld := r.Only != nil && hasColumns(old, header)
	lines := [][]string{header}
	if keepsOld {
		lines[0] = old[0]
	}
	for _, row := range r.Shown {
		line := lineOf(row, len(header))
		at := slices.IndexFunc(old, func(cells []string) bool { return cells[0] == line[0] })
		if keepsOld && at > 0 && slices.Contains(r.Only, row.Name) {
			line = append(line, old[at][min(len(line), len(old[at])):]...)
		} else if keepsOld && at > 0 {
			line = old[at]
		}
		lines = append(lines, line)
	}
	if keepsOld {
		lines = append(lines, f.addedLines(old, lines)...)
	}
	if _, err := io.WriteString(w, textfile.BOM); err != nil { // Excel needs the mark to read UTF-8
		return err
	}
	out := csv.NewWriter(w)
	out.UseCRLF = true
	return out.WriteAll(lines)
}

func lineOf(r grade.Row, columns int) []string {
	rate := func(rate *float64) string {
		if rate == nil {
			return ""
		}
		return strconv.FormatFloat(math.Round(*rate*1e6)/1e6, 'f', -1, 64)
	}
	line := []string{
		asText(r.Name), string(r.Builds), string(r.Legal), string(r.BeatsRandom), rate(r.WinRate), rate(r.Accuracy),
		strings.Join(r.Diagnoses, " "), asText(r.Note()), asText(r.ID), r.Status,
		grade.Points(r.Score), grade.Points(&r.Max),
	}
	for _, l := range r.Rubric {
		line = append(line, grade.Points(l.Points))
	}
	line = append(line, make([]string, max(columns-1-len(line), 0))...)
	return append(line, rate(r.AnswerAccuracy))
}

// formula matches where one could begin: at the start of a cell, or after a
// semicolon, at which spreadsheets in many countries split a line.
var formula = regexp.MustCompile(`(^|;)([\s\pZ"]*[=+\-@＝＋－＠])`)

func asText(cell string) string { return formula.ReplaceAllString(strings.TrimSpace(cell), "$1'$2") }
