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

	"github.com/nimarena/nimarena/cmd/internal/grade"
	"github.com/nimarena/nimarena/cmd/internal/outfile"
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

// extension is that of a source or an archive. After any other dot a login goes on, as in ann.lee.
var extension = regexp.MustCompile(`(?i)\.(py|ipynb|java|[cm]?js|go|c|cpp|cs|rb|rs|zip|tar|tgz|tar\.gz|rar|7z)$`)

// loginsOf returns what another system may know a row's student by. The
// numbers of Canvas, Moodle and Brightspace mean nothing outside them.
func loginsOf(r grade.Row) []string {
	switch r.Origin.System {
	case "plain":
		return []string{r.Name, extension.ReplaceAllString(r.Name, "")}
	case "gradescope", "blackboard", "github":
		return []string{r.ID, r.Email}
	}
	return nil
}

// owners returns the indexes of the students whom a row belongs to. A name alone is never enough.
func (b *Book) owners(r grade.Row) []int {
	name := strings.TrimSuffix(r.Name, "_"+r.ID)
	all := func(matches func(student) bool) (found []int) {
		for i, s := range b.students {
			if matches(s) {
				found = append(found, i)
			}
		}
		return found
	}
	if r.Origin.System != b.System {
		logins := loginsOf(r)
		found := all(func(s student) bool {
			return slices.ContainsFunc(logins, func(key string) bool {
				return sameLogin(key) != "" && slices.Contains(s.logins, sameLogin(key))
			})
		})
		if len(found) > 1 {
			return nil
		}
		return found
	}
	team := all(func(s student) bool { return letters(s.group) != "" && letters(s.group) == letters(name) })
	if team != nil {
		return b.oneTeam(team, name, r.ID)
	}
	// The number of a Moodle team may happen to be some participant's too, so the name has to fit as well.
	return all(func(s student) bool {
		return s.id == r.ID && (b.System == "canvas" || strings.Contains(letters(name), letters(s.name)))
	})
}

// oneTeam tells apart groups whose names have the same letters, such as Lab 1-11 and Lab 11-1.
func (b *Book) oneTeam(members []int, name, id string) []int {
	groups := map[string][]int{}
	own := strings.ToLower(name) // Moodle keeps the name, and Canvas names one member
	for _, i := range members {
		s := b.students[i]
		group := strings.ToLower(s.group)
		groups[group] = append(groups[group], i)
		if b.System == "canvas" && s.id == id {
			own = group
		}
	}
	if len(groups) == 1 {
		return members
	}
	return groups[own]
}

// Missing returns a row for each student who has none.
func (b *Book) Missing(rows []grade.Row) (missing []grade.Row) {
	has, taken := map[int]bool{}, map[string]bool{}
	for _, r := range rows {
		taken[strings.ToLower(r.Name)] = true
		for _, i := range b.owners(r) {
			has[i] = true
		}
	}
	for i, s := range b.students {
		if !has[i] {
			missing = append(missing, grade.Row{
				Name: plain.Unique(plain.Name(cmp.Or(s.name, s.id)), taken), ID: plain.Name(s.id),
				Status: grade.Missing, Max: rows[0].Max, Origin: grade.Origin{System: b.System},
				Diagnoses: []string{}, Notes: []string{}, Rubric: []grade.Line{},
			})
		}
	}
	return missing
}

// Fill enters the scores of the graded rows, and leaves every other cell as it
// is. It returns the rows that match nobody, and what else the instructor should know.
func (b *Book) Fill(rows []grade.Row) (unmatched, notes []string) {
	claims := map[int][]grade.Row{}
	for _, r := range rows {
		owners := b.owners(r)
		if owners == nil {
			unmatched = append(unmatched, r.Name)
		}
		for _, i := range owners {
			claims[i] = append(claims[i], r)
		}
		notes = append(notes, b.addCanvasUpload(r, owners)...)
	}
	for i, s := range b.students {
		who := plain.Name(cmp.Or(s.name, s.id))
		switch own := claims[i]; {
		case len(own) > 1:
			notes = append(notes, fmt.Sprintf("%s is left as it was: both %s and %s match.", who, own[0].Name,
				own[1].Name))
		case len(own) == 0 || own[0].Score == nil:
		case s.locked != "":
			notes = append(notes, fmt.Sprintf("%s is left as it was: %s.", who, s.locked))
		default:
			notes = append(notes, b.enter(s, own[0])...)
		}
	}
	seen := map[string]bool{}
	return unmatched, slices.DeleteFunc(notes, func(note string) bool {
		repeated := seen[note]
		seen[note] = true
		return repeated
	})
}

func (b *Book) enter(s student, r grade.Row) (notes []string) {
	score := *r.Score
	if s.max > 0 && r.Max > 0 && s.max != r.Max {
		score *= s.max / r.Max
		notes = append(notes, fmt.Sprintf("Scores are scaled from the rubric's %s points to the gradebook's %s.",
			grade.Points(&r.Max), grade.Points(&s.max)))
	}
	if b.System == "moodle" && s.max > 0 && score > s.max {
		score = s.max
		notes = append(notes, "Moodle takes no grade above the maximum, so bonus points beyond it are cut off.")
	}
	text := fmt.Sprintf("%.2f", score)
	if b.decimalComma {
		text = strings.Replace(text, ".", ",", 1)
	}
	b.set(s.line, b.grade, text)
	if b.comment >= 0 && cell(b.lines[s.line], b.comment) == "" {
		b.set(s.line, b.comment, "See feedback.txt for how this grade came about.")
	}

	if b.System == "moodle" {
		b.uploads[moodleUpload(s)] = r.Feedback()
	} else if r.Origin.System != "canvas" {
		b.uploads[outfile.Name(r.Name+"_"+s.id, map[string]bool{})+".txt"] = r.Feedback()
		notes = append(notes, "Canvas takes feedback in bulk only for files that were handed in there.")
	}
	return notes
}

// KeepTyped carries over the scores that were typed into an earlier, filled copy of the gradebook,
// where Fill has left a cell empty and the student was not regraded. It names every such difference.
func (b *Book) KeepTyped(path string, regraded []grade.Row) (notes []string) {
	old, err := Read(path, cell(b.header, b.grade), "")
	if err != nil {
		return nil // there is none, or it is another assignment's
	}
	typed := map[string]string{}
	for _, s := range old.students {
		typed[s.id] = cell(old.lines[s.line], old.grade)
	}
	for _, r := range regraded {
		for _, i := range b.owners(r) {
			delete(typed, b.students[i].id)
		}
	}
	for _, s := range b.students {
		who := plain.Name(cmp.Or(s.name, s.id))
		was, now := typed[s.id], cell(b.lines[s.line], b.grade)
		switch {
		case was == "" || sameScore(was, now):
		case now == "":
			b.set(s.line, b.grade, was)
			notes = append(notes, fmt.Sprintf("%s keeps the %s that %s had.", who, plain.Name(was), path))
		default:
			notes = append(notes, fmt.Sprintf("%s had %s in %s, and now has %s. To set a score yourself, add an "+
				"override to the course file.", who, plain.Name(was), path, plain.Name(now)))
		}
	}
	return notes
}

// sameScore allows for the decimals that a spreadsheet drops.
func sameScore(a, b string) bool {
	x, isNumber := parseNumber(a)
	y, isAlso := parseNumber(b)
	return a == b || isNumber && isAlso && x == y
}

func (b *Book) set(line, column int, text string) {
	for len(b.lines[line]) <= column {
		b.lines[line] = append(b.lines[line], "")
	}
	b.lines[line][column] = text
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
