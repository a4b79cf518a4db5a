package download

import (
	"archive/zip"
	"bytes"
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/submission"
	"github.com/nimarena/nimarena/players/external"
)

const bot = "def move(s): pass\n"

type tree = map[string]string

func zipped(t testing.TB, files tree) string {
	var b bytes.Buffer
	w := zip.NewWriter(&b)
	for name, text := range files {
		f, err := w.Create(name)
		require.NoError(t, err)
		_, err = f.Write([]byte(text))
		require.NoError(t, err)
	}
	require.NoError(t, w.Close())
	return b.String()
}

// A finder is what the user may say of a download.
type finder struct {
	Reader
	submission.Chooser
}

// hasMove stands in for the languages' loaders.
func hasMove(_ context.Context, source external.Source) (bool, error) {
	return bytes.Contains(submission.ReadFile(source.Path), []byte("def move(")), nil
}

func (f finder) submissions(t *testing.T, path string) (*Download, []*submission.Contents) {
	f.Reader.Entry = submission.DefaultEntry
	f.Chooser.Entry = submission.DefaultEntry
	f.Chooser.HasMove = hasMove
	f.Reader.HasMove = func(source external.Source) (bool, error) { return hasMove(t.Context(), source) }
	d, err := f.Open(path)
	require.NoError(t, err)
	defer d.Close()
	var submissions []*submission.Contents
	for _, s := range d.Submissions {
		files, err := s.Unpack(t.Context(), t.TempDir())
		require.NoError(t, err)
		w, err := f.Find(t.Context(), files)
		require.NoError(t, err)
		submissions = append(submissions, w)
	}
	return d, submissions
}

// outcome has the bot or "none", and then a ? if any lost point would lead to a review.
func outcome(w *submission.Contents) string {
	switch {
	case w.Problem != "" && len(w.ReviewReasons)+len(w.Unread) > 0:
		return "review"
	case w.Problem != "":
		return "none"
	case len(w.ReviewReasons) > 0:
		return filepath.Base(w.Bot) + "?"
	}
	return filepath.Base(w.Bot)
}

// find returns, for each person, their id and the outcome. A zip file must give the same as a folder.
func find(t *testing.T, f finder, files tree) tree {
	t.Helper()
	dir := t.TempDir()
	fsys := fstest.MapFS{"download.zip": {Data: []byte(zipped(t, files))}, "course/given.py": {Data: []byte("given = 1\n" + bot)}}
	for name, text := range files {
		fsys["download/"+name] = &fstest.MapFile{Data: []byte(text)}
	}
	require.NoError(t, os.CopyFS(dir, fsys))
	f.Course = []string{filepath.Join(dir, "course")}
	var results []tree
	for _, name := range []string{"download", "download.zip"} {
		d, submissions := f.submissions(t, filepath.Join(dir, name))
		got := tree{}
		for i, s := range d.Submissions {
			for j, p := range s.Senders {
				if j == 0 {
					p.Name = d.Labels()[i]
				}
				got[p.Name] = strings.TrimSpace(p.Number + " " + outcome(submissions[i]) + map[bool]string{true: " late"}[s.Late])
			}
		}
		for _, name := range d.Skipped {
			got[name] = "passed over"
		}
		results = append(results, got)
	}
	assert.Equal(t, results[0], results[1])
	return results[0]
}

