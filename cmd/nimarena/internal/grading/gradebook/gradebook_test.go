package gradebook

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/course"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/download"
)

const canvasSheet = `Student,ID,Group,SIS User ID,SIS Login ID,Section,Quiz (7),Nim (8),Current Score
,,,,,,,Manual Posting,
"    Points Possible",,,,,,5.00,50.00,(read only)
"Lée, Ann",11,,0042,ann@u.edu,A,4.00,3,80
"Ng, Bo",12,Lab 1-11,43,bo@u.edu,A,,17.50,
"Oh, Cy",13,lab 1-11,44,cy@u.edu,A,,EX,
"Wu, Di",14,Lab 11-1,45,di@u.edu,A,,N/A,
"Xu, Eve",,,,,A,,,
"Student, Test",99,,,x,A,,,
`

const moodleSheet = `Identifier,Full name,Email address,Status,Group,Grade,Maximum grade,Grade can be changed,Feedback comments
Participant 5,Ann Lée,ann@u.edu,Submitted for grading - 3 days 2 hours late,,,100.000,Yes,Mine
Participant 6,Bo Ng,bo@u.edu,Draft (not submitted),C++,,100.000,Yes,
Participant 7,Cy_Oh,cy@u.edu,Submitted for grading - 1 day late,C#,,100.000,Yes,
Participant 8,Di Wu,di@u.edu,Submitted for grading - 5 mins 3 secs late,C#,,100.000,No,
`

func parse(t *testing.T, text string, senders ...string) *Book {
	b, err := Parse(text, Options{Course: "nim", Senders: senders})
	require.NoError(t, err)
	return b
}

func row(id download.StudentID, score float64, upload string) course.Row {
	r := course.Row{Student: id, Name: string(id), Max: 100, Origin: course.Origin{System: id.System(), Upload: upload}}
	if score >= 0 {
		r.Score = &score
	}
	return r
}

func fill(t *testing.T, b *Book, rows ...course.Row) (grades string, feedback map[string]string, notes string) {
	u, err := b.Fill(rows)
	require.NoError(t, err)
	z, err := zip.NewReader(bytes.NewReader(u.Feedback), int64(len(u.Feedback)))
	require.NoError(t, err)
	feedback = map[string]string{}
	for _, f := range z.File {
		text, err := fs.ReadFile(z, f.Name)
		require.NoError(t, err)
		feedback[f.Name] = string(text)
	}
	return string(u.Grades), feedback, strings.Join(u.Notes, "\n")
}

func TestCanvasGetsOnlyThisAssignmentAndTheGradedRows(t *testing.T) {
	const want = `Student,ID,SIS User ID,SIS Login ID,Section,Nim (8)
"    Points Possible",,,,,50.00
"Lée, Ann",11,0042,ann@u.edu,A,42.50
`
	tabs := strings.ReplaceAll(strings.ReplaceAll(canvasSheet, ",", "\t"), "\t ", ", ")
	for _, text := range []string{canvasSheet, tabs} {
		grades, feedback, notes := fill(t, parse(t, text, "lab111"), row("canvas:11", 85, "a_11_5_feedback.txt"),
			row("canvas:12", -1, "b_12_6_feedback.txt"), row("canvas:13", 1, ""), row("canvas:14", 1, ""),
			row("canvas:anon_X", 1, "anon_X_7_feedback.txt"))
		assert.Equal(t, want, grades)
		assert.Len(t, feedback, 2)
		assert.Contains(t, feedback["a_11_5_feedback.txt"], "Score: 85 of 100")
		for _, note := range []string{"has 3 in the gradebook, and gets 42.5", "excused", "N/A", "their own file", "cannot reach canvas:13"} {
			assert.Contains(t, notes, note)
		}
	}
	_, _, notes := fill(t, parse(t, canvasSheet))
	assert.Contains(t, notes, "feedback.zip is empty")
	assert.Contains(t, notes, `row "Xu, Eve" has no id`)
	assert.Contains(t, notes, `The Group "Lab 11-1" matches no submission`)

	grades, _, _ := fill(t, parse(t, "LastName;FirstName;ID;Nim (8)\nLee;Ann;1;\n"), row("canvas:1", 7.5, ""))
	assert.Equal(t, "Student;ID;Section;Nim (8)\nLee, Ann;1;;7,50\n", grades)

	_, err := Parse(canvasSheet, Options{})
	assert.ErrorContains(t, err, `--gradebook-column: "Quiz (7)", "Nim (8)"`)
}

