import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Locale;

/**
 * Tests one part of a student's Board, and says what is wrong with it. It calls Board by
 * reflection, so that a missing method fails only the tests that need that method.
 */
public class BoardTest {
  private static final PrintStream SCREEN = System.out;
  private static final ByteArrayOutputStream PRINTED = new ByteArrayOutputStream();

  /** Takes the name of the part to test. It exits with 1 at the first thing that is wrong. */
  public static void main(String[] args) {
    System.setOut(new PrintStream(PRINTED, true));
    System.setErr(System.out); // A person sees error messages on the same screen.
    try {
      test(args[0]);
    } catch (NoSuchMethodException e) {
      // Java calls a constructor "<init>".
      String member = e.getMessage().replace("Board.<init>", "the constructor Board");
      fail("Board.java needs " + member);
    } catch (InvocationTargetException e) {
      fail("Board threw " + e.getCause());
    } catch (Exception | Error e) {
      fail("testing Board ended with " + e);
    }
    SCREEN.println("Board passed this test.");
  }

  private static void test(String part) throws Exception {
    switch (part) {
      case "rows":
        testRows();
        break;
      case "remove":
        testRemove();
        break;
      case "invalid":
        testInvalid();
        break;
      case "empty":
        testEmpty();
        break;
      default:
        fail("BoardTest has no part called " + part);
    }
  }

  private static void testRows() throws Exception {
    for (int sticks : new int[] {1, 4, 7}) {
      Object board = newBoard(sticks);
      String[] lines = board.toString().trim().split("\\s*[\\r\\n]\\s*");
      check(lines.length == 3, "toString() should give three lines, but gave:\n" + board);
      checkRows(board, "after new Board(" + sticks + ")", sticks, sticks, sticks);
    }

    Object first = newBoard(2);
    newBoard(6);
    checkRows(first, "on a Board(2), after another Board was made", 2, 2, 2);
  }

  private static void testRemove() throws Exception {
    Object board = newBoard(5);
    remove(board, 1, 2);
    checkRows(board, "after new Board(5) and removeSticks(1, 2)", 3, 5, 5);
    remove(board, 3, 5);
    checkRows(board, "after a further removeSticks(3, 5)", 3, 5, 0);
    remove(board, 2, 1);
    checkRows(board, "after a further removeSticks(2, 1)", 3, 4, 0);
    check(!saidInvalid(), "a valid move should not print Invalid move");
  }

  private static void testInvalid() throws Exception {
    Object board = newBoard(3);
    remove(board, 1, 3);
    remove(board, 2, 1);
    String before = board.toString();

    for (int[] move : new int[][] {{0, 1}, {4, 1}, {-1, 1}, {3, 0}, {3, -1}, {2, 3}, {1, 1}}) {
      String call = "with 0, 2 and 3 sticks, removeSticks(" + move[0] + ", " + move[1] + ")";
      PRINTED.reset();
      remove(board, move[0], move[1]);
      check(saidInvalid(), call + " should print Invalid move");
      check(board.toString().equals(before), call + " should change nothing");
    }
  }

  private static void testEmpty() throws Exception {
    for (int last = 1; last <= 3; last++) {
      Object board = newBoard(1);
      check(!isEmpty(board), "a new board should not be empty");
      for (int row = 1; row <= 3; row++) {
        if (row != last) {
          remove(board, row, 1);
        }
      }
      check(!isEmpty(board), "a board with a stick in row " + last + " should not be empty");
      remove(board, last, 1);
      check(isEmpty(board), "a board with no stick should be empty");
    }
  }

  private static Object newBoard(int sticks) throws Exception {
    Constructor<?> constructor = Board.class.getDeclaredConstructor(int.class);
    constructor.setAccessible(true);
    return constructor.newInstance(sticks);
  }

  private static void remove(Object board, int row, int count) throws Exception {
    Method method = Board.class.getDeclaredMethod("removeSticks", int.class, int.class);
    method.setAccessible(true);
    method.invoke(board, row, count);
  }

  private static boolean isEmpty(Object board) throws Exception {
    Method method = Board.class.getDeclaredMethod("isEmpty");
    method.setAccessible(true);
    return Boolean.TRUE.equals(method.invoke(board));
  }

  private static boolean saidInvalid() {
    return squeezed(PRINTED.toString()).contains("invalidmove");
  }

  private static void checkRows(Object board, String when, int... rows) {
    StringBuilder expected = new StringBuilder();
    for (int row = 0; row < rows.length; row++) {
      expected.append("Row ").append(row + 1).append(':');
      for (int stick = 0; stick < rows[row]; stick++) {
        expected.append(" |");
      }
      expected.append('\n');
    }
    check(squeezed(board.toString()).equals(squeezed(expected.toString())),
        when + ", toString() should give:\n" + expected + "It gave:\n" + board);
  }

  /** Letter case and white space do not matter. */
  private static String squeezed(String text) {
    return text.replaceAll("\\s", "").toLowerCase(Locale.ROOT);
  }

  private static void check(boolean holds, String problem) {
    if (!holds) {
      fail(problem);
    }
  }

  private static void fail(String problem) {
    SCREEN.println("This test failed: " + problem);
    System.exit(1);
  }
}
