package submission

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestFind(t *testing.T) {
	const bot = "def move(s): pass"
	dir := filepath.Join(t.TempDir(), "download")
	for path, text := range map[string]string{
		"export/ann.py":                                        "",
		"export/.DS_Store":                                     "",
		"export/__MACOSX/ann.py":                               bot,
		"export/submission_metadata.yml":                       "",
		"export/submission_1/a/b/MYPLAYER.java":                "",
		"export/submission_1/a/Other.java":                     "int[] move(int[] s) {",
		"export/submission_2/Smart.java":                       "public int [] play(final int s[]) throws E {",
		"export/submission_2/NimPlayer.java":                   "int[] move(int[] s);\n class X {",
		"export/submission_3/MyPlayer.py":                      "",
		"export/submission_3/old/MyPlayer.py":                  "",
		"export/lee_1_10_MyPlayer-2.py":                        "",
		"export/lee_1_11_notes.txt":                            "",
		"export/lee_2_12_work.zip":                             "",
		"export/Bo Ng_5_assignsubmission_file_/x.js":           "",
		"export/Bo Ng_5_assignsubmission_onlinetext_/a.html":   "",
		"export/Cy Oh_6_assignsubmission_file_MyPlayer.go":     "",
		"export/Di Wu_7_assignsubmission_file/._MyPlayer.java": "",
	} {
		require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, path)), 0o700))
		require.NoError(t, os.WriteFile(filepath.Join(dir, path), []byte(text), 0o600))
	}
	find := func(entry string) map[string]string {
		class, err := Finder{Entry: entry}.Class(dir)
		require.NoError(t, err)
		got := map[string]string{}
		for _, s := range class {
			got[s.Name] = cmp.Or(s.Problem, filepath.Base(s.Bot))
		}
		return got
	}
	assert.Equal(t, map[string]string{
		"ann.py": "ann.py", "submission_1": "MYPLAYER.java", "submission_2": "Smart.java",
		"submission_3": "several candidates (MyPlayer.py, old/MyPlayer.py): just one should be called MyPlayer",
		"lee_1":        "lee_1_10_MyPlayer-2.py", "lee_2": "no bot found, but a zip file: unpack it into a folder (lee_2_12_work.zip)",
		"Bo Ng": "x.js", "Cy Oh": "Cy Oh_6_assignsubmission_file_MyPlayer.go", "Di Wu": "no bot found: there is no file (links are not followed)",
	}, find(DefaultEntry))
	assert.Equal(t, "Other.java", find("other")["submission_1"])
}

func TestNobodyIsMergedOrCreditedWrongly(t *testing.T) {
	const bot = "def move(s): pass\n"
	for want, paths := range map[string][]string{
		"ann=MyPlayer.py bo=bot.py":                             {"hw/ann/MyPlayer.py", "hw/bo/bot.py"},
		"hw_3_1_ann.py=hw_3_1_ann.py hw_3_2_bo.py=hw_3_2_bo.py": {"hw_3_1_ann.py", "hw_3_2_bo.py"},
		"ann=my_player.py(graded my_player.py, not old.py)":     {"ann/my_player.py", "ann/old.py"},
		"t_1_2_ann=a.py t_1_3_bo=b.py":                          {"t_1_2_ann/a.py", "t_1_3_bo/b.py"},
		"ann=MyPlayer.py(graded MyPlayer.py, not old.py)":       {"ann/MyPlayer.py", "ann/old.py"},
		"ann=a.py(graded a.py) bo=.":                            {"ann/a.py", "ann/given.py", "bo/given.py"},
	} {
		dir := t.TempDir()
		for _, path := range append(paths, "course/given.py") {
			require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, path)), 0o700))
			require.NoError(t, os.WriteFile(filepath.Join(dir, path), []byte(bot+"# "+filepath.Base(path)), 0o600))
		}
		class, err := Finder{Entry: DefaultEntry, Course: []string{filepath.Join(dir, "course")}}.Class(dir)
		require.NoError(t, err)
		var got []string
		for _, s := range class {
			got = append(got, strings.TrimSuffix(s.Name+"="+filepath.Base(s.Bot)+"("+s.Remark+")", "()"))
		}
		assert.Equal(t, want, strings.Join(got, " "))
	}
}
