package grading

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/ledger"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/settings"
)

// A desk is a folder with a download dl, a course file, and the graded folder out.
type desk struct {
	world
	t        *testing.T
	examined atomic.Int64
}

func newDesk(t *testing.T, files map[string]string) *desk {
	d := &desk{world: world{dir: t.TempDir()}, t: t}
	for name, text := range files {
		d.write(t, name, text)
	}
	return d
}

func (d *desk) path(name string) string { return filepath.Join(d.dir, name) }

// run returns each row's name and score, and the notes.
func (d *desk) run(job Job) (scores, notes string, err error) {
	job.Out = d.path("out")
	if !job.Rescore && job.Download == "" {
		job.Download = d.path("dl")
	}
	ifThere := func(name string) string {
		if d.read(name) == "" {
			return ""
		}
		return d.path(name)
	}
	job.Given = settings.Settings{
		CourseFile: ifThere("course.yaml"), Gradebook: ifThere("export.csv"), Roster: ifThere("roster.csv"),
	}.With(job.Given)
	result, err := Grade(d.t.Context(), fakeJob(job, &d.examined))
	if err != nil {
		return "", "", err
	}
	if result.Finish != nil {
		require.NoError(d.t, result.Finish())
	}
	var rows []string
	for _, r := range result.Submissions {
		rows = append(rows, r.Name+" "+r.ScoreText())
	}
	return strings.Join(rows, ", "), strings.Join(result.Notes, "\n"), nil
}

func (d *desk) expect(job Job, want string) (notes string) {
	d.t.Helper()
	scores, notes, err := d.run(job)
	require.NoError(d.t, err)
	assert.Equal(d.t, want, scores)
	return notes
}

var (
	rescore = Job{Rescore: true}
	force   = Job{Force: true}
)

const (
	perfect     = "1 100 false"
	markedByDay = "version: 1\nlate_per_day: 0.1\nrubric: [{check: legal, points: 80}, {manual: Style, points: 20}]\n"
	marksHeader = "student,name,Style,adjust,late_days,partner,comment\n"
)

func markedClass(t *testing.T) *desk {
	d := newDesk(t, map[string]string{
		"course.yaml": markedByDay, "export.csv": "Student,ID,Section,Nim (8)\nLee,11,A,\nNg,12,A,\nOh,13,A,\n",
		"dl/lee_LATE_11_1_MyPlayer.py": perfect, "dl/oh_13_2_MyPlayer.py": "2 50 false",
	})
	d.expect(Job{}, "lee unmarked, oh unmarked, Ng missing")
	return d
}

func TestMarks(t *testing.T) {
	d := markedClass(t)
	assert.Equal(t, "\ufeffstudent,name,Style,adjust,late_days,partner,comment,row_revision\n"+
		"canvas:11,Lee,,,,,,r0\ncanvas:13,Oh,,,,,,r0\ncanvas:12,Ng,,,,,,r0\n",
		strings.ReplaceAll(d.read("out/marks.csv"), "\r", ""))

	d.write(t, "out/marks.csv", marksHeader+"canvas:11,Lee,20\ncanvas:13,Oh,10\ncanvas:12,Ng,,,,lee\n")
	d.expect(rescore, "lee unmarked, oh 50, Ng unmarked") // late, but by how much?

	const typed = "mine;Student;Style;Late days;adjust;partner;comment\nx;11;12,5;2;;;\"Good.\n- Name things.\"\n;Ng;;;-5;canvas:11\n"
	d.write(t, "out/marks.csv", typed)
	notes := d.expect(rescore, "lee 74, oh unmarked, Ng 69")
	assert.Contains(t, notes, `The column "mine" of marks.csv does not count`)
	assert.Contains(t, d.read("out/feedback/Ng.txt"), "Penalty for being 2 days late")
	assert.Contains(t, d.read("out/feedback/lee.txt"), "Good.\n- Name things.")
	assert.Equal(t, "\ufeffmine;Student;Style;Late days;adjust;partner;comment;name;row_revision\n"+
		"x;11;12,5;2;;;\"Good.\n- Name things.\";;r6\n;Ng;;;-5;canvas:11;;;r9\n;canvas:13;;;;;;Oh;r7\n",
		strings.ReplaceAll(d.read("out/marks.csv"), "\r", ""), "rows and columns are added, and no cell changes")
	assert.Contains(t, d.read("out/gradebook.csv"), "Ng,12,A,69.00")
	d.expect(force, "lee 74, oh unmarked, Ng 69")

	require.NoError(t, os.Remove(d.path("export.csv")))
	d.expect(force, "lee 74, oh unmarked, Ng 69") // The folder has a copy of the gradebook.

	d.write(t, "export.csv", "Student,ID,Section,Nim (8)\nLee,11,A,\nOh,13,A,\n")
	assert.Contains(t, d.expect(force, "lee 74, oh unmarked"), "The marks for Ng do not count")
}

