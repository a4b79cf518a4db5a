package handout_test

import (
	"archive/zip"
	"bytes"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const solution = `def move(piles):
    total = 0
    for size in piles:
        total ^= size
    for pile, size in enumerate(piles):
        if size ^ total < size:
            piles[pile] = size ^ total
            return piles
    piles[piles.index(max(piles))] -= 1
    return piles
`

const secretCourse = `version: 1
language: python
include: [starter]
boards: [[1, 2]]
hidden_boards: [[2, 47]]
logs: secret-logs
move_time: 3s
rubric:
  - {check: legal, points: 1}
  - {name: Tests, run: python3 test_it.py, with: [tests], points: 1}
  - {name: Script, run: python3 game.py, stdin: script.txt, hidden: true, points: 1}
`

func courseWithSecrets(t *testing.T) desk {
	d := newDesk(t)
	d.write("nim", files{
		"course.yaml": secretCourse, "private/MyPlayer.py": solution, "private/Solver.java": "class Solver {}",
		"tests/test_it.py": "assert play([2, 47]) == [2, 2]\n", "script.txt": "Zed\n2 45\n", "starter/game.py": "print('Nim')\n",
	})
	return d
}

func TestOnlyAllowedFilesAndSettingsArePacked(t *testing.T) {
	d := courseWithSecrets(t)
	left := files{
		"MyPlayer.py~": solution, "MyPlayer.py.bak": solution, "#MyPlayer.py#": solution, "course.yaml.bak": secretCourse,
		"MyPlayer_old.py": "an earlier solution", "solutions/week1.py": "another", "work.zip": "PK", "table.dat": "1 2 3",
		"Helper.class": "stale",
	}
	d.write("nim/starter", left)
	d.write("nim/starter", files{"Helper.java": "class Helper {}", "notes/hints.md": "Think."})

	packed, leftOut, _ := strings.Cut(d.handOut(), "left out")
	assert.Regexp(t, `for\sa\smove\sis\s3s\.`, d.read("given/ASSIGNMENT.txt"))
	for name := range left {
		assert.NoFileExists(t, d.path("given/"+name))
		assert.NoFileExists(t, d.path("given/.course/given/"+name))
		assert.Contains(t, leftOut, "  "+name+": ")
	}
	for _, name := range []string{"ASSIGNMENT.txt", "MyPlayer.py", "course.yaml", "game.py", "notes/hints.md", ".course/given/game.py"} {
		assert.FileExists(t, d.path("given/"+name))
		assert.Contains(t, packed, "  "+name+"\n")
	}
	assert.Contains(t, d.read("given/course.yaml"), "move_time: 3s")
	assert.NotRegexp(t, "47|secret-logs|test_it|Script", d.read("given/course.yaml"))

	d.write("nim", files{"course.yaml": secretCourse + "hand_out: [table.dat]\n"})
	assert.Contains(t, d.run("handout", d.path("nim"), "--out", d.path("handout.zip")), "  table.dat\n")
}

func TestPrivateMaterialIsRefused(t *testing.T) {
	var jar bytes.Buffer
	archive := zip.NewWriter(&jar)
	entry, err := archive.Create("src/a.py")
	require.NoError(t, err)
	_, err = entry.Write([]byte(solution))
	require.NoError(t, err)
	require.NoError(t, archive.Close())

	for name, c := range map[string]struct {
		files files
		want  string
	}{
		"the solution as the starter": {files{"starter/MyPlayer.py": solution}, "has the content of"},
		"in another layout":           {files{"starter/a.py": strings.NewReplacer("\n", "\r\n", "    ", "\t").Replace(solution)}, "has the content of"},
		"pasted into the task":        {files{"starter/ASSIGNMENT.txt": "Write this:\n" + solution}, "has the content of"},
		"commented out":               {files{"starter/a.py": strings.ReplaceAll("\n"+solution, "\n", "\n# ")}, "most of the lines"},
		"an earlier draft":            {files{"starter/a.py": strings.Replace(solution, "-= 1", "= 0", 1)}, "most of the lines"},
		"in an archive":               {files{"starter/lib.jar": jar.String()}, "lib.jar/src/a.py has the content of"},
		"compiled":                    {files{"starter/Solver$1.class": "code"}, "may be a solution"},
		"a test":                      {files{"starter/try.py": "assert play([2, 47]) == [2, 2]"}, "test_it.py, which is secret"},
		"a hidden script":             {files{"starter/example.txt": "Zed\n2 45\n"}, "script.txt, which is secret"},
		"an older course file":        {files{"starter/notes.txt": "version: 1\nhidden_boards:\n  - [9, 9]\n"}, "secret parts of a course file"},
		"listed by mistake":           {files{"starter/a.bak": solution, "course.yaml": secretCourse + "hand_out: [a.bak]"}, "has the content of"},
		"the whole folder":            {files{"course.yaml": strings.Replace(secretCourse, "[starter]", "[.]", 1)}, "which is secret"},
		"a private adapter":           {files{"course.yaml": secretCourse + "adapter: private/MyPlayer.py"}, "which is secret"},
		"a private input": {
			files{"course.yaml": secretCourse + "  - {run: cat, stdin: private/MyPlayer.py, points: 1}"}, "which is secret",
		},
	} {
		t.Run(name, func(t *testing.T) {
			d := courseWithSecrets(t)
			d.write("nim", c.files)
			status, _, message := d.try("handout", d.path("nim"), "--out", d.path("handout.zip"))
			assert.Equal(t, 2, status)
			assert.Contains(t, message, c.want)
			assert.NoFileExists(t, d.path("handout.zip"))
		})
	}
}

func TestALinkBringsNothingPrivate(t *testing.T) {
	d := courseWithSecrets(t)
	if err := os.Symlink(d.path("nim/private/MyPlayer.py"), d.path("nim/starter/linked.py")); err != nil {
		t.Skip("links cannot be made here")
	}
	d.handOut()
	assert.NoFileExists(t, d.path("given/linked.py"))
}
