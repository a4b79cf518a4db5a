package grading

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/course"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/download"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/sheet"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/submission"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/settings"
)

// fakeJob runs no bot: a submission's file says how it does. It counts the submissions that it examines.
func fakeJob(job Job, examined *atomic.Int64) Job {
	job.Notef = func(string, ...any) {}
	job.Progress = func(func() (int, int)) func() { return func() {} }
	job.Prepare = func(_ settings.Settings, _ *course.Course) (*Tools, error) {
		return &Tools{
			Boards: [][]int{{1}}, Reader: download.Reader{Entry: submission.DefaultEntry},
			Start:   func(context.Context) (string, error) { return "", nil },
			Command: func(string) string { return "" },
			Close:   func() error { return nil },
			Examine: func(_ context.Context, files submission.Files) (course.Results, error) {
				examined.Add(1)
				var v version
				_, err := fmt.Sscan(string(submission.ReadFile(filepath.Join(files.Dir, "MyPlayer.py"))), &v.number, &v.percent, &v.uncertain)
				share := course.Outcome{Share: new(float64(v.percent) / 100)}
				f := course.Results{Checks: map[string]course.Outcome{
					course.Builds: share, course.Compiles: share, course.Legal: share, course.BeatsRandom: share, course.Accuracy: share,
				}}
				if v.uncertain {
					f.ReviewReasons = []string{"two versions"}
				}
				return f, err
			},
		}, nil
	}
	return job
}

// An instructor does things to a world, and holds each run against the model.
type instructor struct {
	*world
	scoredBy int      // the points of the rubric that the folder has
	edits    []string // made in feedback files
	examined atomic.Int64
}

func (in *instructor) grade(job Job) (*Result, error) {
	job.Out = filepath.Join(in.dir, "out")
	result, err := Grade(context.Background(), fakeJob(job, &in.examined))
	if err == nil && result.Finish != nil {
		err = result.Finish()
	}
	return result, err
}

func (in *instructor) gradeAll() (*Result, error) {
	given := settings.Settings{
		Export:     in.system,
		CourseFile: filepath.Join(in.dir, "course.yaml"),
		Gradebook:  filepath.Join(in.dir, "book.csv"),
		Roster:     filepath.Join(in.dir, "roster.csv"),
	}
	return in.grade(Job{Download: filepath.Join(in.dir, downloadName), Force: true, Given: given})
}

func (in *instructor) table(t *rapid.T, name, key string) *sheet.Sheet {
	s, err := sheet.Parse(strings.TrimPrefix(in.read(name), "\ufeff"), func(s *sheet.Sheet) bool { return s.Column(key) >= 0 })
	require.NoError(t, err)
	return s
}

// hold checks the five rules after a run.
func (in *instructor) hold(t *rapid.T, result *Result, err error) {
	require.NoError(t, err)
	notes := strings.Join(result.Notes, "\n")
	require.Len(t, result.Submissions, len(in.pupils), "rule 2: a row for each student")
	require.Contains(t, notes, ".stray", "rule 2: a remark on what is in no row")

	grades := in.table(t, "out/grades.csv", "student")
	book := in.table(t, "out/gradebook.csv", map[bool]string{true: "Grade", false: "ID"}[in.system == "moodle"])
	for _, p := range in.pupils {
		want := p.score(in.scoredBy)
		at := slices.IndexFunc(grades.Rows, func(row []string) bool { return row[grades.Column("student")] == in.id(p) })
		require.GreaterOrEqual(t, at, 0, "rule 1: %s has no row", in.id(p))
		got := cmp.Or(grades.Rows[at][grades.Column("score")], grades.Rows[at][grades.Column("status")])
		require.Equal(t, want, got, "rules 1, 3 and 5: the score of %s", in.id(p))

		uploaded := ""
		for _, row := range book.Rows {
			if strings.TrimPrefix(row[book.Column("ID", "Identifier")], "Participant ") == fmt.Sprint(p.number) {
				uploaded = row[book.Column("Grade", "Nim (8)")]
			}
		}
		score, notNumber := sheet.Number(want)
		require.Equal(t, map[bool]string{true: fmt.Sprintf("%.2f", score)}[notNumber == nil], uploaded, "the upload for %s", in.id(p))

		change := fmt.Sprintf("(%s) has changed from %s to %s.", in.id(p), p.shown, want)
		require.Equal(t, p.shown != "" && p.shown != want, strings.Contains(notes, change), "rule 4: %s\n%s", change, notes)
		p.shown = want
	}
	kept, _ := submission.List(filepath.Join(in.dir, "out"))
	for _, edit := range in.edits {
		require.True(t, slices.ContainsFunc(kept, func(path string) bool { return string(submission.ReadFile(path)) == edit }), "rule 4: an edit is lost")
	}
}

// refused checks that a run fails, and leaves the results as they were.
func (in *instructor) refused(t *rapid.T, why string, run func() (*Result, error)) {
	before := in.read("out/run.json") + in.read("out/grades.csv")
	_, err := run()
	require.ErrorContains(t, err, why)
	require.Equal(t, before, in.read("out/run.json")+in.read("out/grades.csv"))
}

