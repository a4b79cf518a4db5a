package grading

import (
	"archive/zip"
	"io/fs"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/ledger"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/sheet"
)

// classToMark has three students, each with 80 automatic points and 20 for Style to come.
func classToMark(t *testing.T) *desk {
	d := newDesk(t, map[string]string{
		"course.yaml": markedByDay, "export.csv": "Student,ID,Section,Nim (8)\nAnn,1,A,\nBo,2,A,\nCy,3,A,\n",
		"dl/ann_1_1_MyPlayer.py": perfect, "dl/bo_2_2_MyPlayer.py": perfect, "dl/cy_3_3_MyPlayer.py": perfect,
	})
	d.expect(Job{}, "ann unmarked, bo unmarked, cy unmarked")
	return d
}

// onPage returns the job with which the marking page saves a cell.
func onPage(name, column, text string) Job {
	return Job{Rescore: true, Edit: func(c *ledger.Class, m *ledger.Marks) error {
		found, err := c.Find(name)
		m.Set(found[0], column, text)
		return err
	}}
}

func (d *desk) markOnPage(name, column, text string) {
	d.t.Helper()
	_, _, err := d.run(onPage(name, column, text))
	require.NoError(d.t, err)
}

// A spreadsheet has marks.csv as it was when it was opened.
type spreadsheet struct {
	*sheet.Sheet
	desk *desk
}

func (d *desk) openMarks() spreadsheet {
	d.t.Helper()
	s, err := sheet.Parse(strings.TrimPrefix(d.read("out/marks.csv"), "\ufeff"), func(*sheet.Sheet) bool { return true })
	require.NoError(d.t, err)
	return spreadsheet{s, d}
}

func (s spreadsheet) row(name string) []string {
	return s.Rows[slices.IndexFunc(s.Rows, func(row []string) bool { return row[s.Column("name")] == name })]
}

func (s spreadsheet) cell(name, column string) string { return s.row(name)[s.Column(column)] }

func (s spreadsheet) save() { s.desk.write(s.desk.t, "out/marks.csv", string(s.Bytes())) }

func (s spreadsheet) typeAndSave(name, column, text string) {
	s.row(name)[s.Column(column)] = text
	s.save()
}

func TestAnOlderCopyChangesOnlyWhatItsAuthorChanged(t *testing.T) {
	d := classToMark(t)
	d.markOnPage("Cy", "Style", "1")
	old := d.openMarks()
	d.markOnPage("Ann", "Style", "12")
	d.markOnPage("Ann", "comment", "- Well named.\nThanks.")
	d.markOnPage("Bo", "override", "70") // the older copy lacks this column
	d.markOnPage("Cy", "Style", "")

	slices.Reverse(old.Rows)
	old.typeAndSave("Ann", "adjust", "2")
	notes := d.expect(rescore, "ann 94, bo 70, cy unmarked")
	assert.Contains(t, notes, "put back these newer marks: Style for Ann, comment for Ann, override for Bo")
	assert.NotContains(t, notes, "two places")
	assert.Contains(t, d.read("out/feedback/ann.txt"), "- Well named.\nThanks.")
	assert.Equal(t, "12", d.openMarks().cell("Ann", "Style"))
	assert.NotContains(t, d.expect(rescore, "ann 94, bo 70, cy unmarked"), "older copy")

	// The spreadsheet is still open, and its author corrects their own mark.
	old.typeAndSave("Ann", "adjust", "3")
	assert.NotContains(t, d.expect(force, "ann 95, bo 70, cy unmarked"), "two places")

	// The page replaces that mark, and another save of the same copy does not bring it back.
	d.markOnPage("Ann", "adjust", "4")
	old.typeAndSave("Cy", "adjust", "1")
	assert.NotContains(t, d.expect(rescore, "ann 96, bo 70, cy unmarked"), "two places")
}

func TestTwoCopiesOfTheSheetAreMerged(t *testing.T) {
	d := classToMark(t)
	first, second := d.openMarks(), d.openMarks()
	first.typeAndSave("Ann", "Style", "5")
	d.expect(rescore, "ann 85, bo unmarked, cy unmarked")
	second.typeAndSave("Bo", "Style", "6")
	d.expect(rescore, "ann 85, bo 86, cy unmarked")

	d.openMarks().typeAndSave("Ann", "Style", "")
	d.expect(rescore, "ann unmarked, bo 86, cy unmarked")
}

func TestARespelledNumberIsNoEdit(t *testing.T) {
	d := classToMark(t)
	d.markOnPage("Ann", "Style", "7,50")
	old := d.openMarks()
	d.markOnPage("Ann", "Style", "9")
	old.typeAndSave("Ann", "Style", "7.5")
	assert.NotContains(t, d.expect(rescore, "ann 89, bo unmarked, cy unmarked"), "two places")
}

