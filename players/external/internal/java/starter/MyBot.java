/** A Nim bot. It plays legally, but not well: that part is yours. */
public class MyBot {
  private boolean normal;
  private int maxTake;
  private int least = 1;

  /** Optional: the name in reports. */
  public String getName() {
    return "MyBot";
  }

  /**
   * Optional; called before each game. Unless normal, the last stick loses. A maxTake of 0 is no
   * limit, and -2 is half of a pile.
   */
  public void setRules(boolean normal, int maxTake) {
    this.normal = normal;
    this.maxTake = maxTake;
  }

  /** Optional; called if a move must take one of these numbers, smallest first. */
  public void setTakes(int[] takes) {
    least = takes[0];
  }

  /** Returns all the piles, with sticks gone from just one. */
  public int[] move(int[] state) {
    for (int pile = 0; pile < state.length; pile++) {
      if (state[pile] >= least) {
        state[pile] -= least;
        break;
      }
    }
    return state;
  }
}