func TestOwners(t *testing.T) {
	const german = "ID;Name;E-Mail;Status;Gruppe;Bewerter;Bewertung;Bestwertung;Geändert\n" +
		"Teilnehmer/in5;Ann;a@u;Offen;Otter;Bo;;10;-\nTeilnehmer/in6;Bo;b@u;Offen;Otter;Bo;;10;-\n"
	for _, c := range []struct{ sheet, system, name, id, want string }{
		{canvasSheet, "canvas", "léeann", "11", "canvas:11"},
		{canvasSheet, "canvas", "lab111", "13", "canvas:12 canvas:13"},
		{canvasSheet, "canvas", "lab111", "14", "canvas:14"},
		{canvasSheet, "canvas", "leeandng", "11", "canvas:11 (seems to be a group)"},
		{canvasSheet, "moodle", "Ann Lée", "11", "moodle:11"},
		{moodleSheet, "moodle", "Ann Le\u0301e", "5", "moodle:5"},
		{moodleSheet, "moodle", "Participant", "6", "moodle:6"},
		{moodleSheet, "moodle", "Reds-Cy Oh", "7", "moodle:7"},
		{moodleSheet, "moodle", "C#", "5", "moodle:7 moodle:8"},
		{moodleSheet, "moodle", "C", "5", "moodle:5-C"},
		{moodleSheet, "moodle", "Blues", "8", "moodle:8-Blues"},
		{german, "moodle", "Otter", "6", "moodle:5 moodle:6"},
		{german, "moodle", "Bo", "6", "moodle:6"},
	} {
		owners, notes := parse(t, c.sheet, c.name).Owners(download.Sender(c.system, c.name, c.id, ""))
		var got []string
		for _, s := range owners {
			got = append(got, string(s.ID))
		}
		if strings.Contains(strings.Join(notes, ""), "seems to be a group") {
			got = append(got, "(seems to be a group)")
		}
		assert.Equal(t, c.want, strings.Join(got, " "), c.name)
	}
}

func TestMoodle(t *testing.T) {
	b := parse(t, moodleSheet)
	var lateBy []time.Duration
	for _, l := range b.Lines() {
		lateBy = append(lateBy, l.LateBy)
		assert.Equal(t, l.ID == "moodle:6", l.Draft)
	}
	assert.Equal(t, []time.Duration{74 * time.Hour, 0, 24 * time.Hour, 303 * time.Second}, lateBy)

	const team = "C_23_assignsubmission_file_/feedback.txt"
	grades, feedback, notes := fill(t, b, row("moodle:5", 110, ""), row("moodle:7", 70, team), row("moodle:8", 60, team))
	assert.Equal(t, `Identifier,Full name,Email address,Status,Group,Grade,Maximum grade,Grade can be changed,Feedback comments
Participant 5,Ann Lée,ann@u.edu,Submitted for grading - 3 days 2 hours late,,100.00,100.000,Yes,Mine
Participant 7,Cy_Oh,cy@u.edu,Submitted for grading - 1 day late,C#,70.00,100.000,Yes,See feedback.txt for how this grade came about.
`, grades)
	assert.Len(t, feedback, 2)
	assert.Contains(t, feedback["Ann Lée_5_assignsubmission_file_/feedback.txt"], "Score: 110")
	assert.Contains(t, feedback[team], "have different scores")
	assert.NotContains(t, feedback[team], "70")
	assert.Contains(t, notes, "feedback.zip cannot reach")
	assert.Contains(t, notes, "download the worksheet again")

	const german = "ID;Name;E-Mail;Status;Bewertung;Bestwertung;Geändert;Kommentar\nTeilnehmer/in5;Ann;a@u;Offen;;10;-;7\n"
	grades, _, _ = fill(t, parse(t, german), row("moodle:5", 55, ""))
	assert.Equal(t, strings.Replace(german, ";;10", ";5.50;10", 1), grades)
}

