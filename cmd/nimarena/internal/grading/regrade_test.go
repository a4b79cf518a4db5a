package grading

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const poor = "2 10 false"

// replaceDownload makes a later download, which has only these files.
func (d *desk) replaceDownload(files map[string]string) {
	require.NoError(d.t, os.RemoveAll(d.path("dl")))
	for name, text := range files {
		d.write(d.t, "dl/"+name, text)
	}
}

func TestARegradeNeverTakesAClassmatesWork(t *testing.T) {
	const attempt = "_attempt_2026-11-19-16-00-00_MyPlayer.py"
	const folder = "_assignsubmission_file/MyPlayer.py"
	for name, c := range map[string]struct{ first, later []string }{
		"a user name that ends in another":  {[]string{"Nim_lee" + attempt, "Nim_ng" + attempt}, []string{"Nim_ann_lee" + attempt}},
		"two such user names":               {[]string{"Nim_lee" + attempt, "Nim_ng" + attempt}, []string{"Nim_a_lee" + attempt, "Nim_a_ng" + attempt}},
		"under another title":               {[]string{"Nim_lee" + attempt, "Nim_ng" + attempt}, []string{"Late_ann_lee" + attempt}},
		"another assignment's participants": {[]string{"lee_1" + folder, "ng_2" + folder}, []string{"ng_1" + folder}},
	} {
		t.Run(name, func(t *testing.T) {
			d := newDesk(t, map[string]string{"dl/" + c.first[0]: perfect, "dl/" + c.first[1]: perfect})
			d.expect(Job{}, "lee 100, ng 100")

			later := map[string]string{}
			for _, file := range c.later {
				later[file] = poor
			}
			d.replaceDownload(later)
			_, _, err := d.run(Job{Only: []string{"lee"}})
			require.ErrorContains(t, err, "0 submissions from lee")
			d.expect(rescore, "lee 100, ng 100")
		})
	}
}

func TestARegradeKnowsTheTitleFromTheFirstDownload(t *testing.T) {
	const attempt = "_attempt_2026-11-19-16-00-00_MyPlayer.py"
	d := newDesk(t, map[string]string{"dl/HW_1_lee" + attempt: poor, "dl/HW_1_ann_lee" + attempt: poor})
	d.expect(Job{}, "ann_lee 10, lee 10")

	d.replaceDownload(map[string]string{"HW_1_ann_lee" + attempt: perfect})
	d.expect(Job{Only: []string{"ann_lee"}}, "ann_lee 100, lee 10")
	d.replaceDownload(map[string]string{"HW_1_lee" + attempt: perfect})
	d.expect(Job{Only: []string{"lee"}}, "ann_lee 100, lee 100")
}

func TestARegradeTakesTheStudentsOwnFolder(t *testing.T) {
	d := newDesk(t, map[string]string{
		"dl/lee_1_1_MyPlayer.py": poor, "dl/ng_2_2_MyPlayer.py": poor,
		"mail/lee/MyPlayer.py": perfect, "mail/lee/lee.txt": "a readme",
	})
	d.expect(Job{}, "lee 10, ng 10")

	_, _, err := d.run(Job{Download: d.path("mail/lee"), Only: []string{"ng"}})
	require.ErrorContains(t, err, "0 submissions from ng")
	require.ErrorContains(t, err, `put their work in a folder called "ng"`)

	_, _, err = d.run(Job{Download: d.path("mail/lee/MyPlayer.py"), Only: []string{"lee"}})
	require.ErrorContains(t, err, "put it in a folder with the student's name")

	d.expect(Job{Download: d.path("mail/lee"), Only: []string{"lee"}}, "lee 100, ng 10")
	assert.Equal(t, "a readme", d.read("out/sources/lee/lee.txt"))

	d.write(t, "mail/ng_2_3_MyPlayer.py", perfect)
	d.expect(Job{Download: d.path("mail/ng_2_3_MyPlayer.py"), Only: []string{"ng"}}, "lee 100, ng 100")
}
