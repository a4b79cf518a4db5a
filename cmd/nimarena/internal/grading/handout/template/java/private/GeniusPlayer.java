/** Plays perfectly. Students get only its class file, so don't hand out this folder. */
public class GeniusPlayer implements NimPlayer {
  private int[] values = new int[0];

  @Override
  public String getName() {
    return "Genius";
  }

  @Override
  public int[] move(int[] state) {
    int[] legal = null;
    for (int pile = 0; pile < state.length; pile++) {
      for (int take = state[pile]; take >= 1; take--) {
        if (NimRules.allows(state[pile], take)) {
          legal = state.clone();
          legal[pile] -= take;
          if (isLost(legal)) {
            return legal;
          }
        }
      }
    }
    return legal;
  }

  /** The nim-sum of the piles' values decides, but for the end of a misere game. */
  private boolean isLost(int[] state) {
    int sum = 0;
    boolean anyLarge = false;
    for (int size : state) {
      sum ^= value(size);
      anyLarge |= value(size) > 1;
    }
    return sum == (NimRules.lastMoveWins() || anyLarge ? 0 : 1);
  }

  /** A pile's value is the least number that is not the value of a pile one move away. */
  private int value(int size) {
    if (size >= values.length) {
      values = new int[2 * size + 1];
      for (int pile = 0; pile < values.length; pile++) {
        boolean[] reached = new boolean[pile + 1];
        for (int take = 1; take <= pile; take++) {
          reached[values[pile - take]] |= NimRules.allows(pile, take);
        }
        while (reached[values[pile]]) {
          values[pile]++;
        }
      }
    }
    return values[size];
  }
}
