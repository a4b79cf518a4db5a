/** Tests a student's Board, and says what is wrong with it. */
public class BoardTest {
  /** Exits with 1 at the first test that fails. */
  public static void main(String[] args) {
    Board board = new Board(1, 2, 3);
    check(shows(board, "Row1:|Row2:||Row3:|||"), "new Board(1, 2, 3) shows 1, 2 and 3 sticks");
    check(!board.isEmpty(), "a new board is not empty");
    for (int[] move : new int[][] {{0, 1}, {4, 1}, {2, 0}, {2, -1}, {2, 3}}) {
      String call = "removeSticks(" + move[0] + ", " + move[1] + ")";
      check(!board.removeSticks(move[0], move[1]), call + " returns false");
      check(shows(board, "Row1:|Row2:||Row3:|||"), call + " changes nothing");
    }
    check(board.removeSticks(3, 2), "removeSticks(3, 2) returns true");
    check(shows(board, "Row1:|Row2:||Row3:|"), "removeSticks(3, 2) leaves 1 stick in row 3");
    check(board.removeSticks(1, 1) && board.removeSticks(2, 2), "a whole row may be taken");
    check(!board.isEmpty(), "a board with one stick is not empty");
    check(board.removeSticks(3, 1) && board.isEmpty(), "a board with no stick is empty");
    System.out.println("Board passed every test.");
  }

  private static boolean shows(Board board, String rows) {
    return board.toString().replaceAll("\\s", "").equalsIgnoreCase(rows);
  }

  private static void check(boolean holds, String what) {
    if (!holds) {
      System.out.println("This should hold, and does not: " + what);
      System.exit(1);
    }
  }
}
