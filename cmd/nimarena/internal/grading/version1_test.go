package grading

import (
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/course"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/submission"
)

// A version1Row says what a folder of version 1 has for one student.
type version1Row struct {
	name   string
	score  float64
	isSame bool // whether the row is of the very files that the download has now
	note   string
}

// version1Desk has a download with a folder for each student in files, and a graded folder of version 1.
func version1Desk(t *testing.T, files map[string]string, rows ...version1Row) *desk {
	d := newDesk(t, map[string]string{"course.yaml": "version: 1\nrubric: [{check: accuracy, points: 100}]\n"})
	longAgo := time.Now().Add(-time.Hour)
	for name, text := range files {
		d.write(t, "dl/"+name+"/MyPlayer.py", text)
		require.NoError(t, os.Chtimes(d.path("dl/"+name+"/MyPlayer.py"), longAgo, longAgo))
	}

	var stored []course.Row
	for _, row := range rows {
		r := course.Row{Name: row.name, Status: course.Graded, Score: &row.score, Max: 100}
		r.Notes = []string{row.note}
		r.Rubric = []course.LineResult{{Check: course.Accuracy, Points: &row.score, Max: 100}}
		r.Origin = course.Origin{System: "plain", Fingerprint: "other-" + row.name}
		if info, err := os.Stat(d.path("dl/" + row.name + "/MyPlayer.py")); err == nil && row.isSame {
			listing := fmt.Appendf(nil, "%q %d %d<nil>", row.name+"/MyPlayer.py", info.Size(), info.ModTime().UnixNano())
			r.Origin.Fingerprint = submission.Hash(listing)
		}
		stored = append(stored, r)
	}

	data, err := json.Marshal(map[string]any{
		"format": "nimarena-grades", "version": 1, "rows": stored,
		"settings": map[string]any{
			"seed": 5, "course": d.read("course.yaml"), "flags": map[string][]string{"course": {d.path("course.yaml")}},
		},
	})
	require.NoError(t, err)
	d.write(t, "out/run.json", string(data))
	return d
}

func TestForceKeepsTheRegradesOfVersion1(t *testing.T) {
	d := version1Desk(t,
		map[string]string{"same": poor, "raised": poor, "lowered": perfect, "flagged": poor, "newer": perfect},
		version1Row{name: "flagged", score: 70, isSame: true, note: "graded again with --entry bot"},
		version1Row{name: "lowered", score: 40},
		version1Row{name: "newer", score: 90},
		version1Row{name: "raised", score: 80},
		version1Row{name: "same", score: 15, isSame: true},
		version1Row{name: "added", score: 60},
	)
	require.NoError(t, os.Chtimes(d.path("out/run.json"), time.Time{}, time.Now().Add(-time.Minute)))
	d.write(t, "dl/newer/MyPlayer.py", "3 20 false")

	const want = "flagged 70, lowered 40, newer 20, raised 80, same 10, added 60"
	assert.Contains(t, d.expect(force, want), "raised (plain:raised) keeps the results of an earlier release")
	assert.Contains(t, d.read("out/run.json"), `"seed":5`)
	d.expect(force, want)

	d.write(t, "dl/raised/MyPlayer.py", "4 30 false")
	d.expect(force, strings.Replace(want, "raised 80", "raised 30", 1))
}

func TestVersion1CostsNoPointsIfTheDownloadWasUnpackedAgain(t *testing.T) {
	d := version1Desk(t, map[string]string{"ann": poor, "bo": perfect},
		version1Row{name: "ann", score: 80}, version1Row{name: "bo", score: 40})
	d.expect(force, "ann 80, bo 100")
}

func TestARegradeInAVersion1FolderYieldsOnlyToNewerWork(t *testing.T) {
	for later, want := range map[string]string{"": "ann 50", poor: "ann 50", perfect: "ann 100", "3 30 false": "ann 30"} {
		d := version1Desk(t, map[string]string{"ann": poor}, version1Row{name: "ann", score: 10, isSame: true})
		d.write(t, "mail/ann/MyPlayer.py", "5 50 false")
		d.expect(Job{Download: d.path("mail"), Only: []string{"ann"}}, "ann 50")

		if later != "" {
			d.write(t, "dl/ann/MyPlayer.py", later)
		}
		d.expect(force, want)
		d.expect(force, want)
	}
}

func TestScoresTypedIntoAVersion1GradebookBecomeOverrides(t *testing.T) {
	d := sampleDesk(t, "v1")
	d.write(t, "export.csv", strings.Replace(d.read("export.csv"), "\n", "\nPoints Possible,,,50\n", 1))
	d.write(t, "out/gradebook.csv", "Student;ID;Section;Nim (8)\nPoints Possible;;;50\n"+
		"Lee, Ann;11;A;42,5\nLee, Ann;12;A;45\nOh, Cy;13;A;33,33\nNg, Bo;14;A;27,5\nWu, Di;15;A;0\n")

	const want = "leeann_11 85, leeann_12 90, ngbo 55, ohcy 66.66, Wu, Di 0"
	notes := d.expect(rescore, want)
	assert.Equal(t, 3, strings.Count(notes, "as an override in marks.csv"))
	assert.Contains(t, d.read("out/gradebook.csv"), "13,A,33.33")
	d.expect(rescore, want)
}

func TestOnlyEditedFeedbackOfVersion1IsKept(t *testing.T) {
	d := sampleDesk(t, "v1")

	// Version 1 showed a line with no points, which today's feedback leaves out.
	const line = `{"check":"files","title":"Files","points":0,"max":0,"passed":true},`
	stored := regexp.MustCompile(`"rubric":\s*\[\s*\{`).ReplaceAllString(d.read("out/run.json"), `"rubric":[`+line+`{`)
	d.write(t, "out/run.json", stored)
	for _, name := range []string{"leeann_11", "leeann_12", "ngbo", "ohcy"} {
		path := "out/feedback/" + name + ".txt"
		lines := strings.Split(d.read(path), "\n")
		d.write(t, path, strings.Join(slices.Insert(lines, 3, "      0 of 0    Files"), "\n"))
	}
	d.write(t, "out/feedback/leeann_12.txt", d.read("out/feedback/leeann_12.txt")+"See me.\n")

	_, _, err := d.run(rescore)
	require.NoError(t, err)
	assert.Contains(t, d.read("out/edited/1/feedback/leeann_12.txt"), "See me.")
	assert.NoFileExists(t, d.path("out/edited/1/feedback/leeann_11.txt"))
	assert.NoFileExists(t, d.path("out/edited/1/feedback/ohcy.txt"))
}
