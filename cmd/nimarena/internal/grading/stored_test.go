package grading

import (
	"context"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/course"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/submission"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/settings"
	"github.com/nimarena/nimarena/internal/testkit"
)

// runWith grades the desk's download with tools that change may alter.
func (d *desk) runWith(job Job, change func(settings.Settings, *Tools)) *Result {
	job.Out, job.Download = d.path("out"), d.path("dl")
	job = fakeJob(job, &d.examined)
	prepare := job.Prepare
	job.Prepare = func(s settings.Settings, c *course.Course) (*Tools, error) {
		tools, err := prepare(s, c)
		change(s, tools)
		return tools, err
	}

	result, err := Grade(d.t.Context(), job)
	require.NoError(d.t, err)
	require.NoError(d.t, result.Finish())
	return result
}

func TestForceKeepsTheSeedAndTheSettings(t *testing.T) {
	d := newDesk(t, map[string]string{"dl/ann/MyPlayer.py": perfect, "course.yaml": "version: 1\n"})
	var used settings.Settings
	record := func(s settings.Settings, _ *Tools) { used = s }

	first := d.runWith(Job{Given: settings.Settings{CourseFile: d.path("course.yaml"), Repeats: 7, NoSandbox: true}}, record)
	again := d.runWith(Job{Force: true, Given: settings.Settings{Normal: true}}, record)
	assert.Equal(t, first.Seed, again.Seed)
	assert.Equal(t, first.Seed, used.Seed)
	assert.Equal(t, 7, used.Repeats)
	assert.True(t, used.Normal)
	assert.False(t, used.NoSandbox, "code runs unconfined only if this command says so")

	d.write(t, "course.yaml", "version: 1\nseed: 5\n")
	assert.EqualValues(t, 5, d.runWith(force, record).Seed, "a seed that is asked for wins over a drawn one")
	d.runWith(Job{Force: true, Given: settings.Settings{Seed: 9}}, record)
	assert.EqualValues(t, 9, d.runWith(force, record).Seed, "a flag still wins over the course file")
}

func TestAScriptsInputIsStoredOnce(t *testing.T) {
	const input = "a long input"
	d := newDesk(t, map[string]string{
		"dl/ann/MyPlayer.py": perfect, "dl/bo/MyPlayer.py": perfect, "in.txt": input,
		"course.yaml": "version: 1\nrubric: [{name: Plays, run: ./nim, stdin: in.txt, expect: wins, points: 5}]\n",
	})
	d.runWith(Job{Given: settings.Settings{CourseFile: d.path("course.yaml")}}, func(_ settings.Settings, tools *Tools) {
		tools.Examine = func(context.Context, submission.Files) (course.Results, error) {
			return course.Results{Runs: map[string]course.Printed{"Plays": {Input: input, Output: "? ", Typed: []int{2}}}}, nil
		}
	})
	feedback := d.read("out/feedback/bo.txt")
	require.Contains(t, feedback, input)

	d.expect(rescore, "ann 0, bo 0")
	assert.Equal(t, feedback, d.read("out/feedback/bo.txt"))
	assert.Equal(t, 1, strings.Count(d.read("out/run.json"), input))
}

func TestMoodleGetsAScoreThatHasChangedBack(t *testing.T) {
	d := newDesk(t, map[string]string{
		"dl/Ann_1_assignsubmission_file/MyPlayer.py": perfect,
		"export.csv": "Identifier,Full name,Grade\nParticipant 1,Ann,100.00\n",
	})
	d.expect(Job{}, "Ann 100")
	assert.NotContains(t, d.read("out/gradebook.csv"), "Ann")

	d.write(t, "out/marks.csv", "student,adjust\nAnn,-5\n")
	d.expect(rescore, "Ann 95")
	d.write(t, "out/marks.csv", "student,adjust\nAnn,0\n")
	d.expect(rescore, "Ann 100")
	assert.Contains(t, d.read("out/gradebook.csv"), "Ann,100.00")
}