func TestABadCellIsRefusedWithItsPlace(t *testing.T) {
	d := markedClass(t)
	grades := d.read("out/grades.csv")
	for rows, want := range map[string]string{
		"canvas:11,Lee,twelve":                  `row 2, column Style: "twelve" is not a clear number`,
		"canvas:11,Lee,21":                      "row 2, column Style: 21 is over the 20 points",
		"canvas:11,Lee,1,,-1":                   "row 2, column late_days: -1 is below 0",
		"canvas:111,Lee,1":                      `row 2, column student: "canvas:111" is not a student`,
		"canvas:11,Oh,1":                        "row 2, column name: the row is for Lee (canvas:11), but has the name of Oh",
		"canvas:11,Lee,1\nlee,,2":               "row 3, column Style: row 2 is for Lee (canvas:11) too",
		"canvas:11,Lee,1,,,,Good, but short":    "row 2 has 8 cells under 7 headings",
		"canvas:11,Lee,8,5,,,,":                 "row 2 has 8 cells under 7 headings",
		"canvas:11,Lee,8,101":                   "row 2, column adjust: 101 is more than the 100 points",
		"canvas:11,Lee,8,-101":                  "row 2, column adjust: -101 is more than the 100 points",
		"canvas:11,Lee,,,,Wu":                   `row 2, column partner: "Wu" is not a student`,
		"canvas:11,Lee,,,,Ng":                   "row 2, column partner: Ng (canvas:12) has no submission to share",
		"canvas:11,Lee,,,,Oh\ncanvas:13,,,,,11": "row 3, column partner: this would make Oh",
	} {
		d.write(t, "out/marks.csv", marksHeader+rows)
		before := d.examined.Load()
		_, _, err := d.run(force)
		require.ErrorContains(t, err, "marks.csv, "+want)
		assert.Equal(t, before, d.examined.Load(), "it is refused before the long step")
		assert.Equal(t, marksHeader+rows, d.read("out/marks.csv"))
		assert.Equal(t, grades, d.read("out/grades.csv"))
	}
}

func TestDaysLateAreCountedFromTheDownloadsTimes(t *testing.T) {
	d := newDesk(t, map[string]string{
		"course.yaml": "version: 1\nlate_per_day: 0.1\nrubric: [{check: legal, points: 100}]\n",
		"dl/HW_a_attempt_2026-11-19-16-00-00_MyPlayer.py": perfect, "dl/HW_b_attempt_2026-11-19-16-01-00_MyPlayer.py": perfect,
		"dl/HW_c_attempt_2026-11-21-15-00-00_MyPlayer.py": perfect,
	})
	assert.Contains(t, d.expect(Job{}, "a 100, b 100, c 100"), "The late penalty has no effect")
	d.write(t, "course.yaml", d.read("course.yaml")+"due: 2026-11-19T16:00:00-05:00\n")
	d.expect(rescore, "a 100, b 90, c 80")
}

func TestScoringAgainSaysWhichResultsItLacks(t *testing.T) {
	d := markedClass(t)
	d.write(t, "course.yaml", strings.Replace(markedByDay, "]", ", {name: Starts, run: ./nim, points: 1}]\nboards: [[9]]", 1))
	_, _, err := d.run(rescore)
	assert.ErrorContains(t, err, "no longer cover Starts, the bot's play")
}