func TestAConflictIsShownUntilItIsSettled(t *testing.T) {
	const conflict = `Style for Ann (canvas:1) was changed in two places: to "12", and to "7" in an older copy`
	for name, settle := range map[string]func(*desk){
		"on the page":  func(d *desk) { d.markOnPage("Ann", "Style", "7") },
		"in the sheet": func(d *desk) { d.openMarks().typeAndSave("Ann", "Style", "7") },
	} {
		t.Run(name, func(t *testing.T) {
			d := classToMark(t)
			old := d.openMarks()
			d.markOnPage("Ann", "Style", "12")
			old.typeAndSave("Ann", "Style", "7")
			assert.Contains(t, d.expect(rescore, "ann 92, bo unmarked, cy unmarked"), conflict)
			assert.Contains(t, d.expect(force, "ann 92, bo unmarked, cy unmarked"), conflict)

			settle(d)
			assert.NotContains(t, d.expect(rescore, "ann 87, bo unmarked, cy unmarked"), "two places")
			old.save()
			assert.NotContains(t, d.expect(rescore, "ann 87, bo unmarked, cy unmarked"), "two places")
		})
	}
}

func TestAHandWrittenSheetKeepsTheMarksOfThePage(t *testing.T) {
	d := classToMark(t)
	d.markOnPage("Ann", "Style", "12")
	d.write(t, "out/marks.csv", "student,Style\nbo,5\n")
	d.expect(rescore, "ann 92, bo 85, cy unmarked")
	d.write(t, "out/marks.csv", "student,Style\ncy,6\n")
	d.expect(rescore, "ann 92, bo unmarked, cy 86")
}

func TestMissingMarksAreRestored(t *testing.T) {
	d := classToMark(t)
	d.markOnPage("Ann", "Style", "12")
	d.openMarks().typeAndSave("Bo", "Style", "5")
	const scores = "ann 92, bo 85, cy unmarked"
	d.expect(rescore, scores)
	gradebook := d.read("out/gradebook.csv")

	for _, job := range []Job{rescore, force} {
		require.NoError(t, os.Remove(d.path("out/marks.csv")))
		assert.Contains(t, d.expect(job, scores), "marks.csv was missing")
		assert.Equal(t, "5", d.openMarks().cell("Bo", "Style"))
	}

	cut := d.openMarks()
	cut.Rows = cut.Rows[2:]
	cut.save()
	d.expect(rescore, scores)

	require.NoError(t, os.Remove(d.path("out/marks.csv")))
	require.NoError(t, os.Remove(d.path("out/"+ledger.HistoryName)))
	_, _, err := d.run(rescore)
	require.ErrorContains(t, err, "marks.csv is missing")
	assert.Equal(t, gradebook, d.read("out/gradebook.csv"))
}

func TestARestoredMarkThatIsRefusedCanBeCorrected(t *testing.T) {
	d := classToMark(t)
	old := d.openMarks()
	d.markOnPage("Ann", "partner", "Bo")
	old.typeAndSave("Bo", "partner", "Ann")
	_, _, err := d.run(rescore)
	require.ErrorContains(t, err, "this would make")

	d.openMarks().typeAndSave("Ann", "partner", "")
	d.expect(onPage("Ann", "Style", "1"), "ann 81, bo 81, cy unmarked")
}

func TestASheetThatIsSavedDuringARunIsMergedByTheNext(t *testing.T) {
	d := classToMark(t)
	job, open := onPage("Ann", "Style", "9"), d.openMarks()
	edit := job.Edit
	job.Edit = func(c *ledger.Class, m *ledger.Marks) error {
		open.typeAndSave("Bo", "Style", "5")
		return edit(c, m)
	}
	assert.Contains(t, d.expect(job, "ann 89, bo unmarked, cy unmarked"), "another program has just changed it")
	d.expect(rescore, "ann 89, bo 85, cy unmarked")

	d.write(t, "out/marks.csv", "")
	_, _, err := d.run(rescore)
	assert.ErrorContains(t, err, "marks.csv is empty")
}

func TestMarksKeepTheirPermissions(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("files have no such permissions on Windows")
	}
	d := classToMark(t)
	for _, mode := range []os.FileMode{0o600, 0o666} {
		require.NoError(t, os.Chmod(d.path("out/marks.csv"), mode))
		d.markOnPage("Ann", "comment", mode.String())
		for _, name := range []string{"marks.csv", ledger.HistoryName} {
			info, err := os.Stat(d.path("out/" + name))
			require.NoError(t, err)
			assert.Equal(t, mode, info.Mode(), name)
		}
	}
}

func TestPartnersShareMarksButNoCommentOrOverride(t *testing.T) {
	d := classToMark(t)
	d.markOnPage("Bo", "partner", "Ann")
	d.markOnPage("Ann", "Style", "10")
	d.markOnPage("Ann", "comment", "See me about your absence.")
	d.expect(onPage("Ann", "adjust", "1"), "ann 91, bo 91, cy unmarked")
	assert.NotContains(t, d.read("out/feedback/bo.txt"), "absence")

	notes := d.expect(onPage("Ann", "override", "50"), "ann 50, bo 91, cy unmarked")
	assert.Contains(t, notes, "The override for Ann (canvas:1) does not apply to their partner Bo (canvas:2).")

	d.markOnPage("Ann", "override", "")
	d.write(t, "course.yaml", markedByDay+"overrides: {Ann: {score: 40, reason: was ill}}\n")
	d.expect(rescore, "ann 40, bo 91, cy unmarked")
	assert.NotContains(t, d.read("out/feedback/bo.txt"), "was ill")
}