func TestCourseSystems(t *testing.T) {
	for name, c := range map[string]struct{ files, want tree }{
		"Canvas": {tree{
			"lee_1_10_MyPlayer-2.py": "", "lee_1_11_notes.txt": "", "lee_LATE_2_12_work.zip": zipped(t, tree{"a/b.py": ""}),
			"müller_3_13_MyPlayer-0a1b2c3d-0000-4000-8000-0a1b2c3d4e5f.java": "", "team4_4_14_MyPlayer-1-1.py": "",
			"oh_5_text.html": "", "LATE_anon_Xy12z_15_bot.js": "", "wu-li6_question_7_16_bot.go": "", ".DS_Store": "",
		}, tree{
			"lee_1": "1 MyPlayer.py", "lee_2": "2 b.py late", "müller": "3 MyPlayer.java", "team4": "4 MyPlayer.py",
			"oh": "5 review", "anon_Xy12z": "bot.js late", "wu-li": "6 bot.go",
		}},
		"Canvas's groups": {tree{
			"team_1_55_900_MyPlayer.py": bot, "team_1_55_901_lib.py": "", "team_12_LATE_56_902_a.py": bot,
			"lee_5701_903_2024_nim.py": bot, "lee_5701_904_lib.py": "",
			"ng_5702_903_2024_nim.py": bot, "ng_5702_904_lib.py": "",
		}, tree{
			"team_1": "55 MyPlayer.py", "team_12": "56 a.py late",
			"lee": "5701 2024_nim.py", "ng": "5702 2024_nim.py",
		}},
		"Canvas and a stray file": {tree{
			"lee_1_10_MyPlayer.java": "", "lee_1_11_MyPlayer.class": "", "lee_1_12_Main.java": "", "mailed.py": bot,
		}, tree{"lee": "1 MyPlayer.java", "mailed.py": "mailed.py"}},
		"one name": {
			tree{". Sari_5_assignsubmission_file/a.py": bot, "._Bo_6_assignsubmission_file": ""},
			tree{". Sari": "5 a.py"},
		},
		"like Canvas": {
			tree{"nim_2024_01_ann.py": bot, "hw_3_1001_bo.py": bot, "hw_3_1002_cy.py": "", "dee.py": bot},
			tree{"nim_2024_01_ann.py": "nim_2024_01_ann.py", "hw_3_1001_bo.py": "hw_3_1001_bo.py", "hw_3_1002_cy.py": "hw_3_1002_cy.py", "dee.py": "dee.py"},
		},
		"Moodle": {tree{
			"x/Bo Ng_5_assignsubmission_file_/x.js": "", "x/Bo Ng_5_assignsubmission_onlinetext_/a.html": "",
			"x/Cy Oh_6_assignsubmission_file_MyPlayer.go": "", "x/Di Wu_7_assignsubmission_file/._MyPlayer.java": "",
			"x/Default group_assignsubmission_file/a.py": "",
		}, tree{"Bo Ng": "5 x.js", "Cy Oh": "6 MyPlayer.go", "Di Wu": "7 none", "Default group": "a.py"}},
		"Gradescope": {tree{
			"e/submission_1/a/MYPLAYER.java": "", "e/submission_2/a.py": "",
			"e/submission_metadata.yml": "submission_1:\n  :submitters:\n  - :name: Ann\n    :sid: 007\n  - {':name': Bo, ':sid': '8'}\n  :results:\n    output: |\n      :name: Eve\n" +
				"submission_3: {':submitters': [{':name': Cy, ':sid': 0, ':email': c@u}, {':name': Di, ':sid': 0, ':email': d@u}]}",
		}, tree{"Ann": "007 MYPLAYER.java", "Bo": "8 MYPLAYER.java", "submission_2": "a.py", "Cy": "review", "Di": "review"}},
		"Blackboard": {tree{
			"HW_1_a_lee_attempt_2024-09-24-21-26-03_old.py": "", "HW_1_a_lee_attempt_2024-10-01-08-00-00_new.py": "",
			"HW_1_a_lee_attempt_2024-10-01-08-00-00.txt": "", "HW_1_bo_attempt_2024-09-24-21-26-03.txt": "",
		}, tree{"a_lee": "a_lee new.py?", "bo": "bo review"}},
		"Brightspace": {tree{
			"12-9 - Ann Lee - Sep 24, 2024 926 PM/new.py": "", "12-9 - Ann Lee - Sep 24, 2024 1126 AM/old.py": "",
			"13-9 - Bo Ng-Wu - Oct 1, 2024 1201 AM - b.py": "", "index.html": "",
			"13-9 - Bo Ng-Wu - Sep 30, 2024 1201 AM - b.py": "older",
		}, tree{"Ann Lee": "12 new.py?", "Bo Ng-Wu": "13 b.py"}},
		"a month in another language": {
			tree{"1-9 - Ann - 29. Nov 2026 1000/a.py": bot, "1-9 - Ann - 1. Dez 2026 1000/a.py": bot + "x = 1"},
			tree{"Ann": "1 review"},
		},
		"GitHub Classroom": {
			tree{"nim-submissions/nim-ann-l/a.py": "", "nim-submissions/nim-bo/.git/b.py": "", "nim-submissions/nim-bo/c.py": ""},
			tree{"ann-l": "ann-l a.py", "bo": "bo c.py"},
		},
		"two versions": {tree{
			"a_1_10_MyPlayer.py": bot, "a_1_11_MyPlayer-1.py": bot + "x = 1",
			"b_2_12_MyPlayer.py": bot, "b_2_13_MyPlayer-1.py": bot,
			"c_3_14_MyPlayer.py": bot, "c_3_15_lib.py": "x = 1", "c_3_16_lib-1.py": "x = 2",
			"d_4_17_MyPlayer.py": bot, "d_4_18_lib.py": "x = 1",
			"d_4_19_final.zip": zipped(t, tree{"MyPlayer.py": bot, "lib.py": "x = 2"}),
			"e_5_20_all.zip": zipped(t, tree{
				"v1/MyPlayer.py": bot, "v1/lib/a.py": "x = 1", "v2/MyPlayer.py": bot, "v2/lib/a.py": "x = 2",
			}),
			"f_6_21_MyPlayer.py": bot, "f_6_22_lib.py": "x = 1",
			"f_6_23_final.zip": zipped(t, tree{"MyPlayer.py": bot, "lib.py": "x = 1 # one"}),
		}, tree{
			"a": "1 review", "b": "2 MyPlayer.py", "c": "3 MyPlayer.py?", "d": "4 MyPlayer.py?", "e": "5 MyPlayer.py?",
			"f": "6 MyPlayer.py",
		}},
		"a bot may be elsewhere": {tree{
			"1-9 - Ann - Sep 24, 2024 926 PM/a.py": bot, "1-9 - Ann - Sep 24, 2024 928 PM/readme.txt": "",
			"2-9 - Bo - Sep 24, 2024 926 PM/a.py": bot, "2-9 - Bo - Sep 24, 2024 1028 PM/readme.txt": "",
			"3-9 - Cy - Sep 24, 2024 926 PM/readme.txt": "",
			"jar/hw.jar": zipped(t, tree{"a.py": bot}), "gz/hw.tar(1).gz": "\x1f\x8b",
			"bare":             zipped(t, tree{"a.py": bot}),
			"essay/essay.docx": zipped(t, tree{"a.xml": ""}),
			"library/a.py":     bot, "library/b.jar": zipped(t, tree{"b": ""}),
		}, tree{
			"Ann": "1 review", "Bo": "2 review", "Cy": "3 none", "jar": "review", "gz": "review", "bare": "review",
			"essay": "none", "library": "a.py",
		}},
		"one student": {tree{"ann/my_player.py": bot, "ann/old.py": bot + "x = 1"}, tree{"ann": "my_player.py"}},
		"which bot": {tree{
			"copies/MyPlayer.py": bot, "copies/final.zip": zipped(t, tree{"MyPlayer.py": "def move(s): pass\r\n"}),
			"old/MyPlayer.py": bot, "old/final.zip": zipped(t, tree{"bot.py": bot + "x = 1"}),
			"indent/MyPlayer.py": "if a:\n b\nc", "indent/v2/MyPlayer.py": "if a:\n b\n c",
			"two/a.py": bot, "two/b.py": bot + "x = 1",
			"starter/MyPlayer.py": "given = 1 # mine!\n" + bot,
			"venv2/a.py":          bot, "venv2/e/pyvenv.cfg": "", "venv2/e/lib/MyPlayer.py": "",
			"nested.zip":  zipped(t, tree{"in.zip": zipped(t, tree{"a.py": ""})}),
			"damaged.zip": "PK", "other.rar": "",
		}, tree{
			"copies": "MyPlayer.py", "old": "MyPlayer.py?", "two": "review", "indent": "review",
			"starter": "none", "venv2": "a.py",
			"nested.zip": "a.py", "damaged.zip": "review", "other.rar": "review",
		}},
	} {
		t.Run(name, func(t *testing.T) { assert.Equal(t, c.want, find(t, finder{}, c.files)) })
	}
}

