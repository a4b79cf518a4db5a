package gradebook

import (
	"archive/zip"
	"bytes"
	"encoding/csv"
	"io"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/nimarena/nimarena/cmd/internal/class/grade"
)

const canvasSheet = `Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7),Nim (8),Current Score
,,,,,,Manual Posting,
"    Points Possible",,,,,5.00,50.00,(read only)
"Lée, Ann",11,0042,ann@u.edu,A,4.00,,80
"Ng, Bo",12,43,bo@u.edu,A,,17.50,
"Oh, Cy",13,44,cy@u.edu,A,,EX,
"Wu, Di",14,45,di@u.edu,A,,,
"Student, Test",99,,x,A,,,
`

const moodleSheet = `Identifier,Full name,Email address,Status,Group,Grade,Maximum grade,Grade can be changed,Last modified (grade),Feedback comments
Participant 5,Ann Lée,ann@u.edu,Submitted,,,100.00,Yes,-,Mine
Participant 6,Bo Ng,bo@u.edu,Submitted,Reds,,100.00,Yes,-,
Participant 7,Cy_Oh,cy@u.edu,Submitted,Reds,,100.00,Yes,-,
Participant 8,Di Wu,di@u.edu,No submission,,,100.00,Yes,-,
`

func row(system, name, id string, score float64) grade.Row {
	r := grade.Row{Name: name, ID: id, Max: 100, Origin: grade.Origin{System: system, Fingerprint: "x"}}
	if score >= 0 {
		r.Score = &score
	}
	if system == "canvas" {
		r.Origin.Upload = name + "_" + id + "_500_feedback.txt"
	}
	return r
}

func fill(t *testing.T, sheet string, rows ...grade.Row) (filled string, uploads, unmatched, missing []string) {
	t.Helper()
	b, err := Parse([]byte(sheet), "", "nim")
	require.NoError(t, err)
	for _, r := range b.Missing(rows) {
		missing = append(missing, r.ID)
	}
	unmatched, _ = b.Fill(rows)
	var out, feedback bytes.Buffer
	require.NoError(t, b.Write(&out))
	require.NoError(t, b.WriteFeedback(&feedback))
	z, err := zip.NewReader(bytes.NewReader(feedback.Bytes()), int64(feedback.Len()))
	require.NoError(t, err)
	for _, f := range z.File {
		uploads = append(uploads, f.Name)
	}
	return out.String(), uploads, unmatched, missing
}

func lines(t *testing.T, sheet string) [][]string {
	all, err := csv.NewReader(strings.NewReader(sheet)).ReadAll()
	require.NoError(t, err)
	return all
}

// importCanvas follows Canvas's rules: the first columns by position, and the assignment by its id.
func importCanvas(t *testing.T, sheet, assignment string) map[string]string {
	all := lines(t, sheet)
	require.Regexp(t, `^Student,ID,((SIS User ID,)?SIS Login ID,)?Section,`, strings.Join(all[0], ","))
	column := slices.IndexFunc(all[0], func(title string) bool { return strings.HasSuffix(title, "("+assignment+")") })
	scores := map[string]string{}
	for _, line := range all[1:] {
		if line[1] != "" && line[column] != "" {
			scores[line[1]] = line[column]
		}
	}
	return scores
}

// importMoodle follows Moodle's rules: three headings spelled exactly, and no grade above the maximum.
func importMoodle(t *testing.T, sheet string) map[string]float64 {
	all := lines(t, sheet)
	require.Subset(t, all[0], []string{"Identifier", "Grade", "Last modified (grade)"})
	grades := map[string]float64{}
	for _, line := range all[1:] {
		if x, err := strconv.ParseFloat(line[slices.Index(all[0], "Grade")], 64); err == nil && x <= 100 {
			grades[strings.TrimPrefix(line[slices.Index(all[0], "Identifier")], "Participant ")] = x
		}
	}
	return grades
}

func canvasRows() []grade.Row {
	return []grade.Row{row("canvas", "léeann", "11", 85), row("canvas", "ngbo", "12", -1), row("canvas", "ohcy", "13", 100), row("canvas", "gone", "77", 1)}
}

