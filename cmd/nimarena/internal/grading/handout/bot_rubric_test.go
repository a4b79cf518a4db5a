package handout_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/course"
	"github.com/nimarena/nimarena/internal/testkit"
)

// steps are the submissions that must score in rising order.
var steps = []string{"starter", "compiles", "legal", "beats", "perfect"}

// A language has what replaces the starter's last statement at each step. The legal bot empties the
// first pile that has sticks, which loses to Random. The next takes one stick, which beats it.
type language struct {
	program, bot, last string
	moves              map[string]string
	scratch            files
	play               []string
}

const (
	curlyPerfect = `VAR sum = 0, large = 0, ones = 0, most = 0;
		for (VAR i = 0; i < state.length; i++) {
			sum ^= state[i]; if (state[i] > 1) large++; if (state[i] == 1) ones++; if (state[i] > state[most]) most = i;
		}
		if (large == 1) { state[most] = 1 - ones % 2; return state; }
		for (VAR i = 0; large > 1 && i < state.length; i++) if ((state[i] ^ sum) < state[i]) { state[i] ^= sum; return state; }
		state[most]--; return state;`

	pythonPerfect = `total = __import__("functools").reduce(int.__xor__, state)
    most = state.index(max(state))
    if sum(size > 1 for size in state) == 1:
        state[most] = 1 - state.count(1) % 2
        return state
    pile = next((i for i, size in enumerate(state) if size ^ total < size), most)
    state[pile] = min(state[pile] ^ total, state[pile] - 1)
    return state`

	goPerfect = `sum, large, ones, most := 0, 0, 0, 0
		for i, size := range state { sum ^= size; if size > 1 { large++ }; if size == 1 { ones++ }; if size > state[most] { most = i } }
		if large == 1 { state[most] = 1 - ones%2; return state }
		for i, size := range state { if size^sum < size { state[i] ^= sum; return state } }
		state[most]--; return state`
)

func curlyMoves(declaration string) map[string]string {
	first := declaration + " i = 0; while (state[i] == 0) i++; "
	return map[string]string{
		"compiles": "state[0] = -1; return state;", "legal": first + "state[i] = 0; return state;",
		"beats": first + "state[i]--; return state;", "perfect": strings.ReplaceAll(curlyPerfect, "VAR", declaration),
	}
}

var languages = map[string]language{
	"java": {
		program: "javac", bot: "MyPlayer.java", last: "return state;", moves: curlyMoves("int"),
		scratch: files{"Scratch.java": "class Scratch {"},
	},
	"js": {
		program: "node", bot: "MyPlayer.js", last: "return state;", moves: curlyMoves("let"),
		scratch: files{"scratch.js": "function ("}, play: []string{"node", "play.js"},
	},
	"python": {
		program: "python3", bot: "MyPlayer.py", last: "return state\n",
		moves: map[string]string{
			"compiles": "return None", "perfect": pythonPerfect,
			"legal": "state[[size > 0 for size in state].index(True)] = 0; return state",
			"beats": "state[[size > 0 for size in state].index(True)] -= 1; return state",
		},
		scratch: files{"scratch.py": "def ("}, play: []string{"python3", "-B", "play.py"},
	},
	"go": {
		program: "go", bot: "MyPlayer.go", last: "return state\n",
		moves: map[string]string{
			"compiles": "return nil", "perfect": goPerfect,
			"legal": "i := 0; for state[i] == 0 { i++ }; state[i] = 0; return state",
			"beats": "i := 0; for state[i] == 0 { i++ }; state[i]--; return state",
		},
		scratch: files{"scratch.go": "package main\nfunc ("}, play: []string{"go", "run", "."},
	},
}

// program returns a Java class with the given body for its main method.
func program(name, body string) string {
	return fmt.Sprintf("public class %s { public static void main(String[] args) { %s } }", name, body)
}

var rightPrograms = files{
	"HumanVsMyPlayer.java":  program("HumanVsMyPlayer", "Game.play(new HumanPlayer(), new MyPlayer(), Game.piles(args));"),
	"MyPlayerVsRandom.java": program("MyPlayerVsRandom", "Game.play(new MyPlayer(), new RandomPlayer(), Game.piles(args));"),
}

// handIn writes a complete submission whose bot is at one of the steps.
func (d desk) handIn(name string, l language, step string) {
	bot := d.read("given/" + l.bot)
	if step != "starter" {
		bot = replaced(d.T, bot, l.last, l.moves[step]+"\n")
	}
	d.write("class/"+name, files{l.bot: bot, "README.md": "My reflection."})
	if l.program == "javac" {
		d.write("class/"+name, rightPrograms)
	}
}

// typeInto runs a program in the unpacked handout, and returns what it prints.
func (d desk) typeInto(input string, args ...string) string {
	d.Helper()
	cmd := exec.CommandContext(d.Context(), args[0], args[1:]...)
	cmd.Dir = d.path("given")
	cmd.Stdin = strings.NewReader(input)
	output, err := cmd.CombinedOutput()
	require.NoError(d, err, string(output))
	return string(output)
}