func TestTheUserOverrules(t *testing.T) {
	files := tree{"hw_3_1_a.py": bot, "hw_3_2_b.java": "class B {}"}
	canvas := Reader{System: Canvas}
	assert.Len(t, find(t, finder{}, files), 2)
	assert.Equal(t, tree{"hw": "3 a.py"}, find(t, finder{Reader: canvas}, files))
	assert.Equal(t, tree{"hw": "3 b.java"}, find(t, finder{canvas, submission.Chooser{Language: "java"}}, files))
	plain := finder{Reader: Reader{System: Plain}}
	assert.Len(t, find(t, plain, tree{"a_1_2_MyPlayer.py": "", "a_1_3_x.txt": "", "b_4_5_c.py": ""}), 3)
}

func TestANamedSystemNeverFallsBack(t *testing.T) {
	got := find(t, finder{Reader: Reader{System: Canvas}}, tree{"lee_1_10_a.py": bot, "mailed.py": bot, ".ann/a.py": bot})
	assert.Equal(t, tree{"lee": "1 a.py", "mailed.py": "passed over", ".ann": "passed over"}, got)

	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "ann.py"), nil, 0o600))
	_, err := Reader{System: Moodle}.Open(dir)
	assert.ErrorContains(t, err, "download from moodle: ann.py")
}