// In the sample, Wu is the partner of the first Lee, and both have 90.
func TestAStoredFolderKeepsTheOverrideThatPartnersShared(t *testing.T) {
	const scores = "leeann_11 90, leeann_12 85, ngbo 55, ohcy 85, Wu, Di 90"
	d := sampleDesk(t, "v2")
	d.write(t, "out/marks.csv", "student,partner,override,late_days\ncanvas:11,,90\ncanvas:12,,,0\ncanvas:15,canvas:11\n")
	notes := d.expect(rescore, scores)
	assert.Contains(t, notes, "Wu, Di (canvas:15) keeps the score 90")
	assert.NotRegexp(t, "has changed from|in the last run", notes)
	assert.NotContains(t, d.expect(rescore, scores), "keeps the score")
}

// The sample has an older copy of the sheet, and a conflict that is not settled.
func TestVersion2OfTheMarks(t *testing.T) {
	d := classToMark(t)
	for _, name := range []string{"marks.csv", ledger.HistoryName} {
		data, err := os.ReadFile("testdata/marks-v2/" + name)
		require.NoError(t, err)
		d.write(t, "out/"+name, string(data))
	}
	assert.Contains(t, d.expect(rescore, "ann 92, bo 85, cy unmarked"), `to "12", and to "7" in an older copy`)
}

func FuzzMarksHistory(f *testing.F) {
	history, err := os.ReadFile("testdata/marks-v2/" + ledger.HistoryName)
	require.NoError(f, err)
	f.Add(history, "student,Style,row_revision\ncanvas:1,3,r1\n")
	f.Fuzz(func(t *testing.T, history []byte, marks string) {
		d := classToMark(t)
		d.write(t, "out/"+ledger.HistoryName, string(history))
		d.write(t, "out/marks.csv", marks)
		if scores, _, err := d.run(rescore); err == nil {
			d.expect(rescore, scores)
		}
	})
}

// Moodle numbers teams and participants separately, so the team Otters and Cy are both number 5.
func TestMarksDoNotFollowAnIDToAClassmate(t *testing.T) {
	d := newDesk(t, map[string]string{
		"course.yaml": markedByDay,
		"dl/Otters_5_assignsubmission_file/MyPlayer.py": perfect,
		"dl/Voles_9_assignsubmission_file/MyPlayer.py":  perfect,
	})
	d.expect(Job{}, "Otters unmarked, Voles unmarked")
	d.markOnPage("Otters", "comment", "For the otters.")
	d.openMarks().typeAndSave("Otters", "Style", "7")
	d.expect(rescore, "Otters 87, Voles unmarked")

	d.write(t, "export.csv", "Identifier,Full name,Group,Grade\nParticipant 1,Ann,Otters,\nParticipant 5,Cy,Voles,\n")
	_, _, err := d.run(rescore)
	require.ErrorContains(t, err, "the row is for Cy (moodle:5), but has the name of Ann")

	d.openMarks().typeAndSave("Otters", "student", "moodle:1")
	d.expect(rescore, "Ann 87, Cy unmarked")
	assert.NotContains(t, d.read("out/feedback/Cy.txt"), "For the otters.")
}

// feedbackIn returns a text in feedback.zip.
func (d *desk) feedbackIn(name string) string {
	d.t.Helper()
	packed, err := zip.OpenReader(d.path("out/feedback.zip"))
	require.NoError(d.t, err)
	defer packed.Close()

	text, err := fs.ReadFile(packed, name)
	require.NoError(d.t, err)
	return string(text)
}

// Canvas shows the feedback on a group's file to the whole group, though it names only one member.
func TestACanvasGroupIsShownNoMembersCommentOrOverride(t *testing.T) {
	d := newDesk(t, map[string]string{
		"export.csv":                "Student,ID,Section,Nim (8)\nAnn,1,A,\nBo,2,A,\nCy,3,A,\nDi,4,A,\n",
		"dl/otters_1_1_MyPlayer.py": perfect, "dl/cy_3_3_MyPlayer.py": perfect,
	})
	d.expect(Job{}, "cy 100, otters 100, Bo missing, Di missing")
	d.markOnPage("Bo", "partner", "Ann")
	d.markOnPage("Di", "partner", "Cy")
	d.markOnPage("Cy", "comment", "See me.")
	assert.Contains(t, d.feedbackIn("cy_3_3_feedback.txt"), "See me.", "only Cy sees the feedback on Cy's own file")

	notes := d.expect(onPage("Ann", "comment", "See me."), "cy 100, otters 100, Bo 100, Di 100")
	assert.NotContains(t, d.feedbackIn("otters_1_1_feedback.txt"), "See me.")
	assert.Contains(t, notes, "feedback.zip cannot reach Bo, Di, otters.")

	d.markOnPage("Ann", "override", "33")
	assert.NotContains(t, d.feedbackIn("otters_1_1_feedback.txt"), "Score: 33")
}