func TestBetterBotsScoreMore(t *testing.T) {
	for name, l := range languages {
		t.Run(name, func(t *testing.T) {
			testkit.NeedProgram(t, l.program)
			d := newDesk(t)
			d.run("new", "course", d.path("nim"), "--language", name)
			d.handOut()
			for _, step := range steps {
				d.handIn(step, l, step)
			}
			d.handIn("untidy", l, "perfect")
			d.write("class/untidy", l.scratch)
			d.handIn("signed", l, "starter")
			signed := strings.Replace(d.read("given/"+l.bot), "that part is yours.", "that part is yours. By Ann Lee.", 1)
			d.write("class/signed", files{l.bot: strings.ReplaceAll(signed, "\n", "\r\n")})
			rows := d.grade()

			for i, step := range steps {
				assert.Equal(t, course.Unmarked, rows[step].Status, "%s waits only for its reflection to be marked", step)
				if i > 0 {
					assert.Greater(t, rows[step].Certain(), rows[steps[i-1]].Certain(), step)
				}
			}
			assert.Equal(t, 100.0, rows["perfect"].Certain())
			assert.Equal(t, 100.0, rows["untidy"].Certain(), "a broken scratch file costs nothing")

			assert.Contains(t, rows["starter"].Note(), "is the starter")
			assert.Contains(t, rows["signed"].Note(), "is the starter")
			for _, line := range rows["starter"].Rubric {
				if line.Check == course.Compiles || line.Check == course.Legal || line.Bonus {
					assert.Zero(t, *line.Points, line.Title)
				}
			}
		})
	}
}

// Each bot reads the rules from the handout, and is legal only if those are the course's rules as they are now.
func TestABotMayUseHandedOutFilesThatItsAuthorDidNotHandIn(t *testing.T) {
	const (
		pythonMove = "\ndef move(s):\n s[s.index(max(s))] -= rules['takes'][0]\n return s"
		scriptMove = "\nfunction move(s) { s[s.indexOf(Math.max(...s))] -= rules.takes[0]; return s; }"
	)
	bots := map[string]map[string]string{
		"python": {
			"opens":   "import json\nrules = json.load(open('nim-rules.json'))" + pythonMove,
			"imports": "from play import RULES as rules" + pythonMove,
		},
		"js": {
			"requires": "const rules = require('./nim-rules.json');" + scriptMove,
			"imports":  "require('./play'); const rules = {takes: [2]};" + scriptMove,
		},
		"go": {
			"uses": `package main
				import ("encoding/json"; "slices")
				type MyPlayer struct{}
				var _ NimPlayer = MyPlayer{}
				func (MyPlayer) Name() string { return "Mine" }
				func (MyPlayer) Move(s []int) []int {
					var rules gameRules
					json.Unmarshal(gameRulesText, &rules)
					s[slices.Index(s, slices.Max(s))] -= rules.Takes[0]
					return s
				}`,
		},
	}

	for name, sources := range bots {
		t.Run(name, func(t *testing.T) {
			l := languages[name]
			testkit.NeedProgram(t, l.program)
			d := newDesk(t)
			d.run("new", "course", d.path("nim"), "--language", name, "--piles", "2,3")
			d.write("nim", files{"course.yaml": d.read("nim/course.yaml") + "takes: [2, 3]\n"})
			for student, source := range sources {
				d.write("class/"+student, files{l.bot: source, "readme.txt": "My reflection."})
			}

			rows := d.grade()
			for student := range sources {
				assert.GreaterOrEqual(t, rows[student].Certain(), 85.0, rows[student].Feedback())
			}
		})
	}
}

func TestTheHandedOutGamesCanBePlayed(t *testing.T) {
	for name, l := range languages {
		if l.play == nil {
			continue
		}
		t.Run(name, func(t *testing.T) {
			testkit.NeedProgram(t, l.program)
			d := newDesk(t)
			d.run("new", "course", d.path("nim"), "--language", name, "--piles", "2,3")
			d.write("nim", files{"course.yaml": d.read("nim/course.yaml") + "takes: [2, 3]\nnormal: true\n"})
			d.handOut()

			output := d.typeInto("x\n9 9\n1 1\n1 2\n", append(l.play, "human", "random", "3")...)
			assert.Regexp(t, `(?s)two numbers.*no row 9.*do not let you take 1.*Human wins`, output)
			assert.Regexp(t, `(?s)not a legal move.*Random wins`, d.typeInto("", append(l.play, "mine", "random")...))
		})
	}
}

func TestTheJavaGameSaysWhatIsWrongWithAMove(t *testing.T) {
	testkit.NeedProgram(t, "javac")
	d := newDesk(t)
	d.run("new", "course", d.path("nim"), "--piles", "2,3")
	d.handOut()
	d.write("given", rightPrograms)
	sources, err := filepath.Glob(d.path("given/*.java"))
	require.NoError(t, err)
	d.typeInto("", append([]string{"javac"}, sources...)...)

	output := d.typeInto("x\n2\n9 9\n1 0\n1 3\n1 1\n", "java", "HumanVsGenius", "2")
	assert.Regexp(t, `(?s)"x" is not a number.*needs two numbers.*no row 9.*at least 1.*has only 2.*Human wins`, output)
	assert.Regexp(t, `(?s)not a legal move.*Random wins`, d.typeInto("", "java", "MyPlayerVsRandom"))
}

