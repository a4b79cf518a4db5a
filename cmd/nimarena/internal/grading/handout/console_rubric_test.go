package handout_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/course"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/examine"
	"github.com/nimarena/nimarena/cmd/nimarena/internal/grading/submission"
	"github.com/nimarena/nimarena/internal/testkit"
	"github.com/nimarena/nimarena/players/external"
)

// chatty makes a Scanner for each answer, prints more than it has to, and checks moves by itself.
var chatty = files{
	"Board.java": `class Board {
		int[] r;
		Board(int n) { r = new int[] {0, n, n, n}; }
		boolean fits(int row, int n) { return row > 0 && row < 4 && n > 0 && n <= r[row]; }
		void removeSticks(int row, int n) { if (fits(row, n)) r[row] -= n; else System.out.println("Invalid move!"); }
		boolean isEmpty() { return r[1] + r[2] + r[3] == 0; }
		public String toString() { return "Row 1: " + "|".repeat(r[1]) + "\nRow 2: " + "|".repeat(r[2]) + "\nRow 3: " + "|".repeat(r[3]); }
	}`,
	"Nim.java": `import java.util.*;
	public class Nim {
		static Scanner ask(String question) { System.out.println(question); return new Scanner(System.in); }
		public static void main(String[] args) {
			System.out.println("*** Welcome! Whoever takes the last stick loses. ***");
			String[] who = {ask("Who's first?").next(), ask("And second?").next()};
			for (int i = 0; i < 2; i++) System.out.println("If " + who[i] + " takes it, " + who[1 - i] + " wins.");
			List<Integer> all = new ArrayList<>();
			int[] won = {0, 0};
			do {
				Board b = new Board(ask("How big (1 to 20)?").nextInt());
				System.out.println(b);
				int turn = 0;
				int[] took = {0, 0};
				while (!b.isEmpty()) {
					Scanner in = ask("Round " + (turn + 1) + ". Your go, " + who[turn % 2]);
					int row = in.nextInt(), n = in.nextInt();
					if (!b.fits(row, n)) { System.out.println("Try again."); continue; }
					b.removeSticks(row, n);
					took[turn++ % 2] += n;
					System.out.println("\n" + b + "\n---------");
				}
				System.out.println("Game over: " + who[turn % 2] + " WINS!\nRounds: " + turn + ".");
				for (int i = 0; i < 2; i++) System.out.println("Sticks taken by " + who[i] + ":\t" + took[i]);
				won[turn % 2]++;
				for (int i = 0; i < 2; i++) System.out.println(who[i] + " wins: " + won[i]);
				all.add(turn);
			} while (ask("Again?").next().startsWith("y"));
			for (int i = 0; i < 2; i++) System.out.println("Games won by " + who[i] + ": " + won[i]);
			System.out.printf(Locale.ROOT, "Average rounds: %.2f%n", all.stream().mapToInt(n -> n).average().getAsDouble());
			System.out.println("Fewest rounds: " + Collections.min(all) + "\nMost rounds: " + Collections.max(all) + "\nBye!");
		}
	}`,
}