func TestTimes(t *testing.T) {
	evening := time.Date(2025, 9, 13, 21, 5, 0, 0, time.UTC)
	for _, date := range []string{
		"Sep 13, 2025 905 PM", "13 September 2025 905 PM", "September 13, 2025 9_05\u202fPM", "13 Sept., 2025 905 p.m.",
		"13 Sep 2025 2105", "2025-09-13 2105",
	} {
		d := &Download{fsys: fstest.MapFS{"1-2 - Ann - " + date + "/a.py": {}, "index.html": {}}}
		require.NoError(t, d.read(""))
		require.Len(t, d.Submissions, 1, date)
		assert.Equal(t, evening, d.Submissions[0].At, date)
	}
	for _, text := range []string{"2025-09-13 21:05:00.000000000 Z", "2025-09-13 14:05:00.000000000 -07:00"} {
		assert.True(t, evening.Equal(gradescopeTime(text)), text)
	}
}

func TestANamedBotSettlesTheVersion(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, fstest.MapFS{
		"a.py": {Data: []byte(bot)}, "lib.py": {Data: []byte("x = 2")},
		"old/a.py": {Data: []byte(bot)}, "old/lib.py": {Data: []byte("x = 1")},
	}))
	pinned := filepath.Join(dir, "a.py")
	w, err := submission.Chooser{Pinned: pinned}.Find(t.Context(), submission.Files{Dir: dir})
	require.NoError(t, err)
	assert.Equal(t, "a.py", outcome(w))
	assert.Equal(t, pinned, w.Bot)
}

func TestTypedTextIsNoFileForAnAdapter(t *testing.T) {
	got := find(t, finder{Chooser: submission.Chooser{Whole: true}}, tree{"lee_1_link.html": "", "ng_2_5_nim.c": ""})
	assert.Equal(t, tree{"lee": "1 review", "ng": "2 ."}, got)
}

func TestALinkIsNoZero(t *testing.T) {
	dir := t.TempDir()
	elsewhere := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(elsewhere, "a.py"), []byte(bot), 0o600))
	require.NoError(t, os.Mkdir(filepath.Join(dir, "bo"), 0o777))
	_ = os.Symlink(elsewhere, filepath.Join(dir, "ann")) // Wine reports success and makes none
	if _, err := os.Lstat(filepath.Join(dir, "ann")); err != nil {
		t.Skip("links cannot be made here")
	}
	require.NoError(t, os.Symlink(elsewhere, filepath.Join(dir, "bo", "src")))
	_, submissions := finder{}.submissions(t, dir)
	require.Len(t, submissions, 2)
	for _, w := range submissions {
		assert.Equal(t, "review", outcome(w))
	}
}