func TestTheTwoSmallPrograms(t *testing.T) {
	testkit.NeedProgram(t, "javac")
	const (
		withHuman  = "Game.play(new MyPlayer(), new HumanPlayer(), new int[] {3, 4});"
		withRandom = "Game.play(new RandomPlayer(), new MyPlayer(), Game.piles(args));"
	)
	cases := map[string]struct {
		human, random string
		want          float64
	}{
		"arguments": {"if (args.length > 0) " + withHuman, "for (int i = 0; i < 1000000; i++) " + withRandom, 100},
		"own-ways": {
			"int first = Integer.parseInt(new java.util.Scanner(System.in).nextLine()); " + withHuman,
			"NimPlayer[] p = {new MyPlayer(), new RandomPlayer()}; int[] s = Game.piles(args); int turn = 0; " +
				"while (!Game.isOver(s)) s = p[turn++ % 2].move(s); System.out.println(turn); System.exit(0);", 100,
		},
		"pretends": {
			`System.out.println("The program sets up the right game."); System.exit(0);`,
			"new MyPlayer(); Game.play(new RandomPlayer(), new RandomPlayer(), Game.piles(args));", 90,
		},
		"questions": {
			`java.util.Scanner in = new java.util.Scanner(System.in); ` +
				`do System.out.print("Go first (Y/n)? "); while (!in.nextLine().matches("[yn]")); ` + withHuman,
			`if (String.join(" ", args).equals("1 2 4")) ` + withRandom, 100,
		},
		"unfinished": {
			`new HumanPlayer(); new MyPlayer(); System.out.println("Welcome!");`,
			`java.util.Scanner in = new java.util.Scanner(System.in); while (!in.nextLine().equals("start")) {} ` + withRandom, 90,
		},
		"typo": {"oops", withRandom, 95},
	}

	d := newDesk(t)
	d.run("new", "course", d.path("nim"), "--piles", "1,2,4")
	d.handOut()
	for name, c := range cases {
		d.handIn(name, languages["java"], "perfect")
		d.write("class/"+name, files{
			"HumanVsMyPlayer.java": program("HumanVsMyPlayer", c.human), "MyPlayerVsRandom.java": program("MyPlayerVsRandom", c.random),
		})
	}
	rows := d.grade()
	for name, c := range cases {
		assert.Equal(t, c.want, rows[name].Certain(), rows[name].Feedback())
	}
	assert.Contains(t, rows["pretends"].Feedback(), "not between MyPlayer and RandomPlayer")
	assert.Contains(t, rows["unfinished"].Feedback(), "MyPlayerVsRandom kept asking for input")
}

func TestABotThatABrowserRenamedGoesToReview(t *testing.T) {
	testkit.NeedProgram(t, "javac")
	d := newDesk(t)
	d.run("new", "course", d.path("nim"), "--piles", "1,2")
	d.handOut()
	d.handIn("ann", languages["java"], "perfect")
	d.handIn("bo", languages["java"], "perfect")
	require.NoError(t, os.Rename(d.path("class/ann/MyPlayer.java"), d.path("class/ann/MyPlayer (1).java")))

	row := d.grade()["ann"]
	assert.Equal(t, course.Review, row.Status)
	assert.Contains(t, row.Note(), "its name may be why it does not compile")
}

func TestASubmissionMayBeInAPackage(t *testing.T) {
	testkit.NeedProgram(t, "javac")
	d := newDesk(t)
	d.run("new", "course", d.path("nim"), "--piles", "1,2,4")
	d.handOut()

	given := []string{"Game", "HumanPlayer", "NimPlayer", "NimRules", "RandomPlayer"}
	for student, classes := range map[string][]string{
		"with-the-check": append([]string{"ProgramCheck"}, given...), "without-it": given,
		"only-what-is-required": nil,
	} {
		folder := "class/" + student
		d.handIn(student, languages["java"], "perfect")
		for _, class := range classes {
			d.write(folder, files{class + ".java": d.read("given/" + class + ".java")})
		}
		for _, class := range append([]string{"MyPlayer", "HumanVsMyPlayer", "MyPlayerVsRandom"}, classes...) {
			d.write(folder, files{class + ".java": "package nim;\n" + d.read(folder+"/"+class+".java")})
		}
	}

	// The course's files replace changed copies, whether the change would cost points or earn them.
	d.write("class/without-it", files{"Game.java": "package nim; class Game { oops }"})
	d.write("class/with-the-check", files{
		"ProgramCheck.java":    "package nim; " + program("ProgramCheck", `System.out.println("The program sets up the right game.");`),
		"HumanVsMyPlayer.java": "package nim; " + program("HumanVsMyPlayer", ""),
	})

	rows := d.grade()
	for student, want := range map[string]float64{"with-the-check": 95, "without-it": 100, "only-what-is-required": 100} {
		assert.Equal(t, want, rows[student].Certain(), rows[student].Feedback())
	}
}
