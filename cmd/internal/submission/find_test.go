package submission

import (
	"cmp"
	"os"
	"path/filepath"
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
		class, err := Find(dir, entry)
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
