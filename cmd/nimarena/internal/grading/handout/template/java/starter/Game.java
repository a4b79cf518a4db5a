import java.util.Arrays;
import java.util.function.BiConsumer;

/** Referees a game between two players. */
public final class Game {
  /** Is told who plays, as each game starts. Only ProgramCheck needs this. */
  static BiConsumer<NimPlayer, NimPlayer> onStart;

  private Game() {}

  /** Reads the piles from the command line. With none, they are the usual ones. */
  public static int[] piles(String[] args) {
    if (args.length == 0) {
      return NimRules.start();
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

  /** Reports whether next is state after one move that the rules allow. */
  public static boolean isLegal(int[] state, int[] next) {
    if (next == null || next.length != state.length) {
      return false;
    }
    int changed = 0;
    for (int i = 0; i < state.length; i++) {
      if (next[i] != state[i] && !NimRules.allows(state[i], state[i] - next[i])) {
        return false;
      }
      if (next[i] < state[i]) {
        changed++;
      }
    }
    return changed == 1;
  }

  /** Reports whether no move is left, which ends the game. */
  public static boolean isOver(int[] state) {
    for (int size : state) {
      for (int take = 1; take <= size; take++) {
        if (NimRules.allows(size, take)) {
          return false;
        }
      }
    }
    return true;
  }

  /** Plays and shows one game, and returns the winner. An illegal move loses. */
  public static NimPlayer play(NimPlayer first, NimPlayer second, int[] piles) {
    if (onStart != null && !isOver(piles)) {
      onStart.accept(first, second);
    }

    NimPlayer mover = first;
    NimPlayer other = second;
    int[] state = piles.clone();
    while (!isOver(state)) {
      show(state);
      System.out.println(mover.getName() + " to move.");
      int[] next = ask(mover, state);
      if (!isLegal(state, next)) {
        System.out.println("Given " + Arrays.toString(state) + ", " + mover.getName()
            + " returned " + Arrays.toString(next) + ", which is not a legal move.");
        return announce(other);
      }
      state = next.clone();
      NimPlayer moved = mover;
      mover = other;
      other = moved;
    }
    return announce(NimRules.lastMoveWins() ? other : mover);
  }

  private static int[] ask(NimPlayer player, int[] state) {
    try {
      return player.move(state.clone());
    } catch (RuntimeException e) {
      e.printStackTrace();
      return null;
    }
  }

  private static NimPlayer announce(NimPlayer winner) {
    System.out.println(winner.getName() + " wins.");
    return winner;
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