func (in *instructor) anyone(t *rapid.T) *pupil {
	return in.pupils[rapid.IntRange(0, len(in.pupils)-1).Draw(t, "student")]
}

func (in *instructor) force(t *rapid.T) {
	in.save(t, "")
	for _, p := range in.pupils {
		p.graded = p.handed
		if p.regrade != nil && p.handed != nil && (p.handed.number > p.newest || p.handed == p.regrade) {
			p.regrade = nil
		}
	}
	in.scoredBy = in.points
	result, err := in.gradeAll()
	in.hold(t, result, err)
}

func (in *instructor) regradeByMail(t *rapid.T) {
	in.save(t, "")
	p, v := in.anyone(t), in.drawVersion(t)
	v.late = p.submission() != nil && p.submission().late
	if p.regrade == nil {
		p.newest = 0
	}
	if p.graded != nil {
		p.newest = max(p.newest, p.graded.number)
	}
	p.regrade = v
	mail := fmt.Sprint("mail", v.number)
	in.write(t, fmt.Sprintf("%s/%d/MyPlayer.py", mail, p.number), v.text())
	result, err := in.grade(Job{Download: filepath.Join(in.dir, mail), Only: []string{in.id(p)}})
	in.hold(t, result, err)
}

func (in *instructor) regradeFromDownload(t *rapid.T) {
	in.save(t, "")
	both := []*pupil{in.anyone(t), in.anyone(t)}
	job := Job{Download: filepath.Join(in.dir, downloadName), Only: []string{in.id(both[0]), in.id(both[1])}}
	if both[0].handed == nil || both[1].handed == nil {
		in.refused(t, "has 0 submissions", func() (*Result, error) { return in.grade(job) })
		return
	}
	for _, p := range both {
		p.regrade = p.handed
		p.newest = p.handed.number
	}
	result, err := in.grade(job)
	in.hold(t, result, err)
}

func (in *instructor) rescore(t *rapid.T) {
	in.points = rapid.SampledFrom([]int{100, 50}).Draw(t, "points")
	in.scoredBy = in.points
	in.save(t, "")
	before := in.examined.Load()
	result, err := in.grade(Job{Rescore: true})
	in.hold(t, result, err)
	require.Equal(t, before, in.examined.Load(), "rule 5: scoring again examines nothing")
}

func (in *instructor) overrideANamesake(t *rapid.T) {
	p := in.anyone(t)
	if !slices.ContainsFunc(in.pupils, func(other *pupil) bool { return other != p && other.name == p.name }) {
		t.Skip("no namesake")
	}
	in.save(t, fmt.Sprintf("  %s: {score: 1}\n", p.name))
	in.refused(t, "("+in.id(p)+")", in.gradeAll)
}

func (in *instructor) typeAMark(t *rapid.T) {
	p := in.anyone(t)
	p.adjust = float64(rapid.IntRange(-30, 5).Draw(t, "adjust"))
	marks := in.table(t, "out/marks.csv", "student")
	for _, row := range marks.Rows {
		if row[0] == in.id(p) {
			row[marks.Column("adjust")] = fmt.Sprint(p.adjust)
		}
	}
	slices.Reverse(marks.Rows)
	in.write(t, "out/marks.csv", string(marks.Bytes()))
}

func (in *instructor) editFeedback(t *rapid.T) {
	texts, _ := os.ReadDir(filepath.Join(in.dir, "out", "feedback"))
	name := "out/feedback/" + rapid.SampledFrom(texts).Draw(t, "file").Name()
	if !slices.Contains(in.edits, in.read(name)) {
		in.edits = append(in.edits, fmt.Sprint("Good work ", len(in.edits)))
		in.write(t, name, in.edits[len(in.edits)-1])
	}
}

func TestTheFiveRules(t *testing.T) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "40", "rapid.steps": "12", "rapid.nofailfile": "true"} {
		if flag.Lookup(name).Value.String() == flag.Lookup(name).DefValue {
			require.NoError(t, flag.Set(name, value))
		}
	}
	rapid.Check(t, func(rt *rapid.T) {
		in := &instructor{world: drawWorld(rt, t.TempDir())}
		in.force(rt)
		rt.Repeat(map[string]func(*rapid.T){
			"force": in.force, "mail": in.regradeByMail, "only": in.regradeFromDownload, "rescore": in.rescore,
			"namesake": in.overrideANamesake, "mark": in.typeAMark, "edit": in.editFeedback,
			"hand in": func(t *rapid.T) { in.handIn(in.anyone(t), in.drawVersion(t)) },
			"override": func(t *rapid.T) {
				in.anyone(t).override = rapid.SampledFrom([]*float64{nil, new(77.0)}).Draw(t, "override")
			},
			"withdraw": func(t *rapid.T) {
				last := in.pupils[len(in.pupils)-1]
				if len(last.team) > 1 {
					t.Skip("that could be most of the class")
				}
				last.handed = nil
			},
		})
	})
}