func TestNamesStayText(t *testing.T) {
	d := newDesk(t, map[string]string{"dl/=1+2/MyPlayer.py": perfect, "dl/a;@b/MyPlayer.py": perfect})
	d.expect(Job{}, "=1+2 100, a;@b 100")
	d.write(t, "out/marks.csv", strings.ReplaceAll(d.read("out/marks.csv"), ",,,,", ",-1,,,"))
	d.expect(rescore, "=1+2 99, a;@b 99")
	for _, name := range []string{"out/grades.csv", "out/marks.csv"} {
		assert.NotRegexp(t, `(?m)(^|[,;])[=@]`, d.read(name))
	}
}

func TestARegradeKeepsWhatWasTypedIntoTheResults(t *testing.T) {
	d := newDesk(t, map[string]string{"dl/ann/MyPlayer.py": perfect, "dl/bo/MyPlayer.py": perfect})
	d.expect(Job{}, "ann 100, bo 100")
	const edited = "submission;score;mine\nann;77;a\nbo;66;b\nmailed;88\n"
	d.write(t, "out/grades.csv", edited)
	d.write(t, "out/sources/bo/notes.txt", "mine")
	d.expect(Job{Only: []string{"bo"}}, "ann 100, bo 100")
	assert.Regexp(t, `(?s)\nann,.*,77,.*,a\r\nbo,.*,graded,100,.*,b\r\nmailed,.*,88`, d.read("out/grades.csv"))
	assert.Equal(t, edited, d.read("out/edited/1/grades.csv"))
	assert.Equal(t, "mine", d.read("out/edited/1/sources/bo/notes.txt"))
	assert.Contains(t, d.expect(force, "ann 100, bo 100"), filepath.Join("edited", "2", "grades.csv"))
}

// A file in a folder's place stands for a full disk, or a sheet that is open on Windows.
func TestARunThatFailsAsItWritesGoesOn(t *testing.T) {
	d := newDesk(t, map[string]string{"dl/ann/MyPlayer.py": perfect, "out/feedback": "in the way"})
	_, _, err := d.run(force)
	require.ErrorAs(t, err, new(MachineError))
	require.NoError(t, os.Remove(d.path("out/feedback")))
	d.write(t, "out/.nimarena-1/junk", "of a kill")
	d.expect(Job{}, "ann 100")
	assert.EqualValues(t, 1, d.examined.Load())
	entries, err := os.ReadDir(d.path("out"))
	require.NoError(t, err)
	var names []string
	for _, e := range entries {
		names = append(names, e.Name())
	}
	assert.Equal(t, []string{"feedback", "grades.csv", "marks-history.json", "marks.csv", "run.json", "sources"}, names)
	_, _, err = d.run(Job{})
	assert.ErrorContains(t, err, "is not empty")
}

func TestOneRunHoldsAFolder(t *testing.T) {
	d := markedClass(t)
	held, err := ledger.Open(d.path("out"))
	require.NoError(t, err)
	_, _, err = d.run(rescore)
	require.ErrorContains(t, err, "another run")
	require.NoError(t, held.Close())
}

func sampleDesk(t *testing.T, version string) *desk {
	d := newDesk(t, nil)
	require.NoError(t, os.CopyFS(d.path("out"), os.DirFS(filepath.Join("testdata", version))))
	for _, name := range []string{"course.yaml", "export.csv"} {
		require.NoError(t, os.Rename(d.path("out/"+name), d.path(name)))
	}
	return d
}

// The sample's journal is from another run, and ends in a line that a kill has cut short.
func TestVersion1(t *testing.T) {
	const scores = "leeann_11 85, leeann_12 76.5, ngbo 55, ohcy review, Wu, Di missing"
	d := sampleDesk(t, "v1")
	feedback := d.read("out/feedback/leeann_11.txt")
	d.expect(rescore, scores)
	assert.Equal(t, feedback, d.read("out/feedback/leeann_11.txt"))
	assert.NoDirExists(t, d.path("out/edited/1/feedback"))
	assert.Contains(t, d.read("out/run.json"), `"version":3`)

	d = sampleDesk(t, "v1")
	d.write(t, "dl/12/MyPlayer.py", perfect)
	regraded := strings.Replace(scores, "76.5", "90", 1) // it is still late
	d.expect(Job{Only: []string{"leeann_12"}}, regraded)
	assert.Contains(t, d.read("out/gradebook.csv"), "\"Lee, Ann\",11,A,85.00\n\"Lee, Ann\",12,A,90.00")
}