// buffered reads with a BufferedReader, prints in colour, learns of an invalid move from a count, and
// waits for Enter before it ends.
var buffered = files{
	"Board.java": `public class Board {
		private final int[] rows = new int[3];
		public Board(int sticks) { java.util.Arrays.fill(rows, sticks); }
		public int removeSticks(int row, int count) {
			try { if (count > 0 && rows[row - 1] >= count) { rows[row - 1] -= count; return count; } } catch (RuntimeException e) { }
			System.err.println("Invalid move.");
			return 0;
		}
		public boolean isEmpty() { return java.util.Arrays.stream(rows).sum() == 0; }
		public String toString() {
			String text = "";
			for (int i = 0; i < 3; i++) text += String.format("Row %d: %s%n", i + 1, "| ".repeat(rows[i]));
			return text;
		}
	}`,
	"Nim.java": `import java.io.*;
	public class Nim {
		static BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
		static String ask() throws IOException { System.out.print("> "); return in.readLine(); }
		public static void main(String[] args) throws IOException {
			String a = ask(), b = ask();
			int games = 0, winsA = 0, sum = 0, min = 999, max = 0;
			while (true) {
				Board board = new Board(Integer.parseInt(ask()));
				int rounds = 0, byA = 0, byB = 0;
				while (!board.isEmpty()) {
					String[] move = ask().split(" ");
					int took = board.removeSticks(Integer.parseInt(move[0]), Integer.parseInt(move[1]));
					if (took > 0 && rounds++ % 2 == 0) byA += took; else byB += took;
					System.out.println(board);
				}
				System.out.println("\u001b[1m" + (rounds % 2 == 0 ? a : b) + "\u001b[0m wins.");
				System.out.println("Rounds: " + rounds + ", Sticks taken by " + a + ": " + byA + ", Sticks taken by " + b + ": " + byB);
				games++; winsA += 1 - rounds % 2; sum += rounds; min = Math.min(min, rounds); max = Math.max(max, rounds);
				if (ask().equals("n")) break;
			}
			System.out.println("Games won by " + a + ": " + winsA + "\nGames won by " + b + ": " + (games - winsA));
			System.out.println("Average rounds: " + (float) sum / games + "\nFewest rounds: " + min + "\nMost rounds: " + max);
			System.out.println("Press Enter to quit");
			System.exit(ask().length());
		}
	}`,
}

func consoleCourse(t *testing.T) (d desk, reference files) {
	testkit.NeedProgram(t, "javac")
	d = newDesk(t)
	d.run("new", "course", d.path("nim"), "--task", "console")
	return d, files{"Board.java": d.read("nim/private/Board.java"), "Nim.java": d.read("nim/private/Nim.java")}
}

func TestCorrectGamesGetFullMarksAndCannedOnesLittle(t *testing.T) {
	d, reference := consoleCourse(t)
	d.handOut()
	_, example, _ := strings.Cut(d.read("given/ASSIGNMENT.txt"), "Name of player 1")
	example, _, _ = strings.Cut(example, "\n\n")

	public, err := course.Read(d.path("given/course.yaml"), "")
	require.NoError(t, err)
	assert.Equal(t, []string{"Ann wins"}, public.Rubric[3].Reject, "students run the same scripts")

	d.write("class/reference", reference)
	d.write("class/chatty", chatty)
	d.write("class/buffered", buffered)
	d.write("class/canned", files{
		"Board.java": "class Board {}",
		"Nim.java":   program("Nim", `System.out.println("`+strings.ReplaceAll(example, "\n", `\n`)+`");`),
	})
	d.write("class/fussy", reference)
	d.write("class/fussy", files{"Board.java": replaced(t, reference["Board.java"], "public Board(int sticks) {",
		"public Board(int sticks) { if (sticks < 3) throw new IllegalArgumentException();")})
	d.write("class/no-program", files{"Board.java": reference["Board.java"]})
	d.write("class/typo", files{"Board.java": reference["Board.java"], "Nim.java": reference["Nim.java"] + "oops"})
	rows := d.grade()

	for _, name := range []string{"reference", "chatty", "buffered"} {
		assert.Equal(t, 85.0, rows[name].Certain(), rows[name].Feedback())
		assert.Equal(t, course.Unmarked, rows[name].Status)
	}
	assert.LessOrEqual(t, rows["canned"].Certain(), 15.0)
	assert.Contains(t, rows["canned"].Feedback(), "Board.java needs the constructor Board(int)")
	assert.Greater(t, rows["typo"].Certain(), rows["no-program"].Certain())
	assert.Equal(t, course.Unmarked, rows["fussy"].Status, "a game that runs is marked for its style")
}

// A bug is one change to the reference solution, and the line of the rubric that must notice it.
type bug struct{ line, file, old, replacement string }

