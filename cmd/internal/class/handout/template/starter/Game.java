/** Referees a game between two players. */
public final class Game {
  private Game() {}

  /** Reads the piles from the command line. With none, they are 1 2 3 4 5. */
  public static int[] piles(String[] args) {
    if (args.length == 0) {
      return new int[] {1, 2, 3, 4, 5};
    }
    int[] piles = new int[args.length];
    for (int i = 0; i < args.length; i++) {
      if (!args[i].matches("[1-9][0-9]{0,2}")) {
        System.err.println(args[i] + " is not a pile: give numbers from 1 to 999, such as 1 2 3");
        System.exit(2);
      }
      piles[i] = Integer.parseInt(args[i]);
    }
    return piles;
  }

  /** Returns how many sticks are left. */
  public static long sticks(int[] state) {
    long sticks = 0;
    for (int size : state) {
      sticks += size;
    }
    return sticks;
  }

  /** Reports whether next is state with exactly one pile made smaller. */
  public static boolean isLegal(int[] state, int[] next) {
    if (next == null || next.length != state.length) {
      return false;
    }
    int changed = 0;
    for (int i = 0; i < state.length; i++) {
      if (next[i] < 0 || next[i] > state[i]) {
        return false;
      }
      if (next[i] < state[i]) {
        changed++;
      }
    }
    return changed == 1;
  }

  /** Plays and shows one game, and returns the winner. An illegal move loses. */
  public static NimPlayer play(NimPlayer first, NimPlayer second, int[] piles) {
    NimPlayer mover = first;
    int[] state = piles.clone();
    while (sticks(state) > 0) {
      show(state);
      System.out.println(mover.getName() + " to move.");
      int[] next = mover.move(state.clone());
      if (isLegal(state, next)) {
        state = next.clone();
      } else {
        System.out.println(mover.getName() + " made an illegal move.");
        state = new int[0];
      }
      mover = mover == first ? second : first;
    }
    System.out.println(mover.getName() + " wins.");
    return mover;
  }

  private static void show(int[] state) {
    System.out.println();
    for (int i = 0; i < state.length; i++) {
      System.out.print("Row " + (i + 1) + ":");
      for (int stick = 0; stick < state[i]; stick++) {
        System.out.print(" |");
      }
      System.out.println();
    }
  }
}