// The sample has version 1 of the marks, and a regrade.
func TestVersion2(t *testing.T) {
	d := sampleDesk(t, "v2")
	notes := d.expect(rescore, "leeann_11 90, leeann_12 85, ngbo 55, ohcy 85, Wu, Di 90")
	assert.NotRegexp(t, "has changed from|in the last run", notes)
	assert.Contains(t, d.read("out/feedback/leeann_11.txt"), "Well done.")

	d.write(t, "out/run.json", strings.Replace(d.read("out/run.json"), `"version":3`, `"version":4`, 1))
	_, _, err := d.run(rescore)
	assert.ErrorContains(t, err, "has format version 4")
}

// The sample has typed settings, a regrade with its own, and a script's input.
func TestVersion3(t *testing.T) {
	d := sampleDesk(t, "v3")
	require.NoError(t, os.Rename(d.path("out/name.txt"), d.path("name.txt")))

	notes := d.expect(rescore, "leeann 91.42, ngbo 91.42, ohcy 9, Wu, Di missing")
	assert.NotRegexp(t, "has changed from|in the last run", notes)
	assert.Regexp(t, `Input:\s+Ann`, d.read("out/feedback/ohcy.txt"))
	assert.Contains(t, d.read("out/feedback/ngbo.txt"), "nimarena check . --max-take 2 --memory 512MB --repeats 2 --seed 1\n")
}

func FuzzFolder(f *testing.F) {
	for _, version := range []string{"v1", "v2", "v3"} {
		data, err := os.ReadFile(filepath.Join("testdata", version, "run.json"))
		require.NoError(f, err)
		f.Add(string(data), marksHeader+"canvas:11,,,5,1,canvas:12,Hi")
	}
	f.Fuzz(func(t *testing.T, run, marks string) {
		d := newDesk(t, map[string]string{"out/run.json": run, "out/marks.csv": marks})
		if _, _, err := d.run(rescore); err != nil {
			require.Equal(t, run, d.read("out/run.json"))
		}
	})
}

func TestATeamThatIsKnownLaterKeepsItsRegrade(t *testing.T) {
	const team = "dl/Otters_5_assignsubmission_file/MyPlayer.py"
	d := newDesk(t, map[string]string{team: "1 10 false", "dl/Voles_9_assignsubmission_file/MyPlayer.py": "2 20 false"})
	d.expect(Job{}, "Otters 10, Voles 20")
	d.write(t, team, perfect)
	d.expect(Job{Only: []string{"Otters"}}, "Otters 100, Voles 20")
	d.write(t, "export.csv", "Identifier,Full name,Group,Grade\nParticipant 1,Ann,Otters,\nParticipant 2,Bo,Otters,\nParticipant 5,Cy,Voles,\n")
	assert.NotRegexp(t, " had |has changed from", d.expect(rescore, "Ann 100, Bo 100, Cy 20"))
}

func TestOneFolderIsNotTheSubmissionOfTwoNamesakes(t *testing.T) {
	d := newDesk(t, map[string]string{"dl/lee_1_1_MyPlayer.py": perfect, "dl/lee_2_2_MyPlayer.py": perfect})
	d.expect(Job{}, "lee_1 100, lee_2 100")
	require.NoError(t, os.RemoveAll(d.path("dl")))
	d.write(t, "dl/lee/MyPlayer.py", "1 10 false")
	_, _, err := d.run(Job{Only: []string{"1", "2"}})
	require.ErrorContains(t, err, "rename it to the student's id")
	d.expect(Job{Only: []string{"2"}}, "lee_1 100, lee_2 10")
}