func TestCanvasNamesAreRestored(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, fstest.MapFS{
		"cc_13_104_MyPlayer-1.py":   {Data: []byte(`open("table.v2.json"); open("table-5.json")`)},
		"cc_13_105_table-1.v2.json": {Data: []byte("1")}, "cc_13_106_table-5-2.json": {Data: []byte("1")},
		"cc_13_107_part-1.txt": {Data: []byte("1")}, "cc_13_108_part-2-1.txt": {Data: []byte("1")},
	}))
	_, submissions := finder{Reader: Reader{Require: []string{"part-1.txt", "part-2.txt"}}}.submissions(t, dir)
	w := submissions[0]
	assert.True(t, w.Has("MyPlayer.py") && w.Has("table.v2.json") && w.Has("table-5.json"), "%v", w.All)
	assert.True(t, w.Has("part-1.txt") && w.Has("part-2.txt"), "a required name may look like a suffixed one")
	assert.False(t, w.Has("part-3.txt"))
}

func FuzzExportNames(f *testing.F) {
	f.Add("lee_LATE_1_2_a-1.py", "A_5_assignsubmission_file_x.py", "submission_1: {':submitters': [{':name': A}]}")
	f.Add("H_a_attempt_2024-09-24-21-26-03_x", "1-2 - A - Sep 24, 2024 926 PM - x", "")
	f.Fuzz(func(t *testing.T, a, b, metadata string) {
		if !fs.ValidPath(a) || !fs.ValidPath(b) || strings.Contains(a+b, "/") || a == "." || b == "." {
			return
		}
		d := &Download{fsys: fstest.MapFS{a: {}, b: {}, gradescopeMetadata: {Data: []byte(metadata)}}}
		if d.read("x-submissions") != nil {
			return
		}
		labels, parts := map[string]bool{}, map[string]bool{}
		for i, s := range d.Submissions {
			label := d.Labels()[i]
			require.False(t, labels[label] || label == "")
			labels[label] = true
			for _, p := range slices.Concat(s.parts, s.earlier) {
				require.False(t, parts[p.path] && p.path != "", "an entry is in two submissions")
				parts[p.path] = true
			}
			require.True(t, s.Upload == "" || filepath.IsLocal(s.Upload))
		}
	})
}

func TestAStrayNoteDoesNotSplitCanvasFiles(t *testing.T) {
	got := find(t, finder{}, tree{"lee_1_10_a.py": bot, "lee_1_11_b.py": "", "ng_2_12_a.py": bot, "notes.txt": "late: ng"})
	assert.Equal(t, tree{"lee": "1 a.py", "ng": "2 a.py", "notes.txt": "none"}, got)
}

func TestAProgramWithNoBotStartsWhereItsRequiredFilesAre(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, fstest.MapFS{"scratch.py": {}, "src/nim.py": {}}))
	for required, want := range map[string]string{"nim.py": "src/nim.py 0", "NIM.py": "src/nim.py 1", "readme.txt": "scratch.py 1"} {
		w, err := submission.Chooser{Whole: true, Require: []string{required}}.Find(t.Context(), submission.Files{Dir: dir})
		require.NoError(t, err)
		assert.Equal(t, want, w.Name(w.Top)+" "+strconv.Itoa(len(w.Unread)))
	}
}

func TestAMailedBotDoesNotSplitCanvasFiles(t *testing.T) {
	files := tree{"leeann_1_10_a.py": bot, "leeann_1_11_b.py": "", "mailed.py": bot}
	known := Reader{Known: known(new(NewStudent(Canvas, "1", "Lee, Ann")))}
	assert.Equal(t, tree{"leeann": "1 a.py", "mailed.py": "mailed.py"}, find(t, finder{Reader: known}, files))
	files["ng_2_12_a.py"] = bot
	files["oh_3_13_a.py"] = bot
	assert.Equal(t, "1 a.py", find(t, finder{}, files)["leeann"])
}

func TestAClassmatesNumberInAPlainNameIsNoCanvasID(t *testing.T) {
	known := Reader{Known: known(new(NewStudent(Canvas, "13", "Oh, Cy")))}
	got := find(t, finder{Reader: known}, tree{"ann.py": bot, "bo_13_2_final.py": bot})
	assert.Equal(t, tree{"ann.py": "ann.py", "bo_13_2_final.py": "bo_13_2_final.py"}, got)
}

func known(students ...*Student) Students {
	var all Students
	for _, s := range students {
		all.Insert(s)
	}
	return all
}