func TestCanvas(t *testing.T) {
	filled, uploads, unmatched, missing := fill(t, canvasSheet, canvasRows()...)
	assert.Equal(t, map[string]string{"11": "42.50", "12": "17.50", "13": "EX"}, importCanvas(t, filled, "8"))
	assert.Equal(t, importCanvas(t, canvasSheet, "7"), importCanvas(t, filled, "7"))
	assert.Equal(t, [][]string{{"gone"}, {"14"}}, [][]string{unmatched, missing})
	var users []string
	for _, name := range uploads { // Canvas takes the first two parts that are all digits
		numbers := slices.DeleteFunc(strings.Split(path.Base(name), "_"), func(s string) bool { return strings.Trim(s, "0123456789") != "" })
		users = append(users, numbers[0]+"/"+numbers[1])
	}
	assert.ElementsMatch(t, []string{"11/500", "13/500", "77/500"}, users)

	partner := row("gradescope", "Di", "", 20)
	partner.Email = "DI@u.edu"
	filled, _, unmatched, _ = fill(t, canvasSheet, row("gradescope", "Ann", "42", 20), partner, row("plain", "Ng, Bo", "", 1), row("moodle", "x", "12", 1))
	assert.Equal(t, map[string]string{"11": "10.00", "12": "17.50", "13": "EX", "14": "10.00"}, importCanvas(t, filled, "8"))
	assert.Len(t, unmatched, 2, "neither a name nor another system's number is a match")

	_, err := Parse([]byte(canvasSheet), "", "")
	assert.ErrorContains(t, err, `--gradebook-column: "Quiz (7)", "Nim (8)"`)
}

func TestOnlyAWholeLoginMatches(t *testing.T) {
	const sheet = "Student,ID,SIS User ID,SIS Login ID,Section,Nim (8)\nLee,1,41,ann.lee,A,\nRoe,2,42,ann,A,\n"
	for _, c := range []struct{ system, name, id, want string }{
		{"plain", "ann.lee.py", "", "1"},
		{"plain", "ann.lee", "", "1"},
		{"plain", "ann.tar.gz", "", "2"},
		{"plain", "ann.wu", "", ""},
		{"blackboard", "ann.lee", "ann.lee", "1"},
		{"blackboard", "ann.wu", "ann.wu", ""},
		{"gradescope", "Ann", "77", ""},
		{"brightspace", "Cy Oh", "42", ""},
		{"moodle", "Cy Oh", "42", ""},
	} {
		filled, _, _, _ := fill(t, sheet, row(c.system, c.name, c.id, 50))
		credited := slices.Collect(maps.Keys(importCanvas(t, filled, "8")))
		assert.Equal(t, c.want, strings.Join(credited, " "), c)
	}
}

func TestTeamsWithLikeNames(t *testing.T) {
	const sheet = "Student,ID,Section,Nim (8),Group\nA,1,A,,Lab 1-11\nB,2,A,,lab 1-11\nC,3,A,,Lab 11-1\n"
	filled, _, _, _ := fill(t, sheet, row("canvas", "lab111", "2", 50))
	assert.Equal(t, map[string]string{"1": "50.00", "2": "50.00"}, importCanvas(t, filled, "8"))

	worksheet := strings.Replace(strings.Replace(moodleSheet, "Reds", "C++", 1), "Reds", "C#", 1)
	filled, _, unmatched, _ := fill(t, worksheet, row("moodle", "C#", "1", 50), row("moodle", "C", "2", 1))
	assert.Equal(t, map[string]float64{"7": 50}, importMoodle(t, filled))
	assert.Equal(t, []string{"C"}, unmatched)
}

func TestAGroupWithUncreditedMembersIsPointedOut(t *testing.T) {
	for _, c := range []struct {
		name, group string
		notes       int
	}{{"leeann", "", 0}, {"leeann", "Reds", 0}, {"reds", "Reds", 0}, {"leeandng", "", 1}, {"group3", "3", 1}} {
		b, err := Parse([]byte("Student,ID,Section,Nim (8),Group\nAnn Lee,1,A,,"+c.group), "", "")
		require.NoError(t, err)
		_, notes := b.Fill([]grade.Row{row("canvas", c.name, "1", 50)})
		assert.Len(t, notes, c.notes, c)
	}
}