func TestAnOverrideReplacesAnAdjust(t *testing.T) {
	d := markedClass(t)
	d.write(t, "out/marks.csv", "student,override,adjust\nlee,90,1\n")
	assert.Contains(t, d.expect(rescore, "lee 90, oh unmarked, Ng missing"), "The adjust for Lee (canvas:11) does not count")
}

func TestWorkThatCameAfterAnOverdueWorksheetIsLate(t *testing.T) {
	d := newDesk(t, map[string]string{
		"course.yaml": "version: 1\nlate_per_day: 0.1\n", "dl/Ann_1_assignsubmission_file/MyPlayer.py": perfect,
		"export.csv": "Identifier,Full name,Status,Grade\nParticipant 1,Ann,No submission - Assignment is overdue by: 2 days,\n",
	})
	d.expect(Job{}, "Ann unmarked")
}

func TestAnOldWorksheetDoesNotPassNewWorkAsOnTime(t *testing.T) {
	const bot = "dl/Ann_1_assignsubmission_file/MyPlayer.py"
	const worksheet = "Identifier,Full name,Status,Grade\nParticipant 1,Ann,Submitted for grading%s,\n"
	for _, again := range []Job{{Only: []string{"Ann"}}, force} {
		d := newDesk(t, map[string]string{
			"course.yaml": "version: 1\nlate_per_day: 0.1\n", bot: "1 50 false", "export.csv": fmt.Sprintf(worksheet, ""),
		})
		d.expect(Job{}, "Ann 50")
		require.NoError(t, os.Remove(d.path("export.csv")))
		d.expect(again, "Ann 50")

		d.write(t, bot, perfect)
		d.expect(again, "Ann unmarked")
		d.expect(again, "Ann unmarked")
		assert.Contains(t, d.read("out/grades.csv"), "newer than the Moodle worksheet")

		d.write(t, "export.csv", fmt.Sprintf(worksheet, " - 3 hours late"))
		d.expect(rescore, "Ann 90")
	}
}

func TestNamingAnOldWorksheetAgainDoesNotMakeItNew(t *testing.T) {
	const bot = "dl/Ann_1_assignsubmission_file/MyPlayer.py"
	for _, again := range []Job{{Only: []string{"Ann"}}, force} {
		d := newDesk(t, map[string]string{
			"course.yaml": "version: 1\nlate_per_day: 0.1\n", bot: "1 50 false",
			"export.csv": "Identifier,Full name,Status,Grade\nParticipant 1,Ann,Submitted for grading,\n",
		})
		d.expect(Job{}, "Ann 50")
		d.expect(again, "Ann 50")

		d.write(t, bot, perfect)
		d.expect(again, "Ann unmarked")
		assert.Contains(t, d.expect(again, "Ann unmarked"), "give it to grade --rescore with --gradebook")
		d.expect(rescore, "Ann 100") // Given with --rescore, the worksheet counts as current.
	}
}

func TestALaterWorksheetDoesNotMakeOldWorkLate(t *testing.T) {
	const sheet = "Identifier,Full name,Status,Grade\nParticipant 1,Ann,Submitted for grading%s,\n" +
		"Participant 2,Bo,Submitted for grading%[1]s,\n"
	const bo = "dl/Bo_2_assignsubmission_file/MyPlayer.py"
	d := newDesk(t, map[string]string{
		"course.yaml": "version: 1\nlate_per_day: 0.1\n", "export.csv": fmt.Sprintf(sheet, ""),
		"dl/Ann_1_assignsubmission_file/MyPlayer.py": perfect, bo: "2 50 false",
	})
	d.expect(Job{}, "Ann 100, Bo 50")
	d.write(t, bo, "3 100 false")
	d.write(t, "export.csv", fmt.Sprintf(sheet, " - 1 day 3 hours late"))
	notes := d.expect(Job{Only: []string{"Bo"}}, "Ann 100, Bo 80")
	assert.Contains(t, notes, "shows Ann (moodle:1) as later than the earlier one did")
	d.expect(rescore, "Ann 100, Bo 80")
	d.expect(force, "Ann 100, Bo 80")
	d.expect(Job{Only: []string{"Ann"}}, "Ann 100, Bo 80")

	d.write(t, "dl/Ann_1_assignsubmission_file/MyPlayer.py", "4 100 false")
	d.write(t, "export.csv", fmt.Sprintf(sheet, " - 1 day 4 hours late"))
	d.expect(force, "Ann 80, Bo 80")

	d.write(t, "export.csv", fmt.Sprintf(sheet, " - 3 hours late"))
	d.expect(rescore, "Ann 90, Bo 90")
}