func TestMoodleGetsOnlyNewScores(t *testing.T) {
	const worksheet = "Identifier;Full name;Grade;Maximum grade\nParticipant 1;Same;80,00;100,00\n" +
		"Participant 2;Changed;80,00;100,00\nParticipant 3;Unscored;40,00;100,00\nParticipant 4;Changed back;80,00;100,00\n"
	b := parse(t, worksheet)
	b.Line("moodle:4").WasSent = true

	grades, _, _ := fill(t, b, row("moodle:1", 80, ""), row("moodle:2", 7.5, ""), row("moodle:3", -1, ""), row("moodle:4", 80, ""))

	assert.Equal(t, "Identifier;Full name;Grade;Maximum grade\nParticipant 2;Changed;7.50;100,00\n"+
		"Participant 4;Changed back;80.00;100,00\n", grades)
}

func TestCanvasGetsAHeadingThatItKeeps(t *testing.T) {
	for title, want := range map[string]string{
		"Nim Final Score":             "Nim (77)",
		"Current Points of Nim":       "of Nim (77)",
		"Final Grade":                 "Assignment (77)",
		"Final Current Grade Score 2": "2 (77)",
		"Final Project":               "Final Project (77)",
	} {
		grades, _, _ := fill(t, parse(t, "Student,ID,Section,"+title+" (77)\nLee,1,A,\n"))
		assert.Equal(t, "Student,ID,Section,"+want+"\n", grades)
	}
}

func TestAnUnclearMaximumIsRefused(t *testing.T) {
	for _, maximum := range []string{"#REF!", "-5", "50 pts", `"1,000"`} {
		_, err := Parse(strings.Replace(moodleSheet, "100.000", maximum, 1), Options{})
		require.ErrorContains(t, err, "the maximum grade of Participant 5: ", maximum)
		_, err = Parse(strings.Replace(canvasSheet, "50.00", maximum, 1), Options{Course: "nim"})
		assert.ErrorContains(t, err, "the points possible for Nim (8): ", maximum)
	}
}

func FuzzGradebook(f *testing.F) {
	f.Add(canvasSheet)
	f.Add(moodleSheet)
	f.Fuzz(func(t *testing.T, text string) {
		b, err := Parse(text, Options{Course: "nim", Senders: []string{"Reds"}})
		if err != nil {
			return
		}
		owners, _ := b.Owners(download.Sender(b.System(), "Reds", "5", ""))
		require.NotEmpty(t, owners)
		_, err = b.Fill([]course.Row{row(b.Lines()[0].ID, 1, "")})
		require.NoError(t, err)
	})
}

func TestAChangedCanvasHeadingIsExplained(t *testing.T) {
	book := parse(t, "Student,ID,Section,Nim Final Score (77)\nLee,1,A,\n")
	assert.Equal(t, "Nim (77)", book.UploadColumn())
	upload, err := book.Fill(nil)
	require.NoError(t, err)
	assert.Contains(t, strings.Join(upload.Notes, "\n"), `"Nim Final Score (77)" is called "Nim (77)"`)

	upload, err = parse(t, "Student,ID,Section,Nim (77)\nLee,1,A,\n").Fill(nil)
	require.NoError(t, err)
	assert.NotContains(t, strings.Join(upload.Notes, "\n"), "is called")
}

func TestATeamWithOneScoreSeesItDespiteAMembersComment(t *testing.T) {
	const team = "ng_12_1_feedback.txt"
	bo, ann := row("canvas:12", 70, team), row("canvas:11", 70, team)
	bo.Comment = "See me."

	_, feedback, notes := fill(t, parse(t, canvasSheet), bo, ann)

	assert.Contains(t, feedback[team], "Score: 70")
	assert.NotContains(t, feedback[team], "See me.")
	assert.Contains(t, notes, "feedback.zip cannot reach canvas:12.")
}