func TestMoodle(t *testing.T) {
	// The number of each team is also some participant's.
	rows := []grade.Row{row("moodle", "Ann Lée", "5", 110), row("moodle", "Reds", "8", 70), row("moodle", "Blues", "8", 1)}
	filled, uploads, unmatched, missing := fill(t, moodleSheet, rows...)
	assert.Equal(t, map[string]float64{"5": 100, "6": 70, "7": 70}, importMoodle(t, filled))
	assert.Contains(t, filled, ",Mine\n")
	assert.Equal(t, [][]string{{"Blues"}, {"8"}}, [][]string{unmatched, missing})
	require.Len(t, uploads, 3)
	for i, name := range uploads {
		assert.Equal(t, []string{strconv.Itoa(5 + i), "assignsubmission", "file"}, strings.Split(name, "_")[1:4])
	}

	const german = "ID;Vollständiger Name;E-Mail;Status;Bewertung;Bestwertung;Zuletzt geändert\nTeilnehmer/in5;Ann Lée;a@u;;;10,00;-\n"
	filled, _, _, _ = fill(t, german, row("moodle", "Ann Lée", "5", 55))
	assert.Equal(t, strings.Replace(german, ";;10", ";5,50;10", 1), filled)
}

func TestTheDialectIsKept(t *testing.T) {
	must := func(s string, err error) string { require.NoError(t, err); return s }
	semicolons := func(s string) string {
		var b strings.Builder
		w := csv.NewWriter(&b)
		w.Comma = ';'
		require.NoError(t, w.WriteAll(lines(t, s)))
		return regexp.MustCompile(`(\d)\.(\d)`).ReplaceAllString(b.String(), "$1,$2")
	}
	want, _, _, _ := fill(t, canvasSheet, canvasRows()...)
	for name, save := range map[string]func(string) string{
		"mark and CRLF": func(s string) string { return "\ufeff" + strings.ReplaceAll(s, "\n", "\r\n") },
		"CR":            func(s string) string { return strings.ReplaceAll(s, "\n", "\r") },
		"semicolons":    func(s string) string { return "sep=;\n" + semicolons(s) },
		"title":         func(s string) string { return "Grades,,\n" + s },
		"Windows-1252":  func(s string) string { return must(charmap.Windows1252.NewEncoder().String(s)) },
		"UTF-16": func(s string) string {
			return must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(s))
		},
	} {
		got, _, _, _ := fill(t, save(canvasSheet), canvasRows()...)
		assert.Equal(t, save(want), got, name)
	}
}

func TestAccentsMatchHoweverTheyAreStored(t *testing.T) {
	const joined, apart = "Ann L\u00e9e", "Ann Le\u0301e"
	for inSheet, inDownload := range map[string]string{joined: apart, apart: joined} {
		filled, _, _, _ := fill(t, strings.Replace(moodleSheet, joined, inSheet, 1), row("moodle", inDownload, "5", 55))
		assert.Equal(t, map[string]float64{"5": 55}, importMoodle(t, filled))
		assert.Contains(t, filled, inSheet)
	}
}

func TestATranslatedWorksheetThatLostItsDecimals(t *testing.T) {
	const german = "ID;Name;E-Mail;Status;Bewertung;Bestwertung;Geändert;Kommentar\nTeilnehmer/in5;Ann;a@u;Offen;;10;-;7\n"
	filled, _, _, _ := fill(t, german, row("moodle", "Ann", "5", 55))
	assert.Equal(t, strings.Replace(german, ";;10", ";5,50;10", 1), filled)
}

func TestAnUnclearMaximumIsRefused(t *testing.T) {
	for _, maximum := range []string{"#REF!", "NaN", "Inf", "-5", "５０", "50 pts", `"1,000"`} {
		_, err := Parse([]byte(strings.Replace(moodleSheet, "100.00", maximum, 1)), "", "nim")
		assert.ErrorContains(t, err, "the maximum grade of Participant 5: ", maximum)
		_, err = Parse([]byte(strings.Replace(canvasSheet, "50.00", maximum, 1)), "", "nim")
		assert.ErrorContains(t, err, "the points possible for Nim (8): ", maximum)
	}
}

func TestAStrayQuoteIsRefusedWithItsLine(t *testing.T) {
	_, err := Parse([]byte("sep=,\n"+strings.Replace(canvasSheet, `"Ng, Bo"`, `"Ng, "Bo"`, 1)), "", "nim")
	assert.ErrorContains(t, err, "line 6 has a quotation mark")
}

func FuzzGradebook(f *testing.F) {
	f.Add(canvasSheet)
	f.Add(moodleSheet)
	f.Fuzz(func(t *testing.T, sheet string) {
		b, err := Parse([]byte(sheet), "", "nim")
		if err != nil {
			return
		}
		rows := append(canvasRows(), row("moodle", "Ann Lée", "5", 1))
		require.LessOrEqual(t, len(b.Missing(rows)), len(b.students))
		b.Fill(rows)
		require.NoError(t, b.Write(io.Discard))
	})
}