func TestASheetInAnotherEncodingIsLeftAloneUntilThatIsNamed(t *testing.T) {
	d := newDesk(t, map[string]string{"dl/ann/MyPlayer.py": perfect})
	d.expect(Job{}, "ann 100")
	const typed = "student,comment\nann,\xc8\xe2\xe0\xed\n"
	d.write(t, "out/marks.csv", typed)

	_, _, err := d.run(rescore)
	require.ErrorContains(t, err, "marks.csv: line 2 is not UTF-8")
	require.Equal(t, typed, d.read("out/marks.csv"))

	notes := d.expect(Job{Rescore: true, Given: settings.Settings{Encoding: "windows-1251"}}, "ann 100")
	assert.Contains(t, d.read("out/feedback/ann.txt"), "Иван")
	assert.Contains(t, notes, "The file as you saved it is kept")
	assert.Equal(t, typed, d.read("out/edited/1/marks.csv"))
}

func TestCopiesAreNamed(t *testing.T) {
	d := newDesk(t, map[string]string{"export.csv": "Student,ID,Section,Nim (8)\nAnn Lee,1,A,\nBo Ng,2,A,\nCy Oh,3,A,\n"})
	program := perfect + "\n" + strings.Repeat("total = total ^ pile\nif total: count += 2\n", 9)
	d.write(t, "dl/annlee_1_1_MyPlayer.py", program)
	d.write(t, "dl/bong_2_2_MyPlayer.py", strings.ReplaceAll(program, "total", "sum2"))
	d.write(t, "dl/cyoh_3_3_MyPlayer.py", program+"while total: pass\n")

	result := d.runWith(Job{Given: settings.Settings{Gradebook: d.path("export.csv")}}, func(_ settings.Settings, tools *Tools) {
		tools.Examine = func(context.Context, submission.Files) (course.Results, error) {
			return course.Results{Program: course.Program{Bot: "MyPlayer.py"}}, nil
		}
	})
	assert.Contains(t, result.Notes,
		"These have the same program, apart from names, comments and layout: Ann Lee (annlee), Bo Ng (bong).")
}

// BenchmarkRescore scores classes with a gradebook, a roster and marks, in which everybody has one program.
// If scoring is linear, ten times the students take at most about ten times as long.
func BenchmarkRescore(b *testing.B) {
	scoreAgain := func(students int) func() {
		job := largeClass(b, students)
		return func() {
			_, err := Grade(b.Context(), job)
			require.NoError(b, err)
		}
	}

	seconds := testkit.Medians(b, scoreAgain(300), scoreAgain(3000))
	b.ReportMetric(seconds[0], "s/300")
	b.ReportMetric(seconds[1], "s/3000")
	b.ReportMetric(seconds[1]/seconds[0], "ratio")
}

// largeClass grades a class, and returns the job that scores it again.
func largeClass(b *testing.B, students int) Job {
	d := &desk{world: world{dir: b.TempDir()}}
	var book, roster, marks strings.Builder
	for i := 1; i <= students; i++ {
		d.write(b, fmt.Sprintf("dl/student%d_%d_%d_MyPlayer.py", i, i, i), perfect)
		fmt.Fprintf(&book, "Student%d,%d,login%d,A,1\n", i, i, i)
		fmt.Fprintf(&roster, "student%d,login%d\n", i, i)
		fmt.Fprintf(&marks, "canvas:%d,15,Well done\n", i)
	}
	d.write(b, "export.csv", "Student,ID,SIS Login ID,Section,Nim (8)\n"+book.String())
	d.write(b, "roster.csv", "submission,student\n"+roster.String())
	d.write(b, "course.yaml", markedByDay)

	job := fakeJob(Job{Out: d.path("out"), Download: d.path("dl"), Given: settings.Settings{
		CourseFile: d.path("course.yaml"), Gradebook: d.path("export.csv"), Roster: d.path("roster.csv"),
	}}, &d.examined)
	_, err := Grade(b.Context(), job)
	require.NoError(b, err)

	stored := strings.ReplaceAll(d.read("out/run.json"), `"facts":{`, `"facts":{"program":{"shape":"same"},`)
	require.NoError(b, os.WriteFile(d.path("out/run.json"), []byte(stored), 0o600))
	d.write(b, "out/marks.csv", "student,Style,comment\n"+marks.String())

	job.Rescore, job.Download = true, ""
	_, err = Grade(b.Context(), job)
	require.NoError(b, err)
	return job
}