func TestEachWhoseLatenessIsNotKnownIsNamed(t *testing.T) {
	d := newDesk(t, map[string]string{
		"course.yaml": "version: 1\nlate_per_day: 0.1\ndue: 2026-11-28T23:59:00+01:00\n",
		"dl/1-9 - Ann - 29. Nov 2026 1000/MyPlayer.py": perfect, "dl/2-9 - Bo - 5. Dez 2026 1000/MyPlayer.py": perfect,
	})
	assert.Contains(t, d.expect(Job{}, "Ann 90, Bo 100"), "The late penalty has no effect on Bo, because")
}

func TestTheClassSettlesANameThatCanBeReadInTwoWays(t *testing.T) {
	d := newDesk(t, map[string]string{
		"export.csv": "Student,ID,SIS Login ID,Section,Nim (8)\nJ Smith,1,j_smith,A,\nJ Doe,2,j_doe,A,\nAl Smith,3,smith,A,\n",
		"dl/HW_1_j_smith_attempt_2026-11-19-16-00-00_MyPlayer.py": perfect,
		"dl/HW_1_j_doe_attempt_2026-11-19-16-00-00_MyPlayer.py":   "2 50 false",
	})
	d.expect(Job{}, "j_doe 50, j_smith 100, Al Smith missing")
	require.NoError(t, os.RemoveAll(d.path("dl")))
	d.write(t, "dl/HW_1_j_smith_attempt_2026-11-20-16-00-00_MyPlayer.py", "3 70 false")
	d.expect(Job{Only: []string{"j_smith"}}, "j_doe 50, j_smith 70, Al Smith missing")
}

func TestFeedbackNeverAnswersTheFileOfAClassmate(t *testing.T) {
	d := markedClass(t)
	d.write(t, "course.yaml", "version: 1\n")
	d.write(t, "roster.csv", "submission,student\ncanvas:13,canvas:12\n")
	assert.Contains(t, d.expect(force, "lee 100, Ng 50, Oh missing"), "feedback.zip cannot reach Ng")
	assert.Contains(t, d.read("out/feedback.zip"), "lee_LATE_11_1_feedback.txt")
	assert.NotContains(t, d.read("out/feedback.zip"), "oh_13")
}

func TestMarksMayBeALinkToASharedSheet(t *testing.T) {
	d := markedClass(t)
	d.write(t, "shared.csv", "student,Style\noh,5\n")
	require.NoError(t, os.Remove(d.path("out/marks.csv")))
	_ = os.Symlink(d.path("shared.csv"), d.path("out/marks.csv")) // Wine reports success and makes none
	if d.read("out/marks.csv") == "" {
		t.Skip("links cannot be made here")
	}
	d.expect(rescore, "lee unmarked, oh 45, Ng missing")
	assert.Contains(t, d.read("shared.csv"), "canvas:12")
}

func TestTheCoursesPageReplacesNoOtherFile(t *testing.T) {
	for page, want := range map[string]string{
		"notes.txt":     "is another kind of file",
		"course.yaml":   "is another kind of file",
		"out/marks.csv": "grade writes",
	} {
		d := markedClass(t)
		d.write(t, "notes.txt", "mine")
		d.write(t, "course.yaml", markedByDay+"html: "+page+"\n")
		for _, job := range []Job{rescore, force} {
			_, _, err := d.run(job)
			assert.ErrorContains(t, err, want, page)
		}
	}
}

func TestTheCoursesPageIsNobodysSubmission(t *testing.T) {
	newDesk(t, map[string]string{
		"course.yaml": "version: 1\nhtml: dl/class.html\n", "dl/class.html": "<!doctype html>", "dl/ann/MyPlayer.py": perfect,
	}).expect(Job{}, "ann 100")
}
