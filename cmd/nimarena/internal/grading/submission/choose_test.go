package submission

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nimarena/nimarena/players/external"
)

// These sources stand for what a language would find in a file.
const (
	bot      = "def move(piles): return 1\n"
	otherBot = "def move(piles): return 2\n"
	helper   = "def show(piles): pass\n"
	broken   = "def move(piles) broken\n"
)

// A tree has the text of each file, by its path.
type tree map[string]string

func (files tree) save(t *testing.T) string {
	dir := t.TempDir()
	for name, text := range files {
		path := filepath.Join(dir, name)
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
		require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	}
	return dir
}

// fakeHasMove answers as a language would, without running one.
func fakeHasMove(_ context.Context, source external.Source) (bool, error) {
	text := string(ReadFile(source.Path))
	if strings.Contains(text, "broken") {
		return false, &external.BuildError{Reason: "does not compile"}
	}
	return strings.Contains(text, "def move("), nil
}

func TestWhichFileIsGraded(t *testing.T) {
	for name, c := range map[string]struct {
		files   tree
		given   tree // the course's own files
		chooser Chooser

		bot, top string // the files that are chosen; top is the bot's unless it is given
		problem  string // each of these is a part of the text, or empty if there must be no text
		review   string
		remark   string
		unread   string
	}{
		"the only source": {
			files: tree{"nim.py": helper, "readme.txt": "Mine."},
			bot:   "nim.py",
		},
		"the expected name, in any spelling": {
			files: tree{"src/my_player.py": bot, "board.py": helper},
			bot:   "src/my_player.py",
		},
		"another expected name": {
			files: tree{"MyPlayer.py": helper, "Robot.py": bot}, chooser: Chooser{Entry: "robot"},
			bot: "Robot.py",
		},
		"an expected name with its folder": {
			files: tree{"MyPlayer.py": helper, "final/MyPlayer.py": bot}, chooser: Chooser{Entry: "final/MyPlayer.py"},
			bot: "final/MyPlayer.py", review: "two versions",
		},
		"the file that the user names": {
			files: tree{"a.py": bot, "b.py": helper}, chooser: Chooser{Pinned: "b.py"},
			bot: "b.py", remark: "graded b.py, not a.py", unread: "a.py",
		},
		"the only source with a move": {
			files: tree{"a.py": helper, "b.py": bot},
			bot:   "b.py", remark: "graded b.py",
		},
		"the only move, beside a source that does not load": {
			files: tree{"a.py": broken, "b.py": bot},
			bot:   "b.py", remark: "graded b.py", review: "a.py does not load",
		},
		"two moves": {
			files:   tree{"a.py": bot, "b.py": otherBot},
			problem: "not clear which file is the bot: a.py, b.py", review: "not clear", top: "a.py",
		},
		"no move": {
			files:   tree{"a.py": helper, "b.py": "x = 1"},
			problem: "none of a.py, b.py is called MyPlayer", review: "not clear", top: "a.py",
		},
		"two copies with the same code, of which one has its neighbours": {
			files: tree{"a/MyPlayer.py": bot, "b/MyPlayer.py": "# Final.\n" + bot, "b/table.txt": "1"},
			bot:   "b/MyPlayer.py",
		},
		"two versions of the bot": {
			files:   tree{"a/MyPlayer.py": bot, "b/MyPlayer.py": otherBot},
			problem: "not clear which file is the bot", review: "not clear", top: "a/MyPlayer.py",
		},
		"two versions of a helper": {
			files: tree{"MyPlayer.py": bot, "a/board.py": helper, "b/board.py": "x = 1"},
			bot:   "MyPlayer.py", review: "two versions of one file",
		},
		"another bot beside the expected one": {
			files: tree{"MyPlayer.py": bot, "old.py": otherBot},
			bot:   "MyPlayer.py", remark: "not old.py", unread: "old.py",
		},
		"another bot in another upload": {
			files: tree{"first.zip/MyPlayer.py": bot, "second.zip/final.py": otherBot},
			bot:   "first.zip/MyPlayer.py", remark: "not second.zip/final.py", unread: "final.py", review: "final.py",
		},
		"junk files and installed packages": {
			files: tree{"a.py": bot, "__MACOSX/b.py": otherBot, ".c.py": otherBot, "node_modules/d.js": otherBot},
			bot:   "a.py",
		},
		"an archive that was not unpacked": {
			files: tree{"a.py": bot, "hw.jar": "PK\x03\x04", "essay.docx": "PK\x03\x04"},
			bot:   "a.py", remark: "did not open hw.jar.", unread: "hw.jar, which",
		},
		"no file": {
			problem: "there is no file",
		},
		"no source": {
			files:   tree{"nim.rb": ""},
			problem: "no .py, .ipynb, .java, .js or .go file among nim.rb",
		},
		"another language than the course's": {
			files: tree{"MyPlayer.py": bot}, chooser: Chooser{Language: "java"},
			problem: "must be written in java",
		},
		"a required bot that is missing": {
			files: tree{"main.py": helper}, chooser: Chooser{Require: []string{"MyPlayer.py"}},
			problem: "there is no MyPlayer.py yet, only main.py", review: "there is no", top: "main.py",
		},
		"a copy of the course's bot": {
			files: tree{"random.py": "# Mine.\n" + bot, "mine.py": otherBot}, given: tree{"random.py": bot},
			bot: "mine.py",
		},
		"a changed Java file, which the course's copy replaces": {
			files: tree{"MyPlayer.java": "class MyPlayer {}", "Game.java": "class Game { int mine; }"},
			given: tree{"Game.java": "class Game {}"},
			bot:   "MyPlayer.java", remark: "Game.java is one of the course's own files",
		},
		"a Java starter that is the program": {
			files: tree{"Nim.java": "class Nim { int mine; }"}, given: tree{"Nim.java": "class Nim {}"},
			chooser: Chooser{Whole: true, Runs: true},
			top:     "Nim.java",
		},
		"a Java starter beside a new helper": {
			files: tree{"Board.java": "class Board {}", "Nim.java": "class Nim { int mine; }"},
			given: tree{"Nim.java": "class Nim {}"}, chooser: Chooser{Whole: true, Runs: true},
			top: "Nim.java",
		},
		"a required Java file that the course's copy replaces": {
			files: tree{"Board.java": "class Board {}", "Nim.java": "class Nim { int mine; }"},
			given: tree{"Nim.java": "class Nim {}"}, chooser: Chooser{Whole: true, Require: []string{"Board.java", "Nim.java"}},
			top: "Board.java", review: "Nim.java is required, but",
		},
		"a changed Python file, which Python finds before the course's": {
			files: tree{"MyPlayer.py": bot, "game.py": helper}, given: tree{"game.py": "pass"},
			bot: "MyPlayer.py",
		},
		"a program starts where its required source is": {
			files:   tree{"setup.py": helper, "hw/game.py": helper + "pass"},
			chooser: Chooser{Whole: true, Require: []string{"game.py"}},
			top:     "hw/game.py",
		},
		"required sources in two folders": {
			files:   tree{"game.py": helper, "lib/board.py": "pass"},
			chooser: Chooser{Whole: true, Require: []string{"game.py", "board.py"}},
			top:     "game.py", unread: "lib/board.py, where",
		},
		"only text that was typed into the course system": {
			files: tree{TypedDir + "/text.html": "See my mail."}, chooser: Chooser{Whole: true},
			problem: "no file was handed in",
		},
	} {
		t.Run(name, func(t *testing.T) {
			dir := c.files.save(t)
			chooser := c.chooser
			chooser.Entry = cmp.Or(chooser.Entry, DefaultEntry)
			chooser.Course = []string{c.given.save(t)}
			chooser.HasMove = fakeHasMove
			inDir := func(name string) string {
				if name == "" {
					return ""
				}
				return filepath.Join(dir, name)
			}
			chooser.Pinned = inDir(chooser.Pinned)

			found, err := chooser.Find(t.Context(), Files{Dir: dir})

			require.NoError(t, err)
			assert.Equal(t, inDir(c.bot), found.Bot, "the bot")
			assert.Equal(t, inDir(cmp.Or(c.top, c.bot)), found.Top, "where commands start")
			assertSays(t, c.problem, found.Problem)
			assertSays(t, c.review, found.ReviewReasons...)
			assertSays(t, c.remark, found.Remarks...)
			assertSays(t, c.unread, found.Unread...)
		})
	}
}

// assertSays requires the texts to contain part, or to be empty if part is.
func assertSays(t *testing.T, part string, texts ...string) {
	t.Helper()
	all := strings.Join(texts, "\n")
	if part == "" {
		assert.Empty(t, all)
	}
	assert.Contains(t, all, part)
}

func TestAFaultOfTheMachineChoosesNothing(t *testing.T) {
	noPython := errors.New("python3 is not on PATH")
	chooser := Chooser{
		Entry:   DefaultEntry,
		HasMove: func(context.Context, external.Source) (bool, error) { return false, noPython },
	}

	_, err := chooser.Find(t.Context(), Files{Dir: tree{"a.py": bot, "b.py": helper}.save(t)})

	assert.ErrorIs(t, err, noPython)
}
