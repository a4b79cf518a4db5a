/** A player of Nim, by the rules in NimRules. */
public interface NimPlayer {
  /** Returns the name to show for this player. */
  String getName();

  /**
   * Makes a move. For the piles {1, 2, 3}, one legal answer is {1, 2, 0}.
   *
   * @param state the number of sticks in each pile; some piles may be empty
   * @return all the piles in the same order, with exactly one of them made smaller
   */
  int[] move(int[] state);
}
