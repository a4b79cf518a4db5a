/** The rules of this term's game. nimarena writes each return line from the course file. */
public final class NimRules {
  private NimRules() {}

  /** Reports whether the player who makes the last move wins. Otherwise they lose. */
  public static boolean lastMoveWins() {
    return false;
  }

  /** Reports whether a move may take that many sticks from a pile of that size. */
  public static boolean allows(int size, int take) {
    return take >= 1 && take <= size;
  }

  /** Returns the piles to play with, unless others are given. */
  public static int[] start() {
    return new int[] {1, 2, 3, 4, 5};
  }
}
