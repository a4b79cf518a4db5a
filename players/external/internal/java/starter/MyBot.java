/** A Nim bot. It plays legally, but not well. To improve it, change move. */
public class MyBot {
  private boolean normal; // whether taking the last stick wins, rather than loses
  private int maxTake; // the most sticks that a move may take
  private int least = 1; // the fewest sticks that a move may take

  /** Returns the name in reports. This method is optional. */
  public String getName() {
    return "MyBot";
  }

  /**
   * Remembers the rules. This method is optional, and is called before each game. maxTake is 0 if
   * there is no limit. It is -2 if the limit is half of a pile.
   */
  public void setRules(boolean normal, int maxTake) {
    this.normal = normal;
    this.maxTake = maxTake;
  }

  /**
   * Remembers the smallest take. This method is optional too. It is called only if a move must take
   * one of a few numbers, such as {1, 3, 4}.
   */
  public void setTakes(int[] takes) {
    least = takes[0];
  }

  /**
   * Gets the size of each pile, and returns all the piles with one made smaller.
   *
   * <p>For the piles {1, 2, 3}, one answer is {0, 2, 3}.
   */
  public int[] move(int[] state) {
    // Take as few sticks as possible from the first pile that has enough.
    for (int pile = 0; pile < state.length; pile++) {
      if (state[pile] >= least) {
        state[pile] -= least;
        break;
      }
    }
    return state;
  }
}
