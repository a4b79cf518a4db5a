package grading

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

// A version is one submission. Its file says what examining it finds.
type version struct {
	number    int // a later one is higher
	percent   int
	uncertain bool
	late      bool
}

func (v version) text() string { return fmt.Sprintln(v.number, v.percent, v.uncertain) }

// A pupil is the model of one student.
type pupil struct {
	number int
	name   string
	team   []*pupil // they themselves, if they work alone; the first hands in
	inBook bool     // Moodle's worksheet says that they are late

	handed   *version // in the latest download
	graded   *version // in the last that was graded whole
	regrade  *version
	newest   int // the number of the newest submission that the regrade stands over
	override *float64
	adjust   float64
	shown    string
}

func (p *pupil) login() string { return fmt.Sprint("u", p.number) }

// A world is a class in one course system, and a model of its graded folder.
type world struct {
	dir, system string
	pupils      []*pupil
	points      int // of the rubric's one line, in the course file
	versions    int
	saves       int // Each saved worksheet differs from the last, as one that is downloaded anew does.
}

func drawWorld(t *rapid.T, dir string) *world {
	systems := strings.Fields("canvas moodle gradescope blackboard brightspace github plain")
	w := &world{dir: dir, system: rapid.SampledFrom(systems).Draw(t, "system"), points: 100}
	hasTeams := w.isAnyOf("canvas moodle gradescope github")
	for i := range rapid.IntRange(3, 5).Draw(t, "students") {
		p := &pupil{number: 11 + i, name: rapid.SampledFrom([]string{"Ann Lee", "Bo Ng", "Cy Oh"}).Draw(t, "name")}
		p.team = []*pupil{p}
		p.inBook = w.system == "moodle" && rapid.Bool().Draw(t, "late")
		w.pupils = append(w.pupils, p)
	}
	if hasTeams && rapid.Bool().Draw(t, "team") {
		w.pupils[1].team = w.pupils[1:3]
		w.pupils[2].team = w.pupils[1:3]
	}
	for i, p := range w.pupils {
		if i == 0 || rapid.IntRange(0, 3).Draw(t, "hands in") > 0 {
			w.handIn(p, w.drawVersion(t))
		}
	}
	return w
}

func (w *world) drawVersion(t *rapid.T) *version {
	w.versions++
	return &version{
		number: w.versions, percent: rapid.SampledFrom([]int{100, 60, 20}).Draw(t, "percent"),
		uncertain: rapid.IntRange(0, 3).Draw(t, "uncertain") == 0,
		late:      w.isAnyOf("canvas gradescope blackboard brightspace") && rapid.Bool().Draw(t, "late"),
	}
}

func (w *world) isAnyOf(systems string) bool { return strings.Contains(systems, w.system) }

func (*world) handIn(p *pupil, v *version) {
	for _, member := range p.team {
		member.handed = v
	}
}

func (w *world) id(p *pupil) string {
	if w.system == "moodle" {
		return fmt.Sprint("moodle:", p.number)
	}
	return fmt.Sprint("canvas:", p.number)
}

func (p *pupil) submission() *version {
	if p.regrade != nil {
		return p.regrade
	}
	return p.graded
}

// score is the rule of the manual, under a rubric with that many points.
func (p *pupil) score(points int) string {
	v := p.submission()
	switch {
	case p.override != nil:
		return fmt.Sprint(*p.override)
	case v == nil:
		return "missing"
	case v.uncertain && v.percent < 100:
		return "review"
	}
	earned := float64(points * v.percent / 100)
	if v.late || p.inBook {
		earned /= 2
	}
	return fmt.Sprint(max(earned+p.adjust, 0))
}

func (w *world) write(t require.TestingT, name, text string) {
	path := filepath.Join(w.dir, name)
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o777))
	require.NoError(t, os.WriteFile(path, []byte(text), 0o666))
}

func (w *world) read(name string) string {
	data, _ := os.ReadFile(filepath.Join(w.dir, name))
	return string(data)
}

const downloadName = "nim-submissions"

// save writes the download, the gradebook, the roster and the course file. Each number and each
// login that could be mistaken for a classmate's is chosen so that it is.
func (w *world) save(t *rapid.T, moreOverrides string) {
	require.NoError(t, os.RemoveAll(filepath.Join(w.dir, downloadName)))
	w.saves++
	book := "Student,ID,SIS Login ID,Section,Nim (8),Group\n"
	if w.system == "moodle" {
		book = "Identifier,Full name,Status,Group,Grade,Last modified (grade)\n"
	}
	roster, metadata, overrides := "submission,student\n", "", moreOverrides
	for i, p := range w.pupils {
		other := w.pupils[(i+1)%len(w.pupils)]
		group := map[bool]string{true: "Otters"}[len(p.team) > 1]
		if w.system == "moodle" {
			book += fmt.Sprintf("Participant %d,%s,%s,%s,,%d\n",
				p.number, p.name, map[bool]string{true: "1 day late"}[p.inBook], group, w.saves)
		} else {
			book += fmt.Sprintf("%s,%d,%s,A,,%s\n", p.name, p.number, p.login(), group)
		}
		if p.override != nil {
			overrides += fmt.Sprintf("  %q: {score: %v}\n", w.id(p), *p.override)
		}
		switch w.system {
		case "github":
			roster += fmt.Sprintf("%s,%s\n", w.pupils[(p.team[0].number-10)%len(w.pupils)].login(), w.id(p))
		case "brightspace":
			roster += fmt.Sprintf("brightspace:%d,%s\n", other.number, p.login())
		}
		v := p.handed
		if v == nil || p != p.team[0] {
			continue
		}
		day := map[bool]int{false: 18, true: 20}[v.late]
		name, number := p.name, p.number
		if group != "" {
			name = group
		}
		if group != "" && w.system == "moodle" {
			number = w.pupils[0].number
		}
		w.write(t, downloadName+"/"+map[string]string{
			"canvas": fmt.Sprintf("%s%s_%d_%d_", strings.ToLower(strings.ReplaceAll(name, " ", "")),
				map[bool]string{true: "_LATE"}[v.late], number, 500+v.number),
			"moodle":      fmt.Sprintf("%s_%d_assignsubmission_file/", name, number),
			"gradescope":  fmt.Sprintf("submission_%d/", v.number),
			"blackboard":  fmt.Sprintf("HW_%s_attempt_2026-11-%d-12-00-00_", p.login(), day),
			"brightspace": fmt.Sprintf("%d-9 - %s - Nov %d, 2026 1200 PM/", other.number, p.name, day),
			"github":      "nim-" + other.login() + "/",
			"plain":       p.login() + "/",
		}[w.system]+"MyPlayer.py", v.text())
		metadata += fmt.Sprintf("submission_%d:\n  :created_at: 2026-11-%d 12:00:00.000000000 Z\n  :submitters:\n", v.number, day)
		for _, member := range p.team {
			metadata += fmt.Sprintf("  - {':name': %s, ':email': %s}\n", member.name, member.login())
		}
	}
	if w.system == "gradescope" {
		w.write(t, downloadName+"/submission_metadata.yml", metadata)
	}
	w.write(t, downloadName+"/.stray/MyPlayer.py", "")
	w.write(t, "book.csv", book)
	w.write(t, "roster.csv", roster)
	w.write(t, "course.yaml", fmt.Sprintf("version: 1\ndue: 2026-11-19T16:00:00Z\nlate_penalty: 0.5\n"+
		"rubric: [{check: accuracy, points: %d}]\noverrides:\n%s", w.points, overrides))
}