var bugs = []bug{
	{"A new Board shows three full rows", "Board.java", `text.append('\n')`, `text.append(' ')`},
	{"A new Board shows three full rows", "Board.java", "private final int[] rows", "private static int[] rows"},
	{"removeSticks takes the sticks", "Board.java", "rows[row - 1] -= count", "rows[row - 1]--"},
	{"removeSticks refuses a bad row or count", "Board.java", `System.out.println("Invalid move");`, ""},
	{"isEmpty says whether no stick is left", "Board.java", "rows[0] + rows[1] + rows[2]", "rows[0] + rows[2]"},
	{"Nim runs", "Nim.java", "nim.askNames();", "nim.names[2] = null;"},
	{"Plays the example, and ends", "Nim.java", "nim.printStatistics();", "nim.printStatistics(); nim.wins[2]++;"},
	{"Plays three games, the first with two invalid moves", "Nim.java", "continue;", "return;"},
	{"Plays three games, the first with two invalid moves", "Nim.java", `names[player] + " wins"`, `names[wins[0] > 0 ? 0 : player] + " wins"`},
	{"Prints the board after every move", "Nim.java", "System.out.print(board);", "if (!board.isEmpty()) System.out.print(board);"},
	{"Reads numbers that have two digits", "Board.java", "count < 1", "count < 1 || count > 9"},
	{"Whoever empties the board loses", "Nim.java", `names[player] + " wins"`, `names[1] + " wins"`},
	{"Whoever empties the board loses", "Nim.java", `names[player] + " wins"`, `names[0] + " wins\n" + names[1] + " wins"`},
	{"Counts the rounds", "Nim.java", `"Rounds: " + rounds`, `"Rounds: " + 3`},
	{"Counts the sticks that each player takes", "Nim.java", "taken[player] += count", "taken[player] += 2"},
	{"After an invalid move, the same player moves", "Nim.java", "continue;", "player = 1 - player; continue;"},
	{"An invalid move is not a round", "Nim.java", "continue;", "rounds++; continue;"},
	{"Plays again with the same names and a new size", "Nim.java", "nim.askNames();\n    do {", "do { nim.askNames();"},
	{"The first player starts every game, and the counts start again", "Nim.java", "int player = 0;", "int player = (wins[0] + wins[1]) % 2;"},
	{"Counts the games that each player wins", "Nim.java", "wins[player]++", "wins[1 - player]++"},
	{"Gives the average rounds", "Nim.java", "roundsPerGame.getAverage()", "Math.floor(roundsPerGame.getAverage())"},
	{"Gives the fewest rounds", "Nim.java", "roundsPerGame.getMin()", "roundsPerGame.getMax()"},
	{"Gives the fewest rounds", "Nim.java", "roundsPerGame.getMin()", "Math.min(10, roundsPerGame.getMin())"},
	{"Gives the most rounds", "Nim.java", "roundsPerGame.getMax()", "roundsPerGame.getSum()"},
}

// Each bug is run against its own line alone, which keeps the test quick.
func TestEachRequirementOfTheGameHasALineThatNoticesItsBug(t *testing.T) {
	d, reference := consoleCourse(t)
	c, err := course.Read(d.path("nim/course.yaml"), "")
	require.NoError(t, err)
	builder, err := external.NewBuilder(t.Context(), external.Options{CacheDir: t.TempDir()})
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, builder.Close()) })

	unproved := map[string]bool{}
	for _, l := range c.Rubric {
		if l.Run != "" {
			unproved[l.Name] = true
		}
	}

	for _, b := range bugs {
		delete(unproved, b.line)
		t.Run(b.line, func(t *testing.T) {
			t.Parallel()
			student := newDesk(t)
			student.write(".", reference)
			student.write(".", files{b.file: replaced(t, reference[b.file], b.old, b.replacement)})

			oneLine := c.Without(func(l course.Line) bool { return l.Name != b.line })
			examiner := examine.Examiner{Builder: builder, Course: oneLine, Chooser: submission.Chooser{Require: c.Require}}
			results, err := examiner.Examine(t.Context(), submission.Files{Dir: student.dir})
			require.NoError(t, err)
			require.Equal(t, 1.0, *results.Checks[course.Compiles].Share, "the bug must compile")

			row := oneLine.Score(&results, course.Marks{})
			assert.Equal(t, "0", row.ScoreText())
			assert.Positive(t, row.Max)
		})
	}
	assert.Empty(t, unproved)
}
